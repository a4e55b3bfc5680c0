/* A rule's page, which `explain`, SARIF help, the HTML report and `why` all read, through cmark. */
#pragma once

#include "lint/rule.h"

/* A line of a fenced block whose info string is `error FAILURE`. `*` stands for any text. */
typedef struct {
    const char *failure; /* may be "" */
    const char *pattern;
} ErrorPattern;

typedef Vec(ErrorPattern) ErrorPatterns;

/* Without its front matter. */
const char *page_markdown(const Rule *rule);
const char *page_text(Arena *arena, const Rule *rule);
const char *page_html(Arena *arena, const Rule *rule);
ErrorPatterns page_error_patterns(Arena *arena, const Rule *rule);
