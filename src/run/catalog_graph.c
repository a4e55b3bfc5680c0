#include "run/catalog_graph.h"

#include "base/limits.h"
#include "base/path.h"

/* How opm is told to add folders to a catalog: the `updateGraph` of the ci.yaml beside them. */
typedef enum { MODE_REPLACES, MODE_SEMVER, MODE_SKIP_PATCH } UpdateMode;

typedef struct {
    Arena *arena;
    UpgradeNodes nodes; /* by version */
    MapOf(UpgradeNode) by_name;
} Builder;

static int by_version(const void *first, const void *second)
{
    const UpgradeNode *a = *(UpgradeNode *const *)first, *b = *(UpgradeNode *const *)second;
    int order = a->record->has_version && b->record->has_version
                    ? semver_compare(&a->record->version, &b->record->version)
                    : COMPARE(a->record->has_version, b->record->has_version);
    return order ? order : COMPARE(a->position, b->position);
}

static void add_edge(Arena *arena, UpgradeNode *from, UpgradeNode *to)
{
    if (from == to)
        return;
    vec_push(arena, to->named, from);
    vec_push(arena, from->named_by, to);
}

static void add_named(Builder *builder, const char *name, UpgradeNode *to)
{
    UpgradeNode *from = typed_get(builder->by_name, KEY(name));
    if (from)
        add_edge(builder->arena, from, to);
    to->names_unknown |= *name && !from;
}

/* OLM ignores a range that it cannot parse. */
static void add_range(Arena *arena, const char *text, UpgradeNode *to)
{
    SemverRange range = semver_parse_range(arena, text);
    if (range.count)
        vec_push(arena, to->ranges, range);
}

static void add_edges(Builder *builder, const UpgradeEdges *edges, UpgradeNode *to)
{
    add_named(builder, edges->replaces, to);
    for_each_ptr (const char, name, edges->skips)
        add_named(builder, name, to);
    add_range(builder->arena, edges->skip_range, to);
}

static void add_channel(Builder *builder, const CatalogRecord *channel)
{
    for_each (const UpgradeEdges, edges, channel->edges) {
        UpgradeNode *to = typed_get(builder->by_name, KEY(edges->name));
        if (!to)
            continue;
        add_edges(builder, edges, to);
        to->is_reported |= channel->is_reported;
    }
}

/* A package that has moved to a file-based catalog may still have the setting, which then has no effect. */
static UpdateMode read_mode(Arena *arena, const Workspace *workspace, const Unit *unit)
{
    const char *path = path_join(arena, folder_above_bundle(arena, workspace, unit), "ci.yaml");
    Node root = tree_first_root(workspace->tree, arena, path_relative(arena, path, workspace->folder));
    const char *mode = node_is_true(node_at(root, "fbc.enabled")) ? "" : text_at(root, "updateGraph");
    return starts_with(mode, "semver-skippatch") ? MODE_SKIP_PATCH
           : starts_with(mode, "semver")         ? MODE_SEMVER
                                                 : MODE_REPLACES;
}

/* In each of its channels, a bundle replaces the next lower version, whatever its CSV says. */
static void add_semver_edges(Builder *builder, UpdateMode mode)
{
    Arena *arena = builder->arena;
    MapOf(UpgradeNode) last_of_channel = {0};
    for_each_ptr (UpgradeNode, node, builder->nodes) {
        const CatalogRecord *record = node->record;
        Strings channels = split(arena, *record->channels ? record->channels : " ", ',');
        for_each_ptr (const char, written, channels) {
            Key channel = KEY(str_copy(arena, str_trim(str_of(written))));
            UpgradeNode *last = typed_get(last_of_channel, channel);
            if (last && last->record->has_version)
                add_edge(arena, last, node);
            typed_set(arena, last_of_channel, channel, node);
        }
        add_range(arena, record->edges.items->skip_range, node);
        const uint64_t *numbers = record->version.numbers;
        if (mode == MODE_SKIP_PATCH && record->has_version)
            add_range(arena, format(arena, "%ju.%ju.x", (uintmax_t)numbers[0], (uintmax_t)numbers[1]), node);
    }
}

/* Also places the nodes up to `last` that waited only for this one. */
static void place(Arena *arena, UpgradeNode *first, size_t last, UpgradeNodes *placed)
{
    first->is_placed = true;
    vec_push(arena, *placed, first);
    for (size_t i = placed->count - 1; i < placed->count; i++) {
        UpgradeNodes successors = placed->items[i]->named_by;
        for_each_ptr (UpgradeNode, next, successors) {
            if (--next->waits_for || next->is_placed || next->position > last)
                continue;
            next->is_placed = true;
            vec_push(arena, *placed, next);
        }
    }
}

