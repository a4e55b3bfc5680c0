/* Finds the line of a Helm template that a rendered line came from. A template's line fits if its text outside the
 * actions does; among those, the keys above it, the kind and the neighbouring lines decide. */
#pragma once

#include "base/map.h"

typedef struct Line Line;

typedef struct {
    const Line *line; /* NULL if none fits */
    bool is_guess;
} LineMatch;

struct Line {
    Str text;            /* without its indentation and any `- ` */
    size_t fixed_length; /* of the text before its first action */
    size_t indent;
    size_t parent;     /* SIZE_MAX at the top */
    size_t kind;       /* the `kind:` line of its document, or SIZE_MAX */
    uint64_t key_path; /* a hash of its key and those above it, or 0 if an action writes one of them */
    bool is_matched;
    LineMatch match;
};

typedef Vec(Line) Lines;

typedef struct {
    Lines lines;
    Map by_key_path;
    Map by_word; /* made only for a template with too many like lines to try them all */
} Template;

Lines lines_read(Arena *arena, Str text);
/* The first line that ends after a place in the text. */
size_t lines_find(const Lines *lines, const char *place);
/* Whether a line of a template could have been rendered as the text. */
bool line_fits(const Line *written, Str rendered);
/* The text is all of a source. */
Template template_read(Arena *arena, Str text, bool skips_schemas);
LineMatch template_match(Arena *arena, Template *template, Lines *rendered, size_t index);
