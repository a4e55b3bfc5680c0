/* The versions by which the rules of a policy engine select objects. */
#include "wiring/versions/version_uses.h"

#include "kube/fields.h"

static bool is_version_name(const char *text)
{
    return *text == 'v' && is_digit(text[1]) && !strpbrk(text, "*?");
}

/* A mapping with `group`, `version` and `kind`, or Kyverno's `[[group/]version/]Kind[/subresource]`. The version is ""
 * unless the entry names one group and one version. */
static VersionUse read_entry(Arena *arena, const Object *policy, Node entry)
{
    VersionUse use = {.use = USE_POLICY_RULE,
                      .object = policy,
                      .at = node_or(node_get(entry, "version"), entry),
                      .group = text_at(entry, "group"),
                      .version = text_at(entry, "version"),
                      .kind_name = text_at(entry, "kind")};
    Strings parts = split(arena, node_text(entry), '/');
    if (parts.count >= 3 && is_version_name(parts.items[1])) {
        use.group = parts.items[0];
        use.version = parts.items[1];
        use.kind_name = text_before(arena, parts.items[2], '.');
    } else if (parts.count) {
        use.kind_name = vec_last(parts);
    }
    return use;
}

static void add_list(Wiring *wiring, const Object *policy, Node entries)
{
    Map live_kinds = {0};
    size_t first = wiring->version_uses.count;
    for_each_item (entry, entries) {
        VersionUse use = read_entry(wiring->arena, policy, entry);
        use = is_version_name(use.version) ? judge_use(wiring, use) : use;
        /* A policy may be there to refuse a deprecated version, or be ready for a newer cluster. */
        if (use.state == API_REMOVED || use.state == API_NO_SUCH_VERSION)
            record_use(wiring, use);
        else
            map_add(wiring->arena, &live_kinds, KEY(use.kind_name));
    }
    for (size_t i = first; i < wiring->version_uses.count; i++) {
        VersionUse *use = &wiring->version_uses.items[i];
        use->is_harmless = map_get(&live_kinds, KEY(use->kind_name)) != NULL;
    }
}

void find_policy_uses(Wiring *wiring, const Object *object)
{
    Nodes lists = fields_collect(wiring->arena, object, "kinds"),
          filters = fields_collect(wiring->arena, object, "resource-filter");
    for_each (const Node, filter, filters) {
        node_collect(wiring->arena, *filter, "resources.kinds", &lists);
        node_collect(wiring->arena, *filter, "any.*.resources.kinds", &lists);
        node_collect(wiring->arena, *filter, "all.*.resources.kinds", &lists);
    }
    for_each (const Node, entries, lists)
        add_list(wiring, object, *entries);
}
