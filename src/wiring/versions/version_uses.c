/* Every place that names an API version which is not simply served. */
#include "wiring/versions/version_uses.h"

#include "base/path.h"
#include "kube/fields.h"
#include "kube/names.h"
#include "wiring/steps.h"

/* Kubernetes' own groups are known in full, so a built-in kind in one that never had it is a typo. */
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

/* The CRD that is installed with the object comes first, then the release that the user names, and then the CRD of
 * another bundle. That may be an old copy, so it cannot deny a version that the tables know. */
static const ApiType *type_for(Wiring *wiring, const VersionUse *use)
{
    const ClusterView *cluster = wiring->linker.around.cluster;
    const ApiType *own = api_by_kind(&wiring->bundle->apis, use->group, use->kind_name);
    if (cluster && cluster->apis && !(own && own->crd))
        own = api_by_kind(cluster->apis, use->group, use->kind_name);
    own = bundle_type_at_target(wiring->bundle, own);
    if (own && (own->origin != API_ADD_ON || (own->add_on_release && api_version(own, use->version))))
        return own;
    wiring->linker.misses_type = true;
    const ApiType *other = api_by_kind(wiring->linker.around.apis, use->group, use->kind_name);
    bool is_outdated = own && !api_version(other, use->version) && api_version(own, use->version);
    return is_outdated ? own : other;
}

static bool is_served_by_all_targets(const BundleSettings *settings, const ApiType *type, const char *version)
{
    for_each (const int, release, settings->all_releases)
        if (api_state(type, version, *release) != API_SERVED)
            return false;
    return api_state(type, version, settings->release) == API_SERVED;
}

/* The type in the release of its add-on that the cluster is known to have at least. NULL if nothing tells. */
static const ApiType *known_to_run(const Wiring *wiring, const VersionUse *use, const ApiVersion *old)
{
    if (use->type->crd || use->type->add_on_release)
        return use->type;
    if (use->type->origin != API_ADD_ON || !old->removed)
        return NULL;
    for_each (const int, release, wiring->bundle->settings.all_releases)
        if (*release < old->removed)
            return NULL;
    return api_in_add_on_release(wiring->arena, use->type, old->add_on_removed);
}

static const char *drop_in_for(const Wiring *wiring, const VersionUse *use)
{
    const ApiType *listed = api_by_kind(NULL, use->group, use->kind_name);
    const ApiVersion *old = listed ? api_version(listed, use->version) : NULL;
    if (!old || !old->is_drop_in)
        return NULL;
    const char *moved = path_folder(wiring->arena, old->replacement), *group, *version;
    api_version_split(wiring->arena, moved, &group, &version);
    const ApiType *type =
        listed->origin == API_BUILT_IN ? api_by_kind(NULL, group, use->kind_name) : known_to_run(wiring, use, old);
    return is_served_by_all_targets(&wiring->bundle->settings, type, version) ? moved : NULL;
}

static VersionUse with_state(const Wiring *wiring, VersionUse use)
{
    use.state =
        is_variable(use.version) ? API_UNKNOWN : api_state(use.type, use.version, wiring->bundle->settings.release);
    return use;
}

VersionUse judge_use(Wiring *wiring, VersionUse use)
{
    use.type = type_for(wiring, &use);
    if (!use.type) {
        use.type = is_variable(use.version) ? NULL : type_in_other_group(wiring, use.group, use.kind_name);
        use.state = use.type ? API_NO_SUCH_VERSION : API_UNKNOWN;
        return use;
    }
    use = with_state(wiring, use);
    if (use.state != API_UNKNOWN && use.state != API_SERVED && use.state != API_NOT_YET)
        use.drop_in = drop_in_for(wiring, &use);
    return use;
}

VersionUse judge_typed(Wiring *wiring, UseKind kind, const Object *object, Node typed)
{
    VersionUse use = {
        .use = kind, .object = object, .at = node_get(typed, "apiVersion"), .kind_name = text_at(typed, "kind")};
    if (!*node_text(use.at))
        return use;
    api_version_split(wiring->arena, node_text(use.at), &use.group, &use.version);
    return judge_use(wiring, use);
}

void record_use(Wiring *wiring, VersionUse use)
{
    if (use.state != API_UNKNOWN && use.state != API_SERVED)
        vec_push(wiring->arena, wiring->version_uses, use);
}

static void add_required(Wiring *wiring, const Object *csv, Node entry, const char *group)
{
    const Bundle *bundle = wiring->bundle;
    VersionUse use = {.use = USE_REQUIRED,
                      .object = csv,
                      .at = node_get(entry, "version"),
                      .group = group,
                      .version = text_at(entry, "version"),
                      .kind_name = text_at(entry, "kind")};
    use.type = bundle_type_at_target(bundle, api_by_kind(&bundle->apis, group, use.kind_name));
    record_use(wiring, with_state(wiring, use));
}

static void add_package_uses(Wiring *wiring, const OlmPackage *package)
{
    const Object *csv = package->csv;
    for_each (const Document, document, package->samples.documents)
        for_each_item (sample, document->root)
            record_use(wiring, judge_typed(wiring, USE_SAMPLE, csv, sample));
    for_each_item (entry, node_at(csv->root, "spec.customresourcedefinitions.required"))
        add_required(wiring, csv, entry, text_after(text_at(entry, "name"), '.'));
    for_each_item (entry, node_at(csv->root, "spec.nativeAPIs"))
        add_required(wiring, csv, entry, text_at(entry, "group"));
}

void find_version_uses(Wiring *wiring)
{
    for_each_ptr (const Object, object, wiring->bundle->written) {
        record_use(wiring, judge_typed(wiring, USE_OBJECT, object, object->root));
        Nodes references = fields_collect(wiring->arena, object, "reference");
        for_each (const Node, reference, references)
            record_use(wiring, judge_typed(wiring, USE_REFERENCE, object, *reference));
        if (object->kind != KIND_OTHER)
            continue;
        find_embedded_uses(wiring, object);
        find_patch_uses(wiring, object, fields_collect(wiring->arena, object, "patch"));
        find_policy_uses(wiring, object);
    }
    find_patch_uses(wiring, NULL, wiring->bundle->settings.patches);
    for_each_ptr (OlmPackage, package, wiring->packages)
        add_package_uses(wiring, package);
}
