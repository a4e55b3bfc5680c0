#include "syntax/builder.h"

#include "base/utf8.h"
#include "syntax/scalar.h"

enum { LARGE_MAPPING = 24 };

typedef struct {
    Node node;
    size_t weight, height;
} Anchored;

void builder_start(Builder *builder, Arena *arena, Source *source)
{
    builder->arena = arena;
    builder->scratch = (Arena){0};
    builder->source = source;
    builder->stream = (Stream){0};
    builder->pending = (Nodes){0};
    builder->values = builder->aliased_values = 0;
    builder->exhausted = false;
    builder_rewind(builder, 0);
}

Stream builder_finish(Builder *builder)
{
    free(builder->pending.items);
    arena_free(&builder->scratch);
    return builder->stream;
}

void builder_rewind(Builder *builder, size_t problem_count)
{
    builder->stream.problems.count = problem_count;
    builder->pending.count = builder->depth = 0;
    builder->anchors = (Map){0};
}

static void record(Builder *builder, Problem problem)
{
    problem.document = builder->stream.documents.count;
    vec_push(builder->arena, builder->stream.problems, problem);
}

bool builder_fail(Builder *builder, ProblemKind kind, Range range, const char *message)
{
    record(builder, (Problem){.kind = kind, .message = message, .at = node_at_range(builder->source, range)});
    return false;
}

static bool exhaust(Builder *builder, Range range, const char *what, int limit)
{
    builder->exhausted = true;
    return builder_fail(
        builder, PROBLEM_LIMIT, range,
        format(builder->arena, "the file has more than %d %s, and the rest of it was not read", limit, what));
}

static bool count_repeats(Builder *builder, size_t count, Range range)
{
    builder->aliased_values += count;
    return builder->aliased_values <= LIMIT_ALIASED_VALUES_PER_FILE ||
           exhaust(builder, range, "values repeated by aliases and merge keys", LIMIT_ALIASED_VALUES_PER_FILE);
}

static bool fail_on_depth(Builder *builder, Range range)
{
    return builder_fail(builder, PROBLEM_LIMIT, range,
                        format(builder->arena, "the document is nested more than %d levels deep", LIMIT_DEPTH));
}

void builder_end_document(Builder *builder, Range range, bool broken)
{
    if (!builder->exhausted && builder->stream.problems.count > LIMIT_PROBLEMS_PER_FILE) {
        exhaust(builder, (Range){range.start, range.start}, "syntax errors and duplicate keys",
                LIMIT_PROBLEMS_PER_FILE);
        broken = true;
    }
    if (builder->exhausted)
        range.end = (uint32_t)builder->source->text.length;
    Document document = {node_at_range(builder->source, range), range, broken};
    if (!broken && builder->pending.count)
        document.root = builder->pending.items[0];
    if (broken || node_is_set(document.root))
        vec_push(builder->arena, builder->stream.documents, document);
    builder_rewind(builder, builder->stream.problems.count);
}

static const char *copy_without_nul(Arena *arena, Str text)
{
    if (!text.length || !memchr(text.data, '\0', text.length))
        return str_copy(arena, text);
    Buffer copy = buffer_new(arena);
    for (size_t i = 0; i < text.length; i++) {
        if (text.data[i])
            put_char(&copy, text.data[i]);
        else
            put_code_point(&copy, REPLACEMENT_CHARACTER);
    }
    return copy.data;
}

static bool expects_key(const Builder *builder)
{
    const OpenCollection *parent = builder->depth ? &builder->open[builder->depth - 1] : NULL;
    return parent && parent->node.kind == NODE_MAP && (builder->pending.count - parent->first_child) % 2 == 0;
}

bool builder_expects_value_of(const Builder *builder, uint32_t key_start)
{
    return builder->depth && builder->open[builder->depth - 1].node.kind == NODE_MAP && !expects_key(builder) &&
           vec_last(builder->pending).range.start == key_start;
}

