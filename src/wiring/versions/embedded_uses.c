/* Objects and references that are written inside another object, as in the values of a release. */
#include "wiring/versions/version_uses.h"

#include "kube/fields.h"

/* Values may be text, and hold manifests as text again. Aliases can repeat a text, so the work has a bound too. */
enum { MOST_NESTED_TEXTS = 2, MOST_STEPS = 4 << 20 };

typedef struct {
    Wiring *wiring;
    const Object *object;
    size_t steps; /* nodes seen and bytes parsed */
} EmbeddedSearch;

static bool is_switched_off(Node map)
{
    return node_is_false(node_get(map, "enabled")) || node_is_false(node_get(map, "create"));
}

static void add_mapping(const EmbeddedSearch *search, Node map)
{
    VersionUse use = judge_typed(search->wiring, USE_EMBEDDED, search->object, map);
    /* Without metadata, the two keys may be unrelated settings of a chart. */
    if (use.state == API_REMOVED || use.state == API_DEPRECATED || node_is_set(node_get(map, "metadata")))
        record_use(search->wiring, use);
}

static void search_in(EmbeddedSearch *search, Node node, int nested_texts)
{
    search->steps += 1 + strlen(node_text(node));
    if (search->steps > MOST_STEPS || is_switched_off(node))
        return;
    if (node.kind == NODE_MAP)
        add_mapping(search, node);
    for_each_entry (entry, node)
        search_in(search, entry, nested_texts);
    for_each_item (item, node)
        search_in(search, item, nested_texts);
    if (nested_texts == MOST_NESTED_TEXTS || !contains(node_text(node), "apiVersion"))
        return;
    Stream stream = stream_parse_embedded(search->wiring->arena, node, str_of(node.text));
    for_each (const Document, document, stream.documents)
        if (!node_is_scalar(document->root))
            search_in(search, document->root, nested_texts + 1);
}

void find_embedded_uses(Wiring *wiring, const Object *object)
{
    EmbeddedSearch search = {wiring, object, 0};
    Nodes fields = fields_collect(wiring->arena, object, "embedded-objects");
    for_each (const Node, field, fields)
        search_in(&search, *field, 0);
}
