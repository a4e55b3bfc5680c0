#include "lint/variation.h"

#include "lint/finish.h"
#include "render/chart_values.h"
#include "render/helm_run.h"
#include "render/messages.h"

/* Names differ from one render to the next, so findings are compared by the lines that they were written on. */
static bool note_as_known(Comparison *comparison, const Finding *finding)
{
    Arena *arena = comparison->base->arena;
    Strings lines = {0};
    bool is_new = true;
    for_each (const Place, place, finding->places) {
        if (!place->site)
            continue;
        vec_push(arena, lines, format(arena, "%s:%u", place->path, place->start.line));
        is_new &= !map_get(&comparison->known, KEY(finding->rule->id, vec_last(lines)));
    }
    for_each_ptr (const char, line, lines)
        map_add(arena, &comparison->known, KEY(finding->rule->id, line));
    return is_new;
}

Comparison comparison_start(Lint *base)
{
    Comparison comparison = {.base = base};
    Findings findings = {0};
    lint_finish(base->arena, base, "", "", &findings);
    for_each_ptr (Finding, finding, findings)
        note_as_known(&comparison, finding);
    return comparison;
}

static bool counts(const Lint *lint, const Draft *draft)
{
    const Object *object =
        draft->labels.count ? bundle_object_at(lint->wiring->bundle, draft->labels.items[0].at) : NULL;
    /* Charts keep switches for what only old clusters have, such as a PodSecurityPolicy. */
    if (draft->level <= LEVEL_NOTE || (object && object->kind == KIND_OTHER))
        return false;
    if (lint->variation->kind != VARY_SWITCH_OFF)
        return true;
    /* Only a reference that leads nowhere counts. Who switches off a certificate brings one. */
    if (draft->cause.kind_name && equal(draft->cause.kind_name, "Certificate"))
        return !name_means(lower_case(lint->arena, lint->variation->key), MEANS_CERTIFICATE);
    return ends_with(draft->rule->id, "-not-found") || is_one_of(draft->rule->id, "selector-no-pods render-error");
}

static bool is_other_end(Rendering *base, const Variation *variation, const Place *place, bool is_first)
{
    if (!place->value_key)
        return false;
    Node value = chart_value(base, place->value_key).node;
    if (variation->kind == VARY_PORT)
        return node_is_set(value) && node_equal(value, chart_value(base, variation->key).node);
    if (variation->kind == VARY_MODE || variation->kind == VARY_SWITCH_ON)
        return is_first || (place->leads_from && value.kind == NODE_BOOL);
    return variation->kind != VARY_SWITCH_OFF && place->leads_from;
}

static bool lies_in_crds(const Place *place)
{
    return (starts_with(place->path, "crds/") || contains(place->path, "/crds/")) &&
           !contains(place->path, "templates/");
}

/* The user would set the other value as well, and nothing can make the files in crds/ follow. */
static const char *why_only_a_note(Arena *arena, Rendering *base, const Variation *variation, const Finding *finding)
{
    bool is_all_in_crds = true;
    for_each (const Place, place, finding->places) {
        if (is_other_end(base, variation, place, place == finding->places.items))
            return format(arena, "set %s as well, or derive one value from the other", place->value_key);
        is_all_in_crds &= !place->site || lies_in_crds(place);
    }
    return is_all_in_crds
               ? "files in crds/ are not templates: move the CRD into templates/, or say in the chart's docs "
                 "that this setting is not supported"
               : NULL;
}

/* The rule's own advice would be to write the name or the number of this one render. */
static const char *advice_for(Arena *arena, const Variation *variation, const Finding *finding)
{
    if (equal(finding->rule->topic, "reading") || variation->kind == VARY_MODE || variation->kind == VARY_SWITCH_ON ||
        equal(finding->rule->id, "port-not-passed"))
        return finding->advice;
    if (variation->kind == VARY_SWITCH_OFF)
        return format(arena, "put both objects under the same condition on .Values.%s", variation->key);
    if (variation->kind == VARY_PORT)
        return format(arena, "use {{ .Values.%s }} in both places", variation->key);
    return "build the name and the namespace from the same expression in both places";
}

static void show_lost_target(Arena *owner, Lint *base, const Lint *lint, Cause cause, Finding *finding)
{
    const Object *lost =
        cause.kind_name ? bundle_find(base->wiring->bundle, kind_named(cause.kind_name), cause.namespace, cause.name)
                        : NULL;
    if (lost && !bundle_counterpart(lint->wiring->bundle, lost))
        vec_push(owner, finding->places,
                 lint_place(owner, base, object_name_node(lost), "this creates it, but not with that setting"));
}

void variation_finish(Arena *owner, Comparison *comparison, Lint *lint, const char *bundle_name, Findings *findings)
{
    const Variation *variation = lint->variation;
    size_t kept = 0;
    for_each_ptr (Draft, draft, lint->drafts)
        if (counts(lint, draft))
            lint->drafts.items[kept++] = draft;
    lint->drafts.count = kept;
    lint_finish(owner, lint, bundle_name, bundle_name, &(Findings){0});
    for_each_ptr (Draft, draft, lint->drafts) {
        Finding *finding = draft->finding;
        if (!finding || !note_as_known(comparison, finding))
            continue;
        const char *excuse = why_only_a_note(owner, comparison->base->rendering, variation, finding);
        if (lint->levels[finding->rule - RULES] == LEVEL_UNSET)
            finding->level = LEVEL_WARNING;
        finding->level = excuse ? LEVEL_NOTE : finding->level;
        finding->advice = excuse ? excuse : advice_for(owner, variation, finding);
        finding->variation = variation_title(owner, variation);
        finding->message = format(owner, "with %s: %s", finding->variation, finding->message);
        finding->command = copy_text(owner, command_line(lint->arena, helm_shown_command(lint->rendering->helm)));
        if (variation->kind >= VARY_MODE)
            show_lost_target(owner, comparison->base, lint, draft->cause, finding);
        vec_push(owner, *findings, finding);
    }
}
