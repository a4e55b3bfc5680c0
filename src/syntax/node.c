#include "syntax/node.h"

#include "base/platform.h"
#include "syntax/scalar.h"

/* A large mapping is not in the order of its text, so each search by offset reads all of it. */
enum { MOST_KEYS_SEARCHED = 10000 };

static Node absent_in(Node parent)
{
    Range place = parent.kind == NODE_ABSENT ? parent.range : node_place(parent);
    return (Node){.source = parent.source, .key = "", .range = place, .key_range = place};
}

static int compare_key(const char *key, Str wanted)
{
    int order = strncmp(key, wanted.data, wanted.length);
    return order ? order : key[wanted.length] != '\0';
}

static const Node *find_entry(const Node *map, Str key)
{
    size_t low = 0, high = map->kind == NODE_MAP ? map->count : 0;
    while (map->sorted_by_key && low < high) {
        size_t middle = (low + high) / 2;
        int order = compare_key(map->children[middle].key, key);
        if (!order)
            return &map->children[middle];
        if (order < 0)
            low = middle + 1;
        else
            high = middle;
    }
    for (; low < high; low++)
        if ((!key.length || *map->children[low].key == *key.data) && !compare_key(map->children[low].key, key))
            return &map->children[low];
    return NULL;
}

Node node_get(Node map, const char *key)
{
    const Node *entry = find_entry(&map, str_of(key));
    return entry ? *entry : absent_in(map);
}

Node node_at(Node map, const char *path)
{
    const Node *node = &map;
    for (size_t length; *path; path += length + (path[length] == '.')) {
        length = (size_t)(find_byte_or_end(path, '.') - path);
        const Node *entry = find_entry(node, (Str){path, length});
        if (!entry)
            return absent_in(*node);
        node = entry;
    }
    return *node;
}

void node_collect(Arena *arena, Node from, const char *path, Nodes *found)
{
    if (!*path) {
        if (from.kind != NODE_ABSENT)
            vec_push(arena, *found, from);
        return;
    }
    size_t length = (size_t)(find_byte_or_end(path, '.') - path);
    const char *rest = path + length + (path[length] == '.');
    const Node *entry = find_entry(&from, (Str){path, length});
    if (*path == '*')
        for_each_item (item, from)
            node_collect(arena, item, rest, found);
    else if (entry)
        node_collect(arena, *entry, rest, found);
}

Node node_item(Node list, size_t index)
{
    return list.kind == NODE_LIST && index < list.count ? list.children[index] : absent_in(list);
}

Node node_find(Node list, const char *key, const char *value)
{
    for_each_item (item, list)
        if (node_is(node_get(item, key), value))
            return item;
    return absent_in(list);
}

Node node_find_text(Node list, const char *value)
{
    for_each_item (item, list)
        if (equal(node_text(item), value))
            return item;
    return absent_in(list);
}

const char *text_at(Node map, const char *path)
{
    return node_text(node_at(map, path));
}

const char *node_text_or(Node node, const char *fallback)
{
    return *node_text(node) ? node.text : fallback;
}

bool node_is(Node node, const char *text)
{
    return node_is_scalar(node) && equal(node.text, text);
}

bool node_lists(Node list, const char *value)
{
    return node_find_text(list, value).kind != NODE_ABSENT;
}

bool node_lists_or_any(Node list, const char *value)
{
    return node_lists(list, value) || node_lists(list, "*");
}

bool node_is_true(Node node)
{
    return node.kind == NODE_BOOL && scalar_is_true(node.text);
}

bool node_is_false(Node node)
{
    return node.kind == NODE_BOOL && !scalar_is_true(node.text);
}

int64_t node_integer(Node node, int64_t fallback)
{
    int64_t value;
    return node.kind == NODE_INTEGER && scalar_integer(node.text, &value) ? value : fallback;
}

Strings node_texts(Arena *arena, Node list)
{
    Strings texts = {0};
    for_each_item (item, list)
        vec_push(arena, texts, node_text(item));
    return texts;
}