static UpgradeNodes in_upgrade_order(Arena *arena, UpgradeNodes nodes)
{
    UpgradeNodes placed = {0};
    for (size_t i = 0; i < nodes.count; i++) {
        nodes.items[i]->position = i;
        nodes.items[i]->waits_for = nodes.items[i]->named.count;
    }
    for_each_ptr (UpgradeNode, node, nodes)
        if (!node->waits_for && !node->is_placed)
            place(arena, node, node->position, &placed);
    for_each_ptr (UpgradeNode, node, nodes)
        if (!node->is_placed)
            place(arena, node, nodes.count, &placed);
    for (size_t i = 0; i < placed.count; i++)
        placed.items[i]->position = i;
    return placed;
}

static bool is_replaced(const UpgradeNode *node)
{
    for_each_ptr (UpgradeNode, successor, node->named_by)
        if (successor->position > node->position)
            return true;
    return false;
}

UpgradeGraph upgrade_graph_build(Arena *arena, const Workspace *workspace, const CatalogPackages *all,
                                 const CatalogPackage *package)
{
    Builder builder = {.arena = arena};
    for_each_ptr (CatalogRecord, record, package->bundles) {
        const CatalogRecord *folder =
            record->has_objects ? NULL : typed_get(all->folders, KEY(record->package, record->name));
        UpgradeNode *node = NEW(arena, UpgradeNode);
        *node = (UpgradeNode){.record = record,
                              .content = folder ? folder : record,
                              .position = builder.nodes.count,
                              .is_reported = record->is_reported || (folder && folder->is_reported)};
        vec_push(arena, builder.nodes, node);
        typed_set(arena, builder.by_name, KEY(record->name), node);
    }
    if (!builder.nodes.count)
        return (UpgradeGraph){0};
    vec_sort(builder.nodes, by_version);
    UpdateMode mode =
        package->is_file_based ? MODE_REPLACES : read_mode(arena, workspace, vec_last(builder.nodes)->record->unit);
    if (mode != MODE_REPLACES)
        add_semver_edges(&builder, mode);
    for_each_ptr (UpgradeNode, node, builder.nodes)
        if (mode == MODE_REPLACES && !package->is_file_based)
            add_edges(&builder, node->record->edges.items, node);
    for_each_ptr (CatalogRecord, channel, package->channels)
        add_channel(&builder, channel);
    UpgradeGraph graph = {in_upgrade_order(arena, builder.nodes), NULL};
    for_each_ptr (UpgradeNode, node, builder.nodes)
        graph.newest = is_replaced(node) ? graph.newest : node;
    return graph;
}

/* A range such as `>=1.0.0` also holds later releases. OLM never goes back from those, as it prefers the head. */
static bool is_in_skip_range(const UpgradeNode *old, const UpgradeNode *new)
{
    if (!old->record->has_version)
        return false;
    for_each (const SemverRange, range, new->ranges)
        if (semver_in_range(&old->record->version, *range))
            return true;
    return false;
}

static int newest_first(const void *a, const void *b)
{
    return COMPARE((*(UpgradeNode *const *)b)->position, (*(UpgradeNode *const *)a)->position);
}

UpgradeNodes upgrade_graph_sources(Arena *arena, const UpgradeGraph *graph, const UpgradeNode *node, bool *is_cut)
{
    UpgradeNodes sources = {0};
    for_each_ptr (UpgradeNode, named, node->named)
        if (named->position < node->position)
            vec_push(arena, sources, named);
    size_t first = node->position - MIN(node->position, LIMIT_BUNDLES_IN_SKIP_RANGE);
    for (size_t i = first; node->ranges.count && i < node->position; i++)
        if (is_in_skip_range(graph->nodes.items[i], node))
            vec_push(arena, sources, graph->nodes.items[i]);
    *is_cut |= first && is_in_skip_range(graph->nodes.items[first - 1], node);
    vec_sort(sources, newest_first);
    size_t kept = 0;
    for_each_ptr (UpgradeNode, source, sources)
        if (!kept || sources.items[kept - 1] != source)
            sources.items[kept++] = source;
    sources.count = kept;
    return sources;
}
