/* The rule table, which the build generates from the front matter of rules/. */
#pragma once

#include "base/str.h"

typedef enum { LEVEL_OFF, LEVEL_NOTE, LEVEL_WARNING, LEVEL_ERROR } Level;

#define LEVEL_UNSET ((Level)(LEVEL_ERROR + 1))

/* The step of a webhook's chain that a rule judges. */
typedef enum {
    STEP_NONE,
    STEP_OBJECT, /* whichever holds the finding */
    STEP_NAME,   /* whichever the placeholder stands in */
    STEP_CALLER,
    STEP_MATCH,
    STEP_ORDER,
    STEP_SERVICE,
    STEP_PORT,
    STEP_PODS,
    STEP_CONTAINER,
    STEP_START,
    STEP_NETWORK,
    STEP_MOUNT,
    STEP_CERTIFICATE,
    STEP_ISSUER,
    STEP_CA,
    STEP_ENDPOINTS, /* only a dump has it */
} StepKind;

typedef struct {
    const char *id;
    const char *topic;
    const char *summary;
    StepKind step;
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
/* `levels` holds what the user set for each rule, else LEVEL_UNSET. */
Level rule_level(const Rule *rule, const Level *levels);
/* As the `link` of a rule's page writes it. */
const char *step_kind_name(StepKind step);
const char *level_name(Level level);
bool level_parse(const char *text, Level *level);
