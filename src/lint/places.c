#include "lint/places.h"

#include "base/utf8.h"
#include "render/controller_gen.h"
#include "render/kustomization.h"
#include "render/trace.h"

enum { MOST_TRACED = 16 };

void place_set_position(Arena *owner, Place *place, Source *source, Range range)
{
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
        return "this action writes it";
    if (hop->kind == HOP_VALUE)
        return format(owner, "the value %s is written here", hop->name);
    return format(owner, *hop->name == '$' ? "the variable %s is set here" : "the helper \"%s\" writes this",
                  hop->name);
}

static void add_hops(Arena *owner, Trace trace, size_t index, Finding *finding)
{
    finding->places.items[index].value_key = trace.printed_key ? copy_text(owner, trace.printed_key) : NULL;
    for_each (const Hop, hop, trace.hops)
        add_place(owner, finding, hop->source, hop->range,
                  (Place){.label = label_of(owner, hop),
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
                  (Place){.label = "controller-gen writes the webhook from this marker"});
    /* No marker names the Service. */
    bool is_from_marker =
        !caller || at.range.start < caller->client.key_range.start || at.range.start >= caller->client.range.end;
    finding->advice =
        format(owner, "%s. controller-gen writes %s, so make the change %s", finding->advice, origin.source->path,
               is_from_marker ? "in the markers of the Go code, and run it again"
                              : "at the other end, or with a patch in the kustomization");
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
        finding->advice = "uncomment this entry, and those that belong with it";
        finding->edits.count = 0;
        is_found = true;
    }
    return is_found;
}

static void add_switched_off(Arena *owner, Lint *lint, const Draft *draft, Finding *finding)
{
    for_each (const Lack, lack, draft->lacks) {
        Origin condition = find_switched_off(lint->rendering, *lack);
        if (condition.source)
            add_place(owner, finding, condition.source, condition.range,
                      (Place){.label = format(owner, "this condition leaves out the %s",
                                              lack->kind_name ? lack->text : text_after(lack->text, ' '))});
    }
}

void places_lead_on(Arena *owner, Lint *lint, const Draft *draft, Finding *finding)
{
    Rendering *rendering = lint->rendering;
    bool is_commented_out = !rendering->helm && add_commented_out(owner, lint, draft, finding);
    if (rendering->helm)
        add_switched_off(owner, lint, draft, finding);
    for (size_t i = 0; i < MIN(draft->labels.count, MOST_TRACED); i++) {
        Node at = draft->labels.items[i].at;
        if (at.source != rendering->output)
            continue;
        Origin origin = rendering_origin(rendering, node_place(at));
        add_hops(owner, trace_node(rendering, at, origin), i, finding);
        add_written(owner, origin.part, "it replaces this part", i, finding);
        add_written(owner, origin.rest, "the rest of the value is written here", i, finding);
        if (!rendering->helm && !draft->labels.items[i].is_reported && draft->cause.kind_name)
            add_written(owner, prefix_missing_from(rendering, node_text(at), draft->cause.name),
                        "this adds a prefix, which the reference lacks", i, finding);
        if (!i && !is_commented_out && !rendering->helm && is_controller_gen_output(origin.source))
            add_marker(owner, lint, at, origin, finding);
    }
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
