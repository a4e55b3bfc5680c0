/* The one tree that YAML and JSON are read into. Nodes are small and passed by value. Looking up what is not there
 * gives an absent node that keeps its parent's place, so look-ups chain and every finding has a line. */
#pragma once

#include "syntax/source.h"

typedef enum {
    NODE_ABSENT,
    NODE_NULL,
    NODE_BOOL,
    NODE_INTEGER,
    NODE_FLOAT,
    NODE_STRING,
    NODE_LIST,
    NODE_MAP,
    NODE_SKIPPED, /* a mapping that the fast path checked and did not build: see yaml_expand */
} NodeKind;

typedef enum {
    STYLE_PLAIN,
    STYLE_QUOTED,
    STYLE_BLOCK,
    STYLE_INDIRECT, /* not written at its place as it reads: an alias, an anchor, a default, or made by us */
} NodeStyle;

typedef struct Node {
    Source *source;
    const char *key; /* "" unless it is the value of a mapping's entry */
    union {
        const char *text;
        const struct Node *children;
    };
    Range range;
    Range key_range; /* the node's own start if it has no key */
    uint32_t count;
    uint8_t kind;
    uint8_t style;
    bool sorted_by_key; /* large mappings are, for quick look-ups */
} Node;

typedef Vec(Node) Nodes;

/* One key, taken literally. */
Node node_get(Node map, const char *key);
/* Keys joined by dots. */
Node node_at(Node map, const char *path);
/* Like node_at, and `*` stands for every item of a list. Appends the nodes that are there. */
void node_collect(Arena *arena, Node from, const char *path, Nodes *found);
Node node_item(Node list, size_t index);
/* The first item of a list of mappings whose `key` is `value`. */
Node node_find(Node list, const char *key, const char *value);
/* The first item of a list of scalars that is `value`. */
Node node_find_text(Node list, const char *value);

/* Neither absent nor null. */
static inline bool node_is_set(Node node)
{
    return node.kind > NODE_NULL;
}

static inline bool node_is_scalar(Node node)
{
    return node.kind > NODE_NULL && node.kind <= NODE_STRING;
}

/* The text of a scalar, else "". */
static inline const char *node_text(Node node)
{
    return node_is_scalar(node) ? node.text : "";
}

static inline Node node_or(Node node, Node fallback)
{
    return node_is_set(node) ? node : fallback;
}

const char *text_at(Node map, const char *path);
const char *node_text_or(Node node, const char *fallback);
bool node_is(Node node, const char *text);
bool node_lists(Node list, const char *value);
/* The value, or `*`. */
bool node_lists_or_any(Node list, const char *value);
bool node_is_true(Node node);
bool node_is_false(Node node);
int64_t node_integer(Node node, int64_t fallback);
Strings node_texts(Arena *arena, Node list);
bool node_equal(Node a, Node b);
/* "a string", "a list", ... */
const char *node_kind_name(Node node);

/* What a finding underlines: a scalar itself, else the key, else the first line. */
Range node_place(Node node);
/* The key of an entry, as a string of its own. */
Node node_key(Node entry);
/* A place that is no value. */
Node node_at_range(Source *source, Range range);
/* The child whose key or value holds the offset, or NULL. A mapping of enormous size is not searched. */
const Node *node_child_at(const Node *parent, uint32_t offset);
/* The steps from `root` to the node at `offset`: keys, and for an item of a list its name, else "". */
Strings node_path_to(Arena *arena, Node root, uint32_t offset);

/* Trees for objects that a controller makes. Each new node takes the place of `cause`. */
Node node_make_scalar(Node cause, NodeKind kind, const char *text);
Node node_make_list(Node cause);
Node node_make_map(Node cause);
/* Copies of a mapping with a value set at a path, and of a list with one more item. */
Node node_with(Arena *arena, Node map, const char *path, Node value);
Node node_append(Arena *arena, Node list, Node item);

static inline Node node_if_kind(Node node, NodeKind kind)
{
    node.count = node.kind == kind ? node.count : 0;
    return node;
}

static inline bool node_shift(Node *rest, Node *first)
{
    if (!rest->count)
        return false;
    *first = *rest->children++;
    rest->count--;
    return true;
}

#define for_each_item(name, list)                                                                                      \
    for (Node name##_rest = node_if_kind(list, NODE_LIST), name; node_shift(&name##_rest, &name);)
#define for_each_entry(name, map)                                                                                      \
    for (Node name##_rest = node_if_kind(map, NODE_MAP), name; node_shift(&name##_rest, &name);)
