/* Every place that names an API version which is not simply served. */
#include "wiring/steps.h"

#include "kube/fields.h"
#include "kube/names.h"

static void add_use(Wiring *wiring, VersionUse use)
{
    use.state =
        is_variable(use.version) ? API_UNKNOWN : api_state(use.type, use.version, wiring->bundle->settings.release);
    if (use.state != API_UNKNOWN && use.state != API_SERVED)
        vec_push(wiring->arena, wiring->version_uses, use);
}

/* Kubernetes' own groups are known in full, so a built-in kind in one that never had it is a slip. */
static const ApiType *type_in_other_group(const Wiring *wiring, const char *group, const char *kind_name)
{
    ApiTypes neighbours = api_in_group(NULL, group),
             named = api_by_any_name(NULL, lower_case(wiring->arena, kind_name));
    if (!neighbours.count || neighbours.items[0]->origin != API_BUILT_IN)
        return NULL;
    for_each_ptr (const ApiType, type, named)
        if (type->origin == API_BUILT_IN && equal(type->kind, kind_name) &&
            api_best_version(type, wiring->bundle->settings.release))
            return type;
    return NULL;
}

/* Another bundle may hold an old copy of an add-on's CRD, so it cannot deny a version that the tables know. */
static const ApiType *type_for(Wiring *wiring, const VersionUse *use)
{
    const ApiType *own = api_by_kind(&wiring->bundle->apis, use->group, use->kind_name);
    if (own && own->origin != API_ADD_ON)
        return own;
    wiring->linker.misses_type = true;
    const ApiType *other = api_by_kind(wiring->linker.around.apis, use->group, use->kind_name);
    bool is_outdated = own && !api_version(other, use->version) && api_version(own, use->version);
    return is_outdated ? own : other;
}

static void add_typed(Wiring *wiring, UseKind kind, const Object *object, Node typed)
{
    VersionUse use = {
        .use = kind, .object = object, .at = node_get(typed, "apiVersion"), .kind_name = text_at(typed, "kind")};
    if (!*node_text(use.at))
        return;
    api_version_split(wiring->arena, node_text(use.at), &use.group, &use.version);
    use.type = type_for(wiring, &use);
    if (use.type) {
        add_use(wiring, use);
        return;
    }
    use.type = type_in_other_group(wiring, use.group, use.kind_name);
    use.state = API_NO_SUCH_VERSION;
    if (use.type)
        vec_push(wiring->arena, wiring->version_uses, use);
}

static void add_package_uses(Wiring *wiring, const OlmPackage *package)
{
    for_each (const Document, document, package->samples.documents)
        for_each_item (sample, document->root)
            add_typed(wiring, USE_SAMPLE, package->csv, sample);
    for_each_item (entry, node_at(package->csv->root, "spec.customresourcedefinitions.required")) {
        VersionUse use = {.use = USE_REQUIRED,
                          .object = package->csv,
                          .at = node_get(entry, "version"),
                          .kind_name = text_at(entry, "kind")};
        use.group = text_after(text_at(entry, "name"), '.');
        use.version = node_text(use.at);
        use.type = api_by_kind(&wiring->bundle->apis, use.group, use.kind_name);
        add_use(wiring, use);
    }
    for_each_item (entry, node_at(package->csv->root, "spec.nativeAPIs")) {
        VersionUse use = {USE_REQUIRED,
                          package->csv,
                          node_get(entry, "version"),
                          text_at(entry, "group"),
                          text_at(entry, "version"),
                          text_at(entry, "kind"),
                          NULL,
                          API_UNKNOWN};
        use.type = api_by_kind(&wiring->bundle->apis, use.group, use.kind_name);
        add_use(wiring, use);
    }
}

void find_version_uses(Wiring *wiring)
{
    for_each_ptr (const Object, object, wiring->bundle->written) {
        add_typed(wiring, USE_OBJECT, object, object->root);
        Nodes references = fields_collect(wiring->arena, object, "reference");
        for_each (const Node, reference, references)
            add_typed(wiring, USE_REFERENCE, object, *reference);
    }
    for_each_ptr (OlmPackage, package, wiring->packages)
        add_package_uses(wiring, package);
}
