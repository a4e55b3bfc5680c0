/* The versions by which kustomize patches select their objects. */
#include "wiring/versions/version_uses.h"

#include "kube/names.h"

/* A strategic merge patch that has no target names its object itself. */
static VersionUse judge_own_name(Wiring *wiring, const Object *object, Node text)
{
    if (!contains(node_text(text), "apiVersion"))
        return (VersionUse){0};
    Stream stream = stream_parse_embedded(wiring->arena, text, str_of(text.text));
    return judge_typed(wiring, USE_PATCH_TARGET, object, stream_first_root(&stream, text.source));
}

/* NULL unless the tables know the kind at that version. */
static const char *likely_group(Wiring *wiring, const VersionUse *use)
{
    if (!contains_one_of(use->version, "alpha beta"))
        return NULL;
    ApiTypes named = api_by_any_name(NULL, lower_case(wiring->arena, use->kind_name));
    for_each_ptr (const ApiType, type, named)
        if (api_version(type, use->version))
            return type->group;
    return NULL;
}

static VersionUse judge_target(Wiring *wiring, const Object *object, Node target)
{
    VersionUse use = {.use = USE_PATCH_TARGET,
                      .object = object,
                      .at = node_get(target, "version"),
                      .group = text_at(target, "group"),
                      .version = text_at(target, "version"),
                      .kind_name = text_at(target, "kind")};
    /* Without a group it matches every group, and any project may reuse the name of a kind. */
    use.is_harmless = !*use.group;
    use.group = *use.group ? use.group : likely_group(wiring, &use);
    /* Each field of a target is a regular expression. */
    bool is_literal = *use.version && !name_fault(wiring->arena, use.version, NAME_LABEL);
    return use.group && is_literal ? judge_use(wiring, use) : use;
}

static VersionUse judge_patch(Wiring *wiring, const Object *object, Node patch)
{
    Node target = node_get(patch, "target");
    return node_is_set(target) ? judge_target(wiring, object, target)
                               : judge_own_name(wiring, object, node_get(patch, "patch"));
}

/* That is how users repair a chart which still renders a removed version. */
static bool moves_or_deletes(Node patch)
{
    const char *text = text_at(patch, "patch");
    return contains(text, "/apiVersion") || (contains(text, "$patch") && contains(text, "delete")) ||
           node_is_set(node_find(node_get(patch, "patch"), "path", "/apiVersion"));
}

void find_patch_uses(Wiring *wiring, const Object *object, Nodes patches)
{
    Arena *arena = wiring->arena;
    Map handled_kinds = {0}, written_types = {0};
    size_t first = wiring->version_uses.count;
    for_each (const Node, patch, patches) {
        VersionUse use = judge_patch(wiring, object, *patch);
        if (use.kind_name && (use.state == API_SERVED || moves_or_deletes(*patch)))
            map_add(arena, &handled_kinds, KEY(use.kind_name));
        record_use(wiring, use);
    }
    if (!object && first < wiring->version_uses.count)
        for_each_ptr (const Object, written, wiring->bundle->written)
            map_add(arena, &written_types, KEY(written->version, written->kind_name));
    for (size_t i = first; i < wiring->version_uses.count; i++) {
        VersionUse *use = &wiring->version_uses.items[i];
        /* Where an object is built at that version, the patch matches, and the object has the finding. */
        use->is_harmless |=
            map_get(&handled_kinds, KEY(use->kind_name)) || map_get(&written_types, KEY(use->version, use->kind_name));
    }
}
