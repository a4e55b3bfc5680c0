#include "lint/lint.h"

#include "base/limits.h"

enum { LONGEST_TEXT = 600 };

#define FORMAT_ARGUMENTS(arena, pattern, text)                                                                         \
    do {                                                                                                               \
        va_list arguments;                                                                                             \
        va_start(arguments, pattern);                                                                                  \
        (text) = format_short(arena, pattern, arguments);                                                              \
        va_end(arguments);                                                                                             \
    } while (0)

/* A huge value that thousands of findings quote must not be copied for each. */
__attribute__((format(printf, 2, 0))) static const char *format_short(Arena *arena, const char *pattern,
                                                                      va_list arguments)
{
    char text[LONGEST_TEXT + 1];
    if (vsnprintf(text, sizeof text, pattern, arguments) <= LONGEST_TEXT)
        return copy_text(arena, text);
    size_t end = LONGEST_TEXT - 3;
    while (end && ((unsigned char)text[end] & 0xC0) == 0x80)
        end--;
    memcpy(text + end, "...", 4);
    return copy_text(arena, text);
}

/* SIZE_MAX if there is no room for it. */
static size_t add_label(Draft *draft, Node at, const char *text)
{
    if (!at.source)
        return SIZE_MAX;
    for (size_t i = 0; i < draft->labels.count; i++)
        if (draft->labels.items[i].at.source == at.source &&
            node_place(draft->labels.items[i].at).start == node_place(at).start)
            return i;
    if (draft->labels.count == LIMIT_PLACES_PER_FINDING)
        return SIZE_MAX;
    vec_push(draft->arena, draft->labels, (Label){at, text});
    return draft->labels.count - 1;
}

static Key subject_key(char name[32], const void *subject)
{
    snprintf(name, 32, "%p", subject);
    return KEY(name);
}

void lint_attach(Lint *lint, Draft *draft, const void *subject)
{
    char name[32];
    subject_key(name, subject);
    Drafts *drafts = map_ensure(lint->arena, &lint->by_subject, KEY(copy_text(lint->arena, name)), sizeof *drafts);
    if (!drafts->count || vec_last(*drafts) != draft)
        vec_push(lint->arena, *drafts, draft);
}

Drafts lint_attached_to(const Lint *lint, const void *subject)
{
    char name[32];
    const Drafts *drafts = map_get(&lint->by_subject, subject_key(name, subject));
    return drafts ? *drafts : (Drafts){0};
}

Draft *lint_report(Lint *lint, Level level, Node at, const char *pattern, ...)
{
    const char *message;
    FORMAT_ARGUMENTS(lint->arena, pattern, message);
    Draft *draft = map_ensure(lint->arena, &lint->by_message, KEY(lint->rule->id, message), sizeof *draft);
    if (!draft->rule) {
        *draft = (Draft){.arena = lint->arena, .rule = lint->rule, .message = message, .symptom = "", .advice = ""};
        lint->overflowed |= lint->drafts.count == LIMIT_FINDINGS_PER_BUNDLE;
        if (!lint->overflowed)
            vec_push(lint->arena, lint->drafts, draft);
    }
    Level configured = lint->levels[lint->rule - RULES];
    draft->level = configured == LEVEL_UNSET ? MAX(draft->level, level) : configured;
    draft->reports++;
    draft->latest = add_label(draft, at, "");
    draft->more_labels += draft->latest == SIZE_MAX;
    if (equal(lint->rule->link, "object"))
        lint_attach(lint, draft, bundle_object_at(lint->wiring->bundle, at));
    return draft;
}

void draft_here(Draft *draft, const char *pattern, ...)
{
    if (draft->latest != SIZE_MAX && !*draft->labels.items[draft->latest].text)
        FORMAT_ARGUMENTS(draft->arena, pattern, draft->labels.items[draft->latest].text);
}

void draft_label(Draft *draft, Node at, const char *pattern, ...)
{
    size_t index = add_label(draft, at, "");
    if (index != SIZE_MAX && !*draft->labels.items[index].text)
        FORMAT_ARGUMENTS(draft->arena, pattern, draft->labels.items[index].text);
}

void draft_symptom(Draft *draft, const char *pattern, ...)
{
    if (!*draft->symptom)
        FORMAT_ARGUMENTS(draft->arena, pattern, draft->symptom);
}

void draft_advice(Draft *draft, const char *pattern, ...)
{
    if (!*draft->advice)
        FORMAT_ARGUMENTS(draft->arena, pattern, draft->advice);
}

void draft_insert(Draft *draft, Node mapping, const char *key, const char *value)
{
    vec_push(draft->arena, draft->mends, (Mend){mapping, key, value});
    draft->mended_reports = MIN(draft->mended_reports + 1, draft->reports);
}

void draft_replace(Draft *draft, Node scalar, const char *value)
{
    draft_insert(draft, scalar, NULL, value);
}

static bool applies_to_examples(const Rule *rule)
{
    return starts_with(rule->id, "api-") || is_one_of(rule->id, "embedded-yaml-invalid limit-exceeded");
}

void lint_run(Lint *lint, Check *const *checks)
{
    for (size_t i = 0; i < RULE_COUNT; i++) {
        lint->rule = &RULES[i];
        Level level = lint->levels[i] == LEVEL_UNSET ? RULES[i].level : lint->levels[i];
        if (checks[i] && level != LEVEL_OFF &&
            (!lint->wiring->bundle->settings.examples_only || applies_to_examples(lint->rule)))
            checks[i](lint, lint->wiring);
    }
}