Node builder_scalar(Builder *builder, Str text, NodeKind kind, NodeStyle style, Range range)
{
    Node node = {.source = builder->source, .range = range, .kind = NODE_STRING, .style = (uint8_t)style};
    const char *written = node.text = copy_without_nul(builder->arena, text);
    if (expects_key(builder))
        return node;
    node.text = scalar_apply_defaults(builder->arena, written);
    if (node.text != written)
        node.style = STYLE_INDIRECT;
    node.kind = (uint8_t)(kind == NODE_ABSENT ? scalar_kind(node.text) : kind);
    return node;
}

/* Not in the arena, which would keep every outgrown copy of a long list. */
static void append_pending(Nodes *pending, Node node)
{
    if (pending->count == pending->capacity) {
        pending->capacity = MAX(pending->capacity + pending->capacity / 4, 128);
        Node *grown = realloc(pending->items, pending->capacity * sizeof node);
        if (!grown)
            out_of_memory();
        pending->items = grown;
    }
    pending->items[pending->count++] = node;
}

static bool push(Builder *builder, Node node, const char *anchor, size_t weight, size_t height)
{
    if (expects_key(builder) && node.kind > NODE_STRING)
        return builder_fail(builder, PROBLEM_SYNTAX, node.range, "a key must be a scalar, not a list or a mapping");
    node.key = "";
    node.key_range = (Range){node.range.start, node.range.start};
    if (anchor) {
        node.style = STYLE_INDIRECT;
        Anchored anchored = {node, weight, height};
        map_set(&builder->scratch, &builder->anchors, KEY(anchor),
                arena_copy(&builder->scratch, &anchored, sizeof anchored));
    }
    if (builder->depth)
        builder->open[builder->depth - 1].height = MAX(builder->open[builder->depth - 1].height, height);
    append_pending(&builder->pending, node);
    return ++builder->values <= LIMIT_VALUES_PER_FILE || exhaust(builder, node.range, "values", LIMIT_VALUES_PER_FILE);
}

bool builder_add(Builder *builder, Node leaf, const char *anchor)
{
    return push(builder, leaf, anchor ? copy_text(&builder->scratch, anchor) : NULL,
                1 + (leaf.range.end - leaf.range.start) / 64, 0);
}

bool builder_alias(Builder *builder, const char *anchor, Range range)
{
    const Anchored *target = map_get(&builder->anchors, KEY(anchor));
    if (!target)
        return builder_fail(builder, PROBLEM_SYNTAX, range,
                            "this alias has no complete anchor with that name before it");
    if (builder->depth + target->height > LIMIT_DEPTH)
        return fail_on_depth(builder, range);
    if (!count_repeats(builder, target->weight, range))
        return false;
    Node node = target->node;
    node.range = range;
    return push(builder, node, NULL, 0, target->height);
}

bool builder_open(Builder *builder, NodeKind kind, uint32_t start, const char *anchor)
{
    if (builder->depth == LIMIT_DEPTH)
        return fail_on_depth(builder, (Range){start, start + 1});
    builder->open[builder->depth++] = (OpenCollection){
        .node = {.source = builder->source, .kind = (uint8_t)kind, .range = {start, start}},
        .anchor = anchor ? copy_text(&builder->scratch, anchor) : NULL,
        .first_child = builder->pending.count,
        .weight_before = builder->values + builder->aliased_values,
    };
    return true;
}

/* The entries of a mapping under construction, with an index once they are many. */
typedef struct {
    Node *items;
    size_t count;
    bool indexed;
    Map index;
} Entries;

static Node *find_entry(Entries *entries, const char *key)
{
    if (entries->indexed)
        return map_get(&entries->index, KEY(key));
    for (size_t i = 0; i < entries->count; i++)
        if (equal(entries->items[i].key, key))
            return &entries->items[i];
    return NULL;
}

static void add_entry(Builder *builder, Entries *entries, Node entry)
{
    entries->items[entries->count] = entry;
    if (entries->indexed)
        map_set(&builder->scratch, &entries->index, KEY(entry.key), &entries->items[entries->count]);
    entries->count++;
}

