"""Cuts a YAML document down to the lines that matter. It reads indentation only, since the YAML may be broken."""

import re

_SHOWN_WHOLE = 8
_SHORT_VALUE = 4


def _column(line):
    return len(line) - len(line.lstrip(" "))


def _parents(lines, index):
    """The first line of a list item counts as the parent of its other keys."""
    column = _column(lines[index])
    for above in reversed(range(index)):
        if _column(lines[above]) < column:
            column = _column(lines[above])
            yield above


def _children(lines, index):
    end = index + 1
    while end < len(lines) and _column(lines[end]) > _column(lines[index]):
        end += 1
    return range(index + 1, end)


def _identity(lines):
    return {index for index, line in enumerate(lines) if re.match(r"apiVersion:|kind:|metadata:|# Source:", line)
            or line.startswith("  name:") and lines[next(_parents(lines, index))] == "metadata:"}


def excerpt(lines, remarks):
    """`remarks` holds a comment, which may be empty, for the index of each line that must be shown."""
    kept = set(range(len(lines))) if len(lines) <= _SHOWN_WHOLE else _identity(lines)
    for index in remarks:
        value = _children(lines, index)
        kept |= {index, *_parents(lines, index), *(value if len(value) <= _SHORT_VALUE else [])}
    shown, gap = [], []
    for index, line in enumerate([*lines, None]):
        if line is not None and index not in kept:
            gap.append(line)
            continue
        shown += gap if len(gap) < 2 else [" " * _column(gap[0]) + "# ..."]
        gap = []
        if line is not None:
            shown.append(f"{line}  # {remarks[index]}" if remarks.get(index) else line)
    return shown
