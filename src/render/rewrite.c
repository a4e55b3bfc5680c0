#include "render/rewrite.h"

#include "base/similar.h"
#include "render/chart_index.h"
#include "render/helm_run.h"
#include "render/trace.h"

/* The whole words that differ. */
typedef struct {
    const char *old, *new;
} Change;

static Change change_between(Arena *arena, const char *old, const char *new)
{
    size_t start = shared_start(old, new), tail = shared_ends(old, new) - start, length = strlen(old);
    while (start && is_alnum(old[start - 1]))
        start--;
    while (tail && is_alnum(old[length - tail]))
        tail--;
    return (Change){str_copy(arena, (Str){old + start, length - start - tail}),
                    str_copy(arena, (Str){new + start, strlen(new) - start - tail})};
}

typedef struct {
    Change change;
    Rewrite found;
    size_t count;
} Search;

static void search_text(Search *search, Source *source, Range range)
{
    const char *text = source->text.data;
    size_t length = strlen(search->change.old);
    for (uint32_t at = range.start; length && at + length <= range.end; at++) {
        if (strncmp(text + at, search->change.old, length) != 0 ||
            (at > range.start && is_alnum(text[at - 1]) && is_alnum(text[at])) || is_alnum(text[at + length]))
            continue;
        search->found = (Rewrite){source, {at, at + (uint32_t)length}, search->change.new};
        search->count++;
    }
}

static void search_literals(Search *search, Rendering *rendering, Source *source, Range range)
{
    for_each (const Range, literal, chart_reads_of(rendering, source)->literals)
        search_text(search, source, (Range){MAX(literal->start, range.start), MIN(literal->end, range.end)});
}

/* It would be right for this release alone. */
static bool spells_out_release(const HelmRun *run, Change change)
{
    return (contains(change.new, run->release_name) && !contains(change.old, run->release_name)) ||
           (contains(change.new, run->namespace) && !contains(change.old, run->namespace));
}

/* The text before the first action of a line, with its indentation. */
static Str field_at(const Source *source, uint32_t offset)
{
    Range line = line_around(source, offset);
    while (line.start && source->text.data[line.start - 1] == ' ')
        line.start--;
    Str text = str_slice(source->text, line.start, line.end);
    const char *colon = memchr(text.data, ':', text.length);
    return str_slice(text, 0, colon ? (size_t)(colon - text.data) : text.length);
}

/* Changing a value or a helper that other fields read too would move more than the faulty end. */
static bool is_used_for_more(Rendering *rendering, const Hop *hop, Origin origin)
{
    Str field = field_at(origin.source, origin.range.start);
    size_t uses = 0;
    Strings templates = chart_templates(rendering);
    for_each_ptr (const char, path, templates) {
        Source *source = rendering_file(rendering, path);
        for_each (const Read, read, chart_reads_of(rendering, source)->reads) {
            if (!equal(read->key ? read->key : read->called, hop->name) || read_is_condition(read))
                continue;
            if (!str_equal(field_at(source, read->action.start), field))
                return true;
            uses++;
        }
    }
    return !uses;
}

static Rewrite rewrite_in_chart(Rendering *rendering, Node scalar, const char *value, Origin origin)
{
    Search search = {.change = change_between(rendering->arena, node_text(scalar), value)};
    if (spells_out_release(rendering->helm, search.change) || (origin.is_guess && !origin.is_above))
        return (Rewrite){0};
    if (!origin.is_above)
        search_literals(&search, rendering, origin.source, origin.range);
    Trace trace = trace_node(rendering, scalar, origin);
    for_each (const Hop, hop, trace.hops) {
        if (!origin.is_above && is_used_for_more(rendering, hop, origin))
            continue;
        if (hop->kind == HOP_VALUE)
            search_text(&search, hop->source, hop->range);
        else if (hop->kind == HOP_HELPER)
            search_literals(&search, rendering, hop->source, hop->range);
    }
    return search.count == 1 ? search.found : (Rewrite){0};
}

Rewrite rewrite_scalar(Rendering *rendering, Node scalar, const char *value)
{
    Origin origin = rendering_origin(rendering, node_place(scalar));
    bool is_exact = !origin.is_guess && !origin.is_shared;
    /* The same text with another type: the quotes go. */
    if (node_is(scalar, value)) {
        Str written = str_slice(origin.source->text, origin.range.start, origin.range.end);
        bool is_quoted = written.length == strlen(value) + 2 && strchr("\"'", *written.data);
        return is_exact && is_quoted ? (Rewrite){origin.source, origin.range, value} : (Rewrite){0};
    }
    if (rendering->helm)
        return rewrite_in_chart(rendering, scalar, value, origin);
    const char *old = node_text(scalar);
    /* kustomize adds its prefixes to a reference once that names an object as it is written. */
    if (is_one_of(scalar.key, "name secretName serviceAccountName")) {
        const Kustomizations *layers = rendering->layers;
        bool is_as_rendered =
            str_find(str_slice(origin.source->text, origin.range.start, origin.range.end), old) != NULL;
        if (is_as_rendered && equal(old, kustomization_written_name(rendering->arena, *layers, old)))
            value = kustomization_written_name(rendering->arena, *layers, value);
    }
    Search search = {.change = change_between(rendering->arena, old, value)};
    search_text(&search, origin.source, origin.range);
    return is_exact && search.count == 1 && !equal(old, value) ? search.found : (Rewrite){0};
}

/* Before the first key, which no condition of a template leaves out. */
Rewrite rewrite_with_entry(Rendering *rendering, Node mapping, const char *key, const char *value)
{
    if (mapping.kind != NODE_MAP || !mapping.count)
        return (Rewrite){0};
    Origin origin = rendering_origin(rendering, mapping.children[0].key_range);
    const char *text = origin.source->text.data, *line_end = text + origin.line.end;
    if (origin.is_guess || origin.is_shared || origin.range.start != origin.line.start)
        return (Rewrite){0};
    int indent = (int)source_position(origin.source, origin.range.start).column - 1;
    return (Rewrite){
        origin.source,
        {origin.range.start, origin.range.start},
        format(rendering->arena, "%s: %s%s%*s", key, value, *line_end == '\r' ? "\r\n" : "\n", indent, "")};
}
