/* The rule table, which the build generates from the front matter of rules/. */
#pragma once

#include "base/str.h"

typedef enum { LEVEL_OFF, LEVEL_NOTE, LEVEL_WARNING, LEVEL_ERROR } Level;

typedef struct {
    const char *id;
    const char *topic;
    const char *summary;
    const char *link;  /* the link of a caller's chain that it judges; "object" for whichever object it is found in */
    const char *proof; /* "api-server" or "source" */
    Level level;       /* the usual one; LEVEL_OFF for a rule that is opted into */
} Rule;

/* Sorted by id. */
extern const Rule RULES[];
extern const size_t RULE_COUNT;

/* NULL if there is none. */
const Rule *rule_find(const char *id);
/* `there is no rule "x"`, with a suggestion. */
const char *rule_unknown_message(Arena *arena, const char *id);
const char *level_name(Level level);
bool level_parse(const char *text, Level *level);
