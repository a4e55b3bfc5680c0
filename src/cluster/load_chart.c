/* A deployed chart, with the values and the patches of its release. */
#include "base/path.h"
#include "cluster/loader.h"
#include "kube/install_order.h"
#include "kube/names.h"
#include "render/helm_run.h"

/* Charts ask whether the cluster has these, and refuse a setting if it does not. */
static const char USUAL_APIS[] =
    "cert-manager.io/v1 cert-manager.io/v1/Certificate cert-manager.io/v1/Issuer "
    "cert-manager.io/v1/ClusterIssuer monitoring.coreos.com/v1 monitoring.coreos.com/v1/PodMonitor "
    "monitoring.coreos.com/v1/PrometheusRule monitoring.coreos.com/v1/ServiceMonitor";

static void add_values(const Loader *loader, Values values, HelmOptions *helm)
{
    Arena *arena = loader->arena;
    if (!values.path && (values.mapping.kind != NODE_MAP || !values.mapping.count))
        return;
    if (!values.path) {
        DerivedFile *file = derived_new(arena);
        derived_put_document(file, values.mapping);
        values.path = path_join(arena, loader_folder_for(loader, file), "values.yaml");
        loader_add_derived(loader, values.path, file);
    }
    Str text = tree_source(&loader->overlay->tree, arena, values.path)->text;
    helm->skips_schema |= str_find(text, "${") || str_find(text, "ENC[");
    vec_push(arena, helm->values, values.path);
}

static HelmOptions *helm_options(const Loader *loader)
{
    Arena *arena = loader->arena;
    const Deployment *deployment = loader->deployment;
    HelmOptions *helm = arena_copy(arena, &deployment->helm, sizeof *helm);
    helm->api_versions = split(arena, USUAL_APIS, ' ');
    strings_append(arena, &helm->api_versions, deployment->helm.api_versions);
    helm->release_name = name_fault(arena, helm->release_name, NAME_SUBDOMAIN) ? "" : helm->release_name;
    helm->skips_schema |= deployment->unknown.count > 0;
    for_each (const Values, values, deployment->values)
        add_values(loader, *values, helm);
    add_values(loader, (Values){.mapping = deployment->settings}, helm);
    return helm;
}

static void add_current_versions(Arena *arena, const ApiType *type, int release, Strings *versions)
{
    for_each (const ApiVersion, version, type->versions) {
        if (api_state(type, version->name, release) != API_SERVED)
            continue;
        vec_push(arena, *versions, api_version_join(arena, type->group, version->name));
        vec_push(arena, *versions, format(arena, "%s/%s/%s", type->group, version->name, type->kind));
    }
}

/* A chart may fall back on an old version of an add-on only because Helm could not ask the cluster for a newer one. */
static Strings versions_to_offer(const Loader *loader, const Snapshot *snapshot)
{
    Strings versions = {0};
    Map met = {0};
    if (snapshot_failed(snapshot) || !snapshot->rendering->helm->completion.reads_release)
        return versions;
    for_each_ptr (Object, object, snapshot->manifests.items[0]->objects) {
        const ApiType *type = api_by_kind(NULL, object->group, object->kind_name);
        if (type && type->origin == API_ADD_ON &&
            api_state(type, object->version, loader->options.release) != API_SERVED &&
            map_add(loader->arena, &met, KEY(type->group, type->kind)))
            add_current_versions(loader->arena, type, loader->options.release, &versions);
    }
    return versions;
}

/* What fails in a chart that the user cannot edit, or that lacks some of its values, is no finding. */
static void explain_failure(const Loader *loader, const Rendering *rendering)
{
    Arena *arena = loader->arena;
    const Deployment *deployment = loader->deployment;
    const char *unknown = join(arena, deployment->unknown, ", ");
    if (!rendering->obstacle && (rendering->broken_files.count || (!deployment->is_foreign && !*unknown)))
        return;
    const char *obstacle = rendering->obstacle ? rendering->obstacle
                           : rendering->fault  ? rendering->fault
                                               : "it does not render";
    for_each_ptr (const char, path, loader->install->unit.helm->values)
        obstacle = map_get(loader->derived, KEY(path)) ? replace_all(arena, obstacle, path, "VALUES_OF_THE_RELEASE")
                                                       : obstacle;
    bool is_about_values = !rendering->remedy || contains(rendering->remedy, ".hooklint.yaml");
    loader_give_up(loader, *unknown ? format(arena, "%s; the values in %s are unknown", obstacle, unknown) : obstacle,
                   is_about_values ? "correct the values of the release" : rendering->remedy);
}

