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
    vec_push(draft->arena, draft->labels, (Label){at, text, false});
    return draft->labels.count - 1;
}

void lint_attach(Lint *lint, Draft *draft, const void *subject)
{
    vec_push(lint->arena, lint->attachments, (Attachment){(uintptr_t)subject, lint->attachments.count, draft});
}

static int compare_attachments(const void *first, const void *second)
{
    const Attachment *a = first, *b = second;
    return a->subject != b->subject ? COMPARE(a->subject, b->subject) : COMPARE(a->order, b->order);
}

static bool has_lower_subject(const void *attachment, const void *subject)
{
    return ((const Attachment *)attachment)->subject < (uintptr_t)subject;
}

Drafts lint_attached_to(Arena *arena, const Lint *lint, const void *subject)
{
    const Attachment *all = lint->attachments.items;
    size_t low = vec_partition(lint->attachments, has_lower_subject, subject);
    Drafts drafts = {0};
    for (; low < lint->attachments.count && all[low].subject == (uintptr_t)subject; low++)
        vec_push(arena, drafts, all[low].draft);
    return drafts;
}

static Key key_of(const Lint *lint, Cause cause, Node at)
{
    const char *rule = lint->rule->id;
    if (cause.kind_name)
        return KEY(format(lint->arena, "%s %s", rule, cause.kind_name), cause.namespace, cause.name, cause.detail);
    return KEY(rule, at.source ? source_key(at.source) : "", format(lint->arena, "%u", node_place(at).start),
               cause.detail);
}

/* Any text but a known apiVersion may come from a stand-in, and a part that is left out looks as if it were removed. */
static bool may_follow_from_assumption(const Rendering *rendering, const Rule *rule)
{
    return (rendering->has_stand_ins && !starts_with(rule->id, "api-")) ||
           (rendering->lacks_parts && equal(rule->topic, "upgrade"));
}

static Draft *add_report(Lint *lint, Cause cause, Level level, Node at, const char *message)
{
    if (lint->rendering && may_follow_from_assumption(lint->rendering, lint->rule))
        cause.certainty = CERTAINTY_ASSUMED;
    Draft *draft = map_ensure(lint->arena, &lint->by_cause, key_of(lint, cause, at), sizeof *draft);
    if (!draft->rule) {
        *draft = (Draft){.arena = lint->arena,
                         .rule = lint->rule,
                         .cause = cause,
                         .message = message,
                         .symptom = "",
                         .advice = "",
                         .refusal = {"", "", ""}};
        lint->overflowed |= lint->drafts.count == LIMIT_FINDINGS_PER_BUNDLE;
        if (!lint->overflowed)
            vec_push(lint->arena, lint->drafts, draft);
    }
    level = is_reliable(cause.certainty) ? level : MIN(level, LEVEL_WARNING);
    Level configured = lint->levels[lint->rule - RULES];
    draft->level = configured == LEVEL_UNSET ? MAX(draft->level, level) : configured;
    draft->cause.certainty = MIN(draft->cause.certainty, cause.certainty);
    draft->reports++;
    draft->latest = add_label(draft, at, "");
    if (draft->latest == SIZE_MAX)
        draft->more_labels++;
    else
        draft->labels.items[draft->latest].is_reported = true;
    if (lint->rule->step == STEP_OBJECT)
        lint_attach(lint, draft, bundle_object_at(lint->wiring->bundle, at));
    return draft;
}

Draft *lint_report(Lint *lint, Level level, Node at, const char *pattern, ...)
{
    const char *message;
    FORMAT_ARGUMENTS(lint->arena, pattern, message);
    return add_report(lint, cause_here(""), level, at, message);
}

Draft *lint_report_cause(Lint *lint, Cause cause, Level level, Node at, const char *pattern, ...)
{
    const char *message;
    FORMAT_ARGUMENTS(lint->arena, pattern, message);
    return add_report(lint, cause, level, at, message);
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

void draft_lacks(Draft *draft, Lack lack)
{
    if (draft->reports == 1)
        vec_push(draft->arena, draft->lacks, lack);
}

void draft_insert(Draft *draft, Node mapping, const char *key, const char *value)
{
    vec_push(draft->arena, draft->corrections, (Correction){mapping, key, value});
    draft->corrected_reports = MIN(draft->corrected_reports + 1, draft->reports);
}

void draft_replace(Draft *draft, Node scalar, const char *value)
{
    draft_insert(draft, scalar, NULL, value);
}

static bool applies_to_examples(const Rule *rule)
{
    return starts_with(rule->id, "api-") || is_one_of(rule->id, "embedded-yaml-invalid limit-exceeded");
}

static Key place_key(Arena *arena, Node at)
{
    return KEY(source_key(at.source), format(arena, "%u", node_place(at).start));
}

/* A draft without labels never becomes a finding. */
static void let_drafts_give_way(Lint *lint)
{
    bool any = false;
    for_each_ptr (Draft, draft, lint->drafts)
        any |= draft->gives_way;
    Map taken = {0};
    for_each_ptr (Draft, draft, lint->drafts)
        for (size_t i = 0; any && !draft->gives_way && draft->level > LEVEL_NOTE && i < draft->labels.count; i++)
            if (draft->labels.items[i].is_reported)
                map_add(lint->arena, &taken, place_key(lint->arena, draft->labels.items[i].at));
    for_each_ptr (Draft, draft, lint->drafts)
        if (draft->gives_way && draft->labels.count &&
            map_get(&taken, place_key(lint->arena, draft->labels.items[0].at)))
            draft->labels.count = 0;
    size_t kept = 0;
    for_each (const Attachment, attachment, lint->attachments)
        if (!attachment->draft->gives_way || attachment->draft->labels.count)
            lint->attachments.items[kept++] = *attachment;
    lint->attachments.count = kept;
}

void lint_run(Lint *lint, Check *const *checks)
{
    for (size_t i = 0; i < RULE_COUNT; i++) {
        lint->rule = &RULES[i];
        if (checks[i] && rule_level(lint->rule, lint->levels) != LEVEL_OFF &&
            (!lint->wiring->bundle->settings.examples_only || applies_to_examples(lint->rule)))
            checks[i](lint, lint->wiring);
    }
    let_drafts_give_way(lint);
    vec_sort(lint->attachments, compare_attachments);
}
