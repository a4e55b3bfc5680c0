#include "lint/places.h"

#include "base/utf8.h"
#include "lint/finish.h"
#include "lint/release.h"
#include "render/chart_index.h"
#include "render/chart_values.h"
#include "render/controller_gen.h"
#include "render/derived.h"
#include "render/kustomization.h"
#include "render/trace.h"

enum { MOST_TRACED = 16 };

void place_set_position(Arena *owner, Place *place, Source *source, Range range)
{
    Origin written = origin_in_written_file(source, range);
    source = written.source;
    range = written.range;
    place->is_guess |= written.is_guess;
    place->path = copy_text(owner, source->path);
    place->excerpt = source_excerpt(owner, source, range);
    place->start = source_position(source, range.start);
    /* A place stays on its first line, and is never empty. */
    Str text = str_slice(source->text, range.start, MIN(range.end, range.start + 4096)), line = {"", 0};
    str_next_line(&text, &line);
    place->end = (Position){place->start.line, place->start.column + (uint32_t)MAX(utf8_length(line), 1)};
}

/* Once for each line. */
static void add_place(Arena *owner, Finding *finding, Source *source, Range range, Place place)
{
    place.object = "";
    place_set_position(owner, &place, source, range);
    for_each (const Place, known, finding->places)
        if (known->start.line == place.start.line && equal(known->path, place.path))
            return;
    vec_push(owner, finding->places, place);
}

static const char *label_of(Arena *owner, const Hop *hop)
{
    if (hop->kind == HOP_UNREAD_VALUE)
        return format(owner, "the template reads .Values.%s, not this", hop->name);
    if (hop->kind == HOP_CALL)
        return "this template action writes it";
    if (hop->kind == HOP_VALUE)
        return format(owner, "the value %s is set here", hop->name);
    return format(owner, *hop->name == '$' ? "the variable %s is set here" : "the helper \"%s\" writes this",
                  hop->name);
}

static void add_hops(Arena *owner, Trace trace, size_t index, Finding *finding)
{
    finding->places.items[index].value_key = trace.printed_key ? copy_text(owner, trace.printed_key) : NULL;
    for_each (const Hop, hop, trace.hops)
        add_place(owner, finding, hop->source, hop->range,
                  (Place){.label = label_of(owner, hop),
                          .is_given_value = hop->is_given,
                          .leads_from = index + 1,
                          .value_key = hop->is_whole ? copy_text(owner, hop->name) : NULL});
}

static void add_written(Arena *owner, Node at, const char *label, size_t index, Finding *finding)
{
    if (node_is_set(at))
        add_place(owner, finding, at.source, node_place(at), (Place){.label = label, .leads_from = index + 1});
}

static Node prefix_missing_from(Rendering *rendering, const char *name, const char *reference)
{
    for_each_ptr (Kustomization, layer, *(const Kustomizations *)rendering->layers) {
        const char *prefix = text_at(layer->root, "namePrefix");
        if (starts_with(name, prefix) && !starts_with(reference, prefix))
            return node_get(rendering_file_root(rendering, layer->file), "namePrefix");
    }
    return (Node){0};
}

static const Caller *webhook_at(const Wiring *wiring, Node at)
{
    for_each_ptr (Caller, caller, wiring->callers)
        if (caller->kind == CALLER_ADMISSION && at.source == caller->node.source &&
            caller->node.range.start <= at.range.start && at.range.start < caller->node.range.end)
            return caller;
    return NULL;
}

static void add_marker(Arena *owner, Lint *lint, Node at, Origin origin, Finding *finding)
{
    const Caller *caller = webhook_at(lint->wiring, at);
    Origin marker = caller ? find_webhook_marker(lint->rendering, origin.source, caller->name,
                                                 caller->owner->kind == KIND_MUTATING_WEBHOOKS)
                           : (Origin){0};
    if (marker.source)
        add_place(owner, finding, marker.source, marker.range,
                  (Place){.label = "controller-gen generates the webhook from this marker"});
    /* No marker names the Service. */
    bool is_from_marker =
        !caller || at.range.start < caller->client.key_range.start || at.range.start >= caller->client.range.end;
    finding->advice =
        format(owner, "%s. controller-gen generates %s, so make the change %s", finding->advice, origin.source->path,
               is_from_marker ? "in the markers of the Go code, and run it again"
                              : "in the other object, or with a patch in the kustomization");
}

static bool add_commented_out(Arena *owner, Lint *lint, const Draft *draft, Finding *finding)
{
    bool is_found = false;
    for_each (const Lack, lack, draft->lacks) {
        Origin entry = find_commented_out(lint->rendering, *lack);
        if (!entry.source)
            continue;
        add_place(owner, finding, entry.source, entry.range,
                  (Place){.label = is_found ? "or this one" : "this is commented out", .is_shown_first = !is_found});
        finding->advice = "uncomment this entry and the related ones";
        finding->edits.count = 0;
        is_found = true;
    }
    return is_found;
}

static void add_given_switches(Arena *owner, Rendering *rendering, Origin condition, Finding *finding)
{
    Reads reads = chart_reads_in(rendering, condition.source, condition.range);
    for_each (const Read, read, reads) {
        const char *key = read->key ? chart_key_from_top(rendering, condition.source->path, read->key) : NULL;
        ChartValue value = key ? chart_value(rendering, key) : (ChartValue){0};
        if (value.is_given && value.node.source)
            add_place(owner, finding, value.node.source, node_place(value.node),
                      (Place){.label = format(owner, "the value %s is set here", key), .is_given_value = true});
    }
}