static bool is_merge_key(const Node *key)
{
    return key->style == STYLE_PLAIN && equal(key->text, "<<");
}

/* Kubernetes applies a merge where it stands, so it overrides the keys above it. */
static void merge(Builder *builder, Entries *entries, Node from)
{
    for (size_t i = from.kind == NODE_LIST ? from.count : 0; i > 0; i--)
        merge(builder, entries, from.children[i - 1]);
    for_each_entry (entry, from) {
        Node *old = find_entry(entries, entry.key);
        entry.style = STYLE_INDIRECT;
        if (old)
            *old = entry;
        else
            add_entry(builder, entries, entry);
    }
}

/* How many entries the value of a merge key brings, or SIZE_MAX if it cannot be merged. */
static size_t merge_size(Node from)
{
    size_t size = from.kind == NODE_MAP ? from.count : from.kind == NODE_LIST ? 0 : SIZE_MAX;
    for_each_item (item, from) {
        if (item.kind != NODE_MAP)
            return SIZE_MAX;
        size += item.count;
    }
    return size;
}

static int compare_keys(const void *a, const void *b)
{
    return strcmp(((const Node *)a)->key, ((const Node *)b)->key);
}

static void replace_entry(Builder *builder, Node *old, Node entry, uint32_t mapping_start, bool has_merge)
{
    bool was_merged = has_merge && (old->style == STYLE_INDIRECT || old->key_range.start < mapping_start);
    if (!was_merged && builder->stream.problems.count <= LIMIT_PROBLEMS_PER_FILE)
        record(builder, (Problem){PROBLEM_DUPLICATE_KEY, "", entry, *old, builder->depth == 0, 0});
    *old = entry;
}

static bool build_mapping(Builder *builder, Node *map, const Node *children, size_t count)
{
    size_t capacity = count / 2;
    bool has_merge = false;
    for (size_t i = 0; i < count; i += 2) {
        size_t size = is_merge_key(&children[i]) ? merge_size(children[i + 1]) : 0;
        if (size == SIZE_MAX)
            return builder_fail(builder, PROBLEM_SYNTAX, children[i].range, "only mappings can be merged with <<");
        if (size && !count_repeats(builder, size, children[i].range))
            return false;
        capacity += size;
        has_merge |= size > 0;
    }
    Entries entries = {arena_bytes(builder->arena, capacity * sizeof(Node)), 0, capacity > LARGE_MAPPING, {0}};
    for (size_t i = 0; i < count; i += 2) {
        Node entry = children[i + 1];
        entry.key = children[i].text;
        entry.key_range = children[i].range;
        Node *old = find_entry(&entries, entry.key);
        if (is_merge_key(&children[i]))
            merge(builder, &entries, entry);
        else if (old)
            replace_entry(builder, old, entry, map->range.start, has_merge);
        else
            add_entry(builder, &entries, entry);
    }
    if (entries.indexed)
        qsort(entries.items, entries.count, sizeof(Node), compare_keys);
    map->children = entries.items;
    map->count = (uint32_t)entries.count;
    map->sorted_by_key = entries.indexed;
    return true;
}

bool builder_close(Builder *builder, uint32_t end)
{
    OpenCollection *open = &builder->open[--builder->depth];
    Node node = open->node;
    size_t count = builder->pending.count - open->first_child;
    const Node *children = count ? builder->pending.items + open->first_child : NULL;
    node.range.end = MAX(MAX(end, node.range.start), count ? children[count - 1].range.end : 0);
    if (node.kind == NODE_LIST) {
        node.children = arena_copy(builder->arena, children, count * sizeof(Node));
        node.count = (uint32_t)count;
    } else if (!build_mapping(builder, &node, children, count)) {
        return false;
    }
    builder->pending.count = open->first_child;
    return push(builder, node, open->anchor, builder->values + builder->aliased_values - open->weight_before + 1,
                open->height + 1);
}
