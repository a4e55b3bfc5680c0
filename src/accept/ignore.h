/* Findings that the user has accepted: in the configuration, by a comment, or by an annotation. */
#pragma once

#include "files/workspace.h"
#include "lint/lint.h"

typedef enum { IGNORE_CONFIGURED, IGNORE_LINES, IGNORE_DOCUMENT, IGNORE_ANNOTATION } IgnoreKind;

typedef struct {
    IgnoreKind kind;
    const char *rule;
    const char *path;               /* a comment's file, or an absolute pattern; "" for any */
    const char *object;             /* a pattern for Kind/name, or an annotation's `object_id`; "" for any */
    const char *bundle;             /* of an annotation */
    uint32_t first_line, last_line; /* that a comment covers */
    Place written;
    bool is_used;
} Ignore;

typedef Vec(Ignore *) Ignores;

/* `# hooklint:ignore RULE[,RULE] [reason]` covers its own line, or standing alone the next; at the top of a document,
 * all of that. */
void ignores_from_comments(Arena *owner, Source *source, Ignores *ignores);
/* `hooklint/ignore: RULE[,RULE]` covers its object. */
void ignores_from_annotations(Arena *owner, Lint *lint, const char *bundle_name, Ignores *ignores);

/* Marks the findings that are ignored at any of their places as accepted. They are not merged yet. */
void ignores_accept(const Workspace *workspace, Ignores ignores, Findings findings);
/* Adds a finding for each ignore that matched nothing, though its rule ran. */
void ignores_report_unused(Arena *arena, Ignores ignores, const Level *levels, bool is_whole_run, Findings *findings);
