/* A cursor in a cleaned log, for those who read one error from it. */
#pragma once

#include "lint/page.h"

/* The surroundings of a phrase. */
typedef struct {
    ErrorPatterns patterns;
    const char *floor; /* nothing before this is read */
    const char *start; /* of the phrase */
    const char *at;    /* at first, its end */
    const char *end;   /* of its line, or where the next error starts */
} Scan;

Str between(const char *start, const char *end);
bool is_name_character(char c);
/* Each moves the cursor past what it finds. */
bool take(Scan *scan, const char *text);
bool take_quote(Scan *scan);
Str take_until(Scan *scan, const char *stops);
Str take_name(Scan *scan);
/* The name, with or without slashes, that ends at `end`. */
Str word_before(const Scan *scan, const char *end);
/* The name after the last `lead`, such as "pod/", that starts a word earlier in the line. */
Str name_before(const Scan *scan, const char *lead);
bool follows(const Scan *scan, const char *at, const char *text);
/* Splits at the first separator. False if there is none. */
bool cut(Str text, char separator, Str *before, Str *after);
/* A message that is quoted ends at the first quote that it did not open. */
const char *message_end(const Scan *scan);
