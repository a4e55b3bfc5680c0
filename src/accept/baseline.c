#include "accept/baseline.h"

#include "accept/fingerprint.h"
#include "base/json_writer.h"

enum { BASELINE_VERSION = 2 };

static Strings sites_with_twins(Arena *arena, const Workspace *workspace, const Finding *finding)
{
    Strings all = {0};
    Map seen = {0};
    for (; finding; finding = finding->next_twin) {
        Strings sites = finding_sites(arena, workspace, finding);
        for_each_ptr (const char, site, sites)
            if (map_add(arena, &seen, KEY(site)))
                vec_push(arena, all, site);
    }
    vec_sort(all, compare_strings);
    return all;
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
        json_strings(&json, "sites", sites_with_twins(arena, workspace, finding));
        json_close(&json, '}');
    }
    json_close(&json, ']');
    json_close(&json, '}');
    return buffer_str(&text);
}

/* A site that is listed once accepts one finding, so a copy of a known fault is new. */
static bool take_sites(const Map *left, Strings sites)
{
    for_each_ptr (const char, site, sites) {
        const size_t *count = map_get(left, KEY(site));
        if (!count || !*count)
            return false;
    }
    for_each_ptr (const char, site, sites) {
        size_t *count = map_get(left, KEY(site));
        *count -= *count > 0;
    }
    return true;
}

static void accept_by_sites(Arena *arena, const Workspace *workspace, Node entries, Findings findings)
{
    Map left = {0};
    for_each_item (entry, entries)
        for_each_item (site, node_get(entry, "sites"))
            ++*(size_t *)map_ensure(arena, &left, KEY(node_text(site)), sizeof(size_t));
    for_each_ptr (Finding, finding, findings)
        for (const Finding *twin = finding; twin && !finding->is_accepted; twin = twin->next_twin)
            finding->is_accepted = take_sites(&left, finding_sites(arena, workspace, twin));
}

static Key wording_key(const Finding *finding)
{
    return KEY(finding->rule->id, finding->scope, finding->message);
}

/* In version 1, an entry stood for all findings that read the same, and each twin with other words had its own. */
static void accept_by_fingerprints(Arena *arena, const Workspace *workspace, Node entries, Findings findings)
{
    Map listed = {0}, wordings = {0}, met = {0};
    for_each_item (entry, entries)
        map_add(arena, &listed, KEY(text_at(entry, "fingerprint")));
    Findings distinct = {0};
    for_each_ptr (Finding, finding, findings)
        for (Finding *twin = finding; twin; twin = twin->next_twin)
            if (map_add(arena, &met, KEY(finding->fingerprint, twin->message)))
                vec_push(arena, distinct, twin);
    Strings fingerprints = findings_first_fingerprints(arena, workspace, distinct);
    for (size_t i = 0; i < distinct.count; i++)
        if (map_get(&listed, KEY(fingerprints.items[i])))
            map_add(arena, &wordings, wording_key(distinct.items[i]));
    for_each_ptr (Finding, finding, findings)
        for (const Finding *twin = finding; twin; twin = twin->next_twin)
            finding->is_accepted |= map_get(&wordings, wording_key(twin)) != NULL;
}

const char *baseline_accept(Arena *arena, const Workspace *workspace, const char *path, Findings findings)
{
    Str bytes;
    const char *error = tree_read(workspace->tree, arena, path, &bytes);
    if (error)
        return format(arena, "cannot read the baseline %s: %s; create one with --write-baseline", path, error);
    Source *source = source_decode_any(arena, path, bytes);
    Stream stream = stream_parse(arena, source, (ParseOptions){0});
    const Problem *problem = stream_first_error(&stream);
    Node root = stream_first_root(&stream, source), entries = node_get(root, "findings");
    int64_t version = node_integer(node_get(root, "version"), 0);
    if (problem)
        return format(arena, "%s:%u: cannot parse the baseline: %s", path,
                      source_position(source, problem->at.range.start).line, problem->message);
    if (version > BASELINE_VERSION)
        return format(arena, "the baseline %s needs a newer hooklint", path);
    if (version < 1 || entries.kind != NODE_LIST)
        return format(arena, "%s is not a baseline: it needs a version and a list of findings", path);
    (version == 1 ? accept_by_fingerprints : accept_by_sites)(arena, workspace, entries, findings);
    return NULL;
}
