/* A rule's page, which `explain`, SARIF help, the HTML report and `why` all read, through cmark. */
#pragma once

#include "lint/rule.h"

/* A line of a fenced block whose info string is `error FAILURE`. `*` stands for any text. */
typedef struct {
    const char *failure; /* may be "" */
    const char *pattern;
} ErrorPattern;

typedef Vec(ErrorPattern) ErrorPatterns;

/* The page without its front matter. */
const char *page_markdown(const Rule *rule);
/* The same without the section "Example", which is most of its length. */
const char *page_without_example(Arena *arena, const Rule *rule);
const char *page_as_text(Arena *arena, const char *markdown);
const char *page_as_html(Arena *arena, const char *markdown);
ErrorPatterns page_error_patterns(Arena *arena, const Rule *rule);
