#include "lint/rule.h"

#include "base/similar.h"

static const char *const LEVEL_NAMES[] = {"off", "note", "warning", "error"};

const Rule *rule_find(const char *id)
{
    for (size_t i = 0; i < RULE_COUNT; i++)
        if (equal(RULES[i].id, id))
            return &RULES[i];
    return NULL;
}

const char *rule_unknown_message(Arena *arena, const char *id)
{
    const Rule *close = NULL;
    for (size_t i = 0; i < RULE_COUNT; i++)
        if (is_typo(id, RULES[i].id) || (!close && strlen(id) > 3 && contains(RULES[i].id, id)))
            close = &RULES[i];
    if (close)
        return format(arena, "there is no rule \"%s\"; did you mean \"%s\"?", id, close->id);
    return format(arena, "there is no rule \"%s\"; `hooklint rules` lists them", id);
}

Level rule_level(const Rule *rule, const Level *levels)
{
    return levels[rule - RULES] == LEVEL_UNSET ? rule->level : levels[rule - RULES];
}

const char *step_kind_name(StepKind step)
{
    static const char *const names[] = {"none",    "object",      "name",   "caller",    "match",    "order",
                                        "service", "port",        "pods",   "container", "start",    "network",
                                        "mount",   "certificate", "issuer", "ca",        "endpoints"};
    return names[step];
}

const char *level_name(Level level)
{
    return LEVEL_NAMES[level];
}

bool level_parse(const char *text, Level *level)
{
    for (*level = LEVEL_OFF; *level < LEVEL_ERROR && !equal(LEVEL_NAMES[*level], text);)
        ++*level;
    return equal(LEVEL_NAMES[*level], text);
}