bool node_equal(Node a, Node b)
{
    if (!node_is_set(a) || !node_is_set(b))
        return node_is_set(a) == node_is_set(b);
    if (a.kind != b.kind || a.count != b.count)
        return false;
    if (a.kind == NODE_SKIPPED)
        return str_equal(str_slice(a.source->text, a.range.start, a.range.end),
                         str_slice(b.source->text, b.range.start, b.range.end));
    if (node_is_scalar(a))
        return equal(a.text, b.text);
    for (size_t i = 0; i < a.count; i++)
        if (!node_equal(a.children[i], a.kind == NODE_MAP ? node_get(b, a.children[i].key) : b.children[i]))
            return false;
    return true;
}

const char *node_kind_name(Node node)
{
    static const char *const names[] = {"nothing",  "null",   "a boolean", "a number", "a number",
                                        "a string", "a list", "a mapping", "a mapping"};
    return names[node.kind];
}

Range node_place(Node node)
{
    if (node.kind <= NODE_STRING && node.range.end > node.range.start)
        return node.range;
    if (node.key_range.end > node.key_range.start)
        return node.key_range;
    if (node.kind == NODE_MAP && node.count && node.children[0].key_range.start == node.range.start)
        return node.children[0].key_range;
    return node.range;
}

Node node_key(Node entry)
{
    Node key = node_at_range(entry.source, entry.key_range);
    key.kind = NODE_STRING;
    key.text = entry.key;
    key.style = entry.key_range.end - entry.key_range.start == strlen(entry.key) ? STYLE_PLAIN : STYLE_QUOTED;
    return key;
}

Node node_at_range(Source *source, Range range)
{
    return (Node){.source = source, .key = "", .range = range, .key_range = range};
}

const Node *node_child_at(const Node *parent, uint32_t offset)
{
    size_t low = 0, high = parent->kind == NODE_LIST || parent->kind == NODE_MAP ? parent->count : 0;
    if (parent->kind == NODE_MAP && high > MOST_KEYS_SEARCHED)
        return NULL;
    while (parent->kind == NODE_LIST && high - low > 1) {
        size_t middle = (low + high) / 2;
        if (parent->children[middle].key_range.start <= offset)
            low = middle;
        else
            high = middle;
    }
    for (; low < high; low++) {
        const Node *child = &parent->children[low];
        if (child->key_range.start <= offset && offset < MAX(child->range.end, child->key_range.end))
            return child;
    }
    return NULL;
}

Strings node_path_to(Arena *arena, Node root, uint32_t offset)
{
    Strings steps = {0};
    for (const Node *parent = &root, *child; (child = node_child_at(parent, offset)); parent = child) {
        Node name = node_or(node_get(*child, "name"), node_get(*child, "generateName"));
        vec_push(arena, steps, parent->kind == NODE_MAP ? child->key : node_text(name));
    }
    return steps;
}

Node node_make_scalar(Node cause, NodeKind kind, const char *text)
{
    Node node = absent_in(cause);
    node.kind = (uint8_t)kind;
    node.style = STYLE_INDIRECT;
    node.text = text;
    return node;
}

Node node_make_list(Node cause)
{
    return node_make_scalar(cause, NODE_LIST, NULL);
}

Node node_make_map(Node cause)
{
    return node_make_scalar(cause, NODE_MAP, NULL);
}

static Node with_child(Arena *arena, Node parent, size_t index, Node child)
{
    Node *children = NEW_ARRAY(arena, Node, parent.count + 1);
    for (size_t i = 0; i < parent.count; i++)
        children[i] = parent.children[i];
    children[index] = child;
    parent.children = children;
    parent.sorted_by_key &= index < parent.count;
    parent.count += index == parent.count;
    return parent;
}

Node node_with(Arena *arena, Node map, const char *path, Node value)
{
    if (map.kind != NODE_MAP)
        map = node_make_scalar(map, NODE_MAP, NULL);
    const char *key = text_before(arena, path, '.');
    const Node *old = find_entry(&map, str_of(key));
    if (strchr(path, '.'))
        value = node_with(arena, old ? *old : absent_in(map), text_after(path, '.'), value);
    value.key = key;
    return with_child(arena, map, old ? (size_t)(old - map.children) : map.count, value);
}

Node node_append(Arena *arena, Node list, Node item)
{
    if (list.kind != NODE_LIST)
        list = node_make_list(list);
    item.key = "";
    return with_child(arena, list, list.count, item);
}
