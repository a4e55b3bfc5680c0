#include "lint/baseline.h"

#include "base/file.h"
#include "base/hash.h"
#include "base/json_writer.h"
#include "base/map.h"
#include "syntax/stream.h"

#include <inttypes.h>

enum { BASELINE_VERSION = 1 };

static int compare_numbers(uint32_t a, uint32_t b)
{
    return (a > b) - (a < b);
}

/* Zero for findings that are the same but for their bundle. */
static int compare_content(const Finding *a, const Finding *b)
{
    const Place *first = a->places.items, *second = b->places.items;
    int order = strcmp(first->path, second->path);
    order = order ? order : compare_numbers(first->start.line, second->start.line);
    order = order ? order : compare_numbers(first->start.column, second->start.column);
    order = order ? order : strcmp(a->rule->id, b->rule->id);
    return order ? order : strcmp(a->message, b->message);
}

static int compare_findings(const void *first, const void *second)
{
    const Finding *a = *(Finding *const *)first, *b = *(Finding *const *)second;
    int order = compare_content(a, b);
    order = order ? order : compare_numbers(b->level, a->level);
    return order || !a->bundles.count || !b->bundles.count ? order : strcmp(a->bundles.items[0], b->bundles.items[0]);
}

static void merge_equals(Arena *arena, Findings *findings)
{
    size_t kept = 0;
    for_each_ptr (Finding, finding, *findings) {
        Finding *last = kept ? findings->items[kept - 1] : NULL;
        if (!last || compare_content(last, finding))
            findings->items[kept++] = finding;
        else if (finding->bundles.count && !strings_contain(last->bundles, finding->bundles.items[0]))
            vec_push(arena, last->bundles, finding->bundles.items[0]);
    }
    findings->count = kept;
}

void findings_settle(Arena *arena, const Workspace *workspace, Findings *findings)
{
    vec_sort(*findings, compare_findings);
    merge_equals(arena, findings);
    Arena scratch = {0};
    Map counts = {0};
    for_each_ptr (Finding, finding, *findings) {
        const Place *place = finding->places.items;
        uint64_t hash =
            hash_text(hash_text(0, finding->rule->id), workspace_from_root(&scratch, workspace, place->path));
        const char *digits = format(&scratch, "%016" PRIx64, hash_text(hash_text(hash, place->object), finding->field));
        size_t *count = map_ensure(&scratch, &counts, KEY(digits), sizeof *count);
        finding->fingerprint = format(arena, "%s:%zu", digits, ++*count);
    }
    arena_free(&scratch);
}

Str baseline_text(Arena *arena, const Workspace *workspace, Findings findings)
{
    Buffer text = buffer_new(arena);
    JsonWriter json = {.out = &text};
    json_open(&json, NULL, '{');
    json_number(&json, "version", BASELINE_VERSION);
    json_open(&json, "findings", '[');
    for_each_ptr (Finding, finding, findings) {
        json_open(&json, NULL, '{');
        json_string(&json, "fingerprint", finding->fingerprint);
        json_string(&json, "rule", finding->rule->id);
        json_string(&json, "path", workspace_from_root(arena, workspace, finding->places.items[0].path));
        json_string(&json, "object", finding->places.items[0].object);
        json_close(&json, '}');
    }
    json_close(&json, ']');
    json_close(&json, '}');
    return buffer_str(&text);
}

const char *baseline_apply(Arena *arena, const char *path, Findings *findings, size_t *dropped)
{
    Str bytes;
    const char *error = file_read(arena, path, &bytes);
    if (error)
        return format(arena, "cannot read the baseline %s: %s; --write-baseline makes one", path, error);
    Source *source = source_decode_any(arena, path, bytes);
    Stream stream = stream_parse(arena, source, (ParseOptions){0});
    const Problem *problem = stream_first_error(&stream);
    Node root = stream_first_root(&stream, source);
    if (problem)
        return format(arena, "%s:%u: the baseline does not parse: %s", path,
                      source_position(source, problem->at.range.start).line, problem->message);
    if (node_integer(node_get(root, "version"), 0) != BASELINE_VERSION || node_get(root, "findings").kind != NODE_LIST)
        return format(arena, "%s is not a baseline of version %d", path, BASELINE_VERSION);
    Map known = {0};
    for_each_item (entry, node_get(root, "findings"))
        map_add(arena, &known, KEY(text_at(entry, "fingerprint")));
    size_t kept = 0;
    for_each_ptr (Finding, finding, *findings)
        if (!map_get(&known, KEY(finding->fingerprint)))
            findings->items[kept++] = finding;
    *dropped = findings->count - kept;
    findings->count = kept;
    return NULL;
}