static void note_unknown_values(const Loader *loader, Snapshot *snapshot)
{
    Strings unknown = loader->deployment->unknown;
    Rendering *rendering = snapshot->rendering;
    rendering->lacks_values = unknown.count > 0;
    rendering->has_stand_ins |= rendering->lacks_values;
    snapshot->settings.is_partial |= rendering->lacks_values;
    if (unknown.count)
        vec_push(&snapshot->arena, rendering->assumptions,
                 format(&snapshot->arena, "the values in %s are unknown, and are left out",
                        join(loader->arena, unknown, ", ")));
}

/* Takes the objects for which the test holds out of the manifest. */
static Objects take_out(Arena *arena, Manifest *manifest, bool (*test)(const Object *object))
{
    Objects taken = {0};
    size_t kept = 0;
    for_each_ptr (Object, object, manifest->objects) {
        if (test(object))
            vec_push(arena, taken, object);
        else
            manifest->objects.items[kept++] = object;
    }
    manifest->objects.count = kept;
    return taken;
}

static bool is_post_rendered(const Object *object)
{
    return !is_in_crds_folder(object) && !node_is_set(object_annotation(object, "helm.sh/hook"));
}

static const char *derive_post_renderer(const Loader *loader, Objects objects)
{
    Arena *arena = loader->arena;
    Node at = loader->deployment->at;
    DerivedFile *output = derived_new(arena), *kustomization = derived_new(arena);
    for_each_ptr (const Object, object, objects)
        derived_put_document(output, object->root);
    Node resources = node_append(arena, node_make_list(at), node_make_scalar(at, NODE_STRING, "output.yaml"));
    derived_put_document(kustomization, node_with(arena, loader->deployment->changes, "resources", resources));
    const char *folder = loader_folder_for(loader, output);
    loader_add_derived(loader, path_join(arena, folder, "output.yaml"), output);
    loader_add_derived(loader, path_join(arena, folder, "kustomization.yaml"), kustomization);
    return folder;
}

static void post_render(Loader *loader, Snapshot *chart)
{
    Install *install = loader->install;
    Objects objects = take_out(loader->arena, chart->manifests.items[0], is_post_rendered);
    if (!objects.count)
        return;
    Unit unit = install->unit;
    /* Another release may patch the same output in another way. */
    loader->options.digests = NULL;
    loader_load(loader, &KUSTOMIZATION_UNIT, derive_post_renderer(loader, objects));
    install->unit = unit;
    if (snapshot_failed(install->snapshot))
        return;
    Manifest *patched = install->snapshot->manifests.items[0];
    for_each_ptr (Object, object, patched->objects)
        object->template_path = objects.items[0]->template_path;
    vec_push(&chart->arena, chart->manifests, patched);
    install->snapshot = chart;
}

void load_chart(Loader *loader)
{
    Install *install = loader->install;
    const Deployment *deployment = loader->deployment;
    HelmOptions *helm = helm_options(loader);
    install->unit.helm = helm;
    loader_load(loader, &CHART_UNIT, deployment->path);
    Strings offered = versions_to_offer(loader, install->snapshot);
    strings_append(loader->arena, &helm->api_versions, offered);
    if (offered.count)
        loader_load(loader, &CHART_UNIT, deployment->path);
    Snapshot *snapshot = install->snapshot;
    snapshot->rendering->release = deployment->at;
    snapshot->rendering->is_foreign = deployment->is_foreign;
    if (!deployment->is_foreign)
        CHART_UNIT.account(loader->arena, &install->unit, snapshot, &install->ledger);
    for_each (const Values, values, deployment->values)
        if (values->path)
            ledger_add(loader->arena, &install->ledger, values->path, CHECKED_INDIRECTLY, "the values of a release");
    if (snapshot_failed(snapshot)) {
        explain_failure(loader, snapshot->rendering);
        return;
    }
    note_unknown_values(loader, snapshot);
    if (deployment->skips_crds)
        take_out(loader->arena, snapshot->manifests.items[0], is_in_crds_folder);
    if (deployment->changes.count)
        post_render(loader, snapshot);
}