static void add_switched_off(Arena *owner, Lint *lint, const Draft *draft, Finding *finding)
{
    for_each (const Lack, lack, draft->lacks) {
        Origin condition = find_switched_off(lint->rendering, *lack);
        if (!condition.source)
            continue;
        add_place(owner, finding, condition.source, condition.range,
                  (Place){.label = format(owner, "this condition skips the %s",
                                          lack->kind_name ? lack->text : text_after(lack->text, ' '))});
        add_given_switches(owner, lint->rendering, condition, finding);
    }
}

/* A selector or a list of ports is reported as a whole, and a value of the release may be any part of it. */
static void add_given_parts(Arena *owner, Node whole, size_t index, size_t *budget, Finding *finding)
{
    Rendering *rendering = whole.source->printed_by;
    for (size_t i = 0; (whole.kind == NODE_MAP || whole.kind == NODE_LIST) && i < whole.count && *budget; i++) {
        Node part = whole.children[i];
        --*budget;
        if (part.source != whole.source)
            continue;
        add_given_parts(owner, part, index, budget, finding);
        Trace trace = node_is_scalar(part) ? trace_node(rendering, part, rendering_origin(rendering, node_place(part)))
                                           : (Trace){0};
        for_each (const Hop, hop, trace.hops)
            if (hop->is_given && hop->is_whole)
                add_place(owner, finding, hop->source, hop->range,
                          (Place){.label = label_of(owner, hop), .is_given_value = true, .leads_from = index + 1});
    }
}

/* What a post-renderer has only copied is the chart's. */
static Node before_post_rendering(Node at)
{
    Rendering *rendering = at.source->printed_by;
    Origin origin =
        rendering && rendering->derived && !rendering->helm ? rendering_origin(rendering, node_place(at)) : (Origin){0};
    Node copied =
        origin.source && origin.source->derived ? derived_origin(origin.source, origin.range.start) : (Node){0};
    return copied.source && copied.source->printed_by && copied.source->printed_by->helm ? copied : at;
}

void places_lead_on(Arena *owner, Lint *lint, const Draft *draft, Finding *finding)
{
    Rendering *own = lint->rendering;
    bool is_commented_out = own && own->layers && add_commented_out(owner, lint, draft, finding),
         reads_variable = false;
    if (own && own->helm)
        add_switched_off(owner, lint, draft, finding);
    for (size_t i = 0; i < MIN(draft->labels.count, MOST_TRACED); i++) {
        Node at = before_post_rendering(draft->labels.items[i].at);
        Rendering *rendering = at.source->printed_by;
        if (!rendering || lint_is_old_render(lint, rendering))
            continue;
        Origin origin = rendering_origin(rendering, node_place(at));
        Trace trace = trace_node(rendering, at, origin);
        reads_variable |= trace.reads_variable;
        add_hops(owner, trace, i, finding);
        if (rendering->release.source)
            add_given_parts(owner, at, i, &(size_t){MOST_TRACED}, finding);
        add_written(owner, origin.part, "it replaces this part", i, finding);
        add_written(owner, origin.rest, "the rest of the value is written here", i, finding);
        if (!rendering->helm && !draft->labels.items[i].is_reported && draft->cause.kind_name)
            add_written(owner, prefix_missing_from(rendering, node_text(at), draft->cause.name),
                        "this adds a prefix, which the reference does not have", i, finding);
        if (!i && !is_commented_out && rendering == own && !rendering->helm && is_controller_gen_output(origin.source))
            add_marker(owner, lint, at, origin, finding);
    }
    Rendering *first = before_post_rendering(draft->labels.items[0].at).source->printed_by;
    if (own && own->lacks_values)
        first = own;
    if (first && first->release.source && !lint_is_old_render(lint, first))
        finding_lead_with_release(owner, lint, first, draft, reads_variable, finding);
}

void finding_show_first(Finding *finding, size_t index)
{
    if (!index)
        return;
    Place place = finding->places.items[index];
    memmove(finding->places.items + 1, finding->places.items, index * sizeof place);
    finding->places.items[0] = place;
    for_each (Place, hop, finding->places)
        hop->leads_from =
            hop->leads_from == index + 1 ? 1 : hop->leads_from + (hop->leads_from && hop->leads_from <= index);
    finding->places.items[0].leads_from = 0;
    finding->places.items[0].is_shown_first = true;
}

static bool put_first(Finding *finding)
{
    for (size_t i = 1; i < finding->places.count; i++) {
        if (finding->places.items[i].is_shown_first) {
            finding_show_first(finding, i);
            return true;
        }
    }
    return false;
}

static void fold_into(Arena *arena, Finding *kept, const Finding *other)
{
    Place place = other->places.items[1];
    place.label = equal(kept->message, other->message) ? place.label : format(arena, "also: %s", other->message);
    vec_push(arena, kept->places, place);
}

void places_put_first(Arena *arena, Findings *findings)
{
    MapOf(size_t) by_entry = {0};
    size_t count = 0;
    for_each_ptr (Finding, finding, *findings) {
        const Place *entry = put_first(finding) ? finding->places.items : NULL;
        size_t *position =
            entry ? typed_ensure(arena, by_entry, KEY(entry->path, format(arena, "%u", entry->start.line))) : NULL;
        if (!position || !*position) {
            findings->items[count++] = finding;
            if (position)
                *position = count;
            continue;
        }
        Finding **kept = &findings->items[*position - 1], *other = finding->level > (*kept)->level ? *kept : finding;
        *kept = other == finding ? *kept : finding;
        fold_into(arena, *kept, other);
    }
    findings->count = count;
}
