"""Seeded changes to one field of an object. They know nothing of what is valid."""

import copy
import random
from dataclasses import dataclass

TEXTS = ["", " ", "a", "other", "other-2", "a.b", "a.b.c", "example.com/other", "a/b/c", "Other", "a_b", "a b", "a,b",
         "-a", "a-", "*", "a*", "1a", "8080", "..", "/a", "/a/", "a/../b", ".spec.a", "a\nb", "é", "a=b", "1.0+x",
         "a" * 16, "a" * 64, "a" * 254, "v2", "https://example.com", "http://example.com/a", "https://example.com:a/"]
NUMBERS = [-1, 0, 1, 2, 5, 30, 31, 80, 511, 512, 1000, 1001, 20000, 20001, 65535, 65536, 2 ** 31]
OF_EVERY_TYPE = ["text", 7, 1.5, True, [], ["text"], {}, {"key": "text"}]

# What docs/oracle.md calls out of scope. Such a field is only removed, emptied, misspelt or given another type.
OPAQUE = {"expression", "messageExpression", "valueExpression"}
UNTOUCHED = {"openAPIV3Schema", "image", "status"}


@dataclass(frozen=True)
class Mutation:
    index: int
    description: str
    changed: dict


def paths_in(node, path=()):
    children = node.items() if isinstance(node, dict) else enumerate(node) if isinstance(node, list) else ()
    for step, child in children:
        if step not in UNTOUCHED and (path or step not in ("apiVersion", "kind")):
            yield (*path, step)
            yield from paths_in(child, (*path, step))


def value_at(node, path):
    for step in path:
        node = node[step]
    return node


def _like(rng, old, key, words):
    """Another value of the same type."""
    if isinstance(old, bool):
        return not old
    if isinstance(old, int):
        return rng.choice([*NUMBERS, old + 1, old + 1, old * 2])
    if key in OPAQUE:
        return rng.choice(["", " ", f"({old})"])
    return rng.choice(rng.choice([TEXTS, TEXTS, words, [old.lower(), f"{old}x", f"{old}2", old[:-1]]]))


def _change(rng, parent, key, words):
    old = parent[key]
    action = rng.choices(["value", "remove", "null", "type", "key"], [12, 3, 1, 1, 1])[0]
    if action == "remove":
        del parent[key]
        return "removed"
    if action == "key" and isinstance(parent, dict):
        other = rng.choice([key[:-1], key.upper(), "other", *rng.sample(TEXTS, 2)])
        parent[other] = parent.pop(key)
        return f"renamed {other!r}"
    if action == "null":
        parent[key] = None
    elif action == "type":
        parent[key] = rng.choice([other for other in OF_EVERY_TYPE if type(other) is not type(old)])
    elif isinstance(old, list):
        parent[key] = rng.choice([[], old + old[-1:], old[::-1], old[:1]])
    elif isinstance(old, dict):
        kept = rng.choice([[], list(old)[1:], list(old)[:-1]])
        parent[key] = {name: value for name, value in old.items() if name in kept or name == "image"}
    else:
        parent[key] = _like(rng, old, key, words)
    return f"= {parent[key]!r:.80}"


def mutations(objects, seed, count):
    """Each field takes its turn. No two are the same, and none leaves its object as it was."""
    rng = random.Random(seed)
    fields = [(index, path) for index, root in enumerate(objects) for path in paths_in(root)]
    words = sorted({value for index, path in fields if isinstance(value := value_at(objects[index], path), str)})
    found = {}
    while len(found) < count:
        for index, path in rng.sample(fields, min(len(fields), count - len(found))):
            changed = copy.deepcopy(objects[index])
            how = _change(rng, value_at(changed, path[:-1]), path[-1], words)
            if repr(changed) != repr(objects[index]):
                name = f"{objects[index]['kind']} {'.'.join(map(str, path))} {how}"
                found.setdefault(repr(changed), Mutation(index, name, changed))
    return list(found.values())
