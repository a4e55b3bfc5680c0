/* An Application, as the repository server of Argo CD renders it. */
#include "base/path.h"
#include "cluster/argo.h"
#include "cluster/folders.h"
#include "kube/names.h"
#include "render/kustomization.h"

/* ---- Helm ---- */

/* `$NAME/PATH` is a file in the source with that `ref`. NULL if it is not in this repository. */
static const char *values_file(DeploymentReader *reader, const Deployment *deployment, Node sources,
                               const char *written)
{
    if (*written != '$')
        return deployment->is_foreign ? NULL : reader_path_from(reader, deployment->path, written);
    Node source = node_find(sources, "ref", text_before(reader->arena, written + 1, '/'));
    return node_is_set(source) && reader_may_be_in(reader, text_at(source, "repoURL"))
               ? reader_path(reader, text_after(written, '/'))
               : NULL;
}

static void read_values_files(DeploymentReader *reader, Deployment *deployment, Node helm, Node sources)
{
    for_each_item (file, node_get(helm, "valueFiles")) {
        const char *written = node_text(file), *path = values_file(reader, deployment, sources, written);
        bool is_default = deployment->is_foreign && equal(path_clean(reader->arena, written), "values.yaml");
        bool may_be_absent = node_is_true(node_get(helm, "ignoreMissingValueFiles")) && !strpbrk(written, "*:");
        if (path)
            vec_push(reader->arena, deployment->values, (Values){.path = path});
        else if (!is_default && !may_be_absent)
            vec_push(reader->arena, deployment->unknown, contains(written, "://") ? "a remote file" : written);
    }
}

static void read_helm(DeploymentReader *reader, Deployment *deployment, Node helm, Node sources)
{
    Node object = node_get(helm, "valuesObject"), text = node_get(helm, "values");
    deployment->helm.release_name = node_text_or(node_get(helm, "releaseName"), deployment->helm.release_name);
    deployment->helm.api_versions = node_texts(reader->arena, node_get(helm, "apiVersions"));
    deployment->helm.skips_schema = node_is_true(node_get(helm, "skipSchemaValidation"));
    deployment->namespace = node_text_or(node_get(helm, "namespace"), deployment->namespace);
    deployment->skips_crds = node_is_true(node_get(helm, "skipCrds"));
    read_values_files(reader, deployment, helm, sources);
    if (node_is_set(object))
        vec_push(reader->arena, deployment->values, (Values){.mapping = object});
    else if (node_is_scalar(text))
        deployment_add_text_values(reader, deployment, text);
    for_each_item (parameter, node_get(helm, "parameters"))
        deployment_set(reader, deployment, text_at(parameter, "name"), node_get(parameter, "value"),
                       node_is_true(node_get(parameter, "forceString")));
    for_each_item (parameter, node_get(helm, "fileParameters"))
        deployment_set_unknown(reader, deployment, text_at(parameter, "name"), parameter);
}

/* ---- kustomize and plain folders ---- */

static Node as_labels(Arena *arena, Node options)
{
    Node pairs = node_get(options, "commonLabels"), entry = node_with(arena, node_make_map(pairs), "pairs", pairs);
    bool in_selectors = !node_is_true(node_get(options, "labelWithoutSelector"));
    if (in_selectors || node_is_true(node_get(options, "labelIncludeTemplates")))
        entry = node_with(arena, entry, in_selectors ? "includeSelectors" : "includeTemplates",
                          node_make_scalar(pairs, NODE_BOOL, "true"));
    return node_append(arena, node_make_list(pairs), entry);
}

/* `images` is left out: no rule reads the tag of one. */
static void read_kustomize(DeploymentReader *reader, Deployment *deployment, Node options)
{
    Arena *arena = reader->arena;
    deployment->changes =
        pick_fields(arena, options, "namePrefix nameSuffix namespace commonAnnotations replicas patches");
    if (node_get(options, "commonLabels").count)
        deployment->changes = node_with(arena, deployment->changes, "labels", as_labels(arena, options));
    deployment_add_components(reader, deployment, options);
}

/* A `*` crosses folders here, and `{a,b}` is either. */
static bool glob_matches(Arena *arena, const char *pattern, const char *path)
{
    const char *open = strchr(pattern, '{'), *close = open ? strchr(open, '}') : NULL;
    Strings choices =
        close ? split(arena, str_copy(arena, (Str){open + 1, (size_t)(close - open - 1)}), ',') : (Strings){0};
    for_each_ptr (const char, choice, choices) {
        const char *chosen = format(arena, "%.*s%s%s", (int)(open - pattern), pattern, choice, close + 1);
        if (path_matches(replace_all(arena, chosen, "/", "\n"), replace_all(arena, path, "/", "\n")))
            return true;
    }
    return !close && path_matches(replace_all(arena, pattern, "/", "\n"), replace_all(arena, path, "/", "\n"));
}

static void read_directory(DeploymentReader *reader, Deployment *deployment, Node options)
{
    Arena *arena = reader->arena;
    const char *included = text_at(options, "include"), *excluded = text_at(options, "exclude");
    Strings files = folder_resources(
        arena, reader->workspace, deployment->path,
        (FolderScan){.extensions = "yaml yml json jsonnet", .recurses = node_is_true(node_get(options, "recurse"))});
    for_each_ptr (const char, path, files) {
        const char *inside = path_below(path, deployment->path);
        if ((*included && !glob_matches(arena, included, inside)) ||
            (*excluded && glob_matches(arena, excluded, inside)))
            continue;
        if (path_has_extension(path, "jsonnet"))
            deployment_give_up(deployment, "hooklint does not run Jsonnet",
                               "pipe `argocd app manifests` into `hooklint -`");
        vec_push(arena, deployment->resources, path);
    }
}

/* ---- Sources ---- */

static void read_path(DeploymentReader *reader, Deployment *deployment, Node source)
{
    Arena *arena = reader->arena;
    const Tree *tree = reader->workspace->tree;
    deployment_use_path(reader, deployment, text_at(source, "repoURL"), text_at(source, "path"));
    if (!deployment->path)
        return;
    bool has_kustomization = kustomization_files_in(arena, tree, deployment->path).count > 0;
    deployment->is_chart =
        !has_kustomization && tree_type(tree, path_join(arena, deployment->path, "Chart.yaml")) == FILE_REGULAR;
    deployment->is_chart |= node_is_set(node_get(source, "helm")) &&
                            tree_type(tree, path_join(arena, deployment->path, "Chart.yaml")) == FILE_REGULAR;
    if (deployment->is_chart)
        return;
    if (has_kustomization)
        read_kustomize(reader, deployment, node_get(source, "kustomize"));
    else
        read_directory(reader, deployment, node_get(source, "directory"));
}

static void read_source(DeploymentReader *reader, Deployment *deployment, Node source, Node sources)
{
    const char *url = text_at(source, "repoURL"), *chart = text_at(source, "chart"),
               *version = text_at(source, "targetRevision");
    deployment->is_chart = *chart || starts_with(url, "oci://");
    if (node_is_set(node_get(source, "plugin")))
        deployment_give_up(deployment, "a plugin renders it", "pipe `argocd app manifests` into `hooklint -`");
    else if (*chart && !(starts_with(url, "oci://") && equal(path_name(url), chart)))
        deployment_use_chart(
            reader, deployment,
            (ChartRequest){contains(url, "://") ? url : format(reader->arena, "oci://%s", url), chart, version});
    else if (deployment->is_chart)
        deployment_use_registry(reader, deployment, url, version);
    else if (is_variable(text_at(source, "path")) || !node_is_set(source))
        deployment_give_up(deployment, "its source is not known", "pipe `argocd app manifests` into `hooklint -`");
    else
        read_path(reader, deployment, source);
    if (deployment->is_chart && deployment->path)
        read_helm(reader, deployment, node_get(source, "helm"), sources);
}

static const char *destination_of(const DeploymentReader *reader, Node destination)
{
    const char *cluster = node_text(node_or(node_get(destination, "server"), node_get(destination, "name")));
    return !*cluster || equal(cluster, "in-cluster") || starts_with(cluster, "https://kubernetes.default.svc")
               ? reader->destination
               : cluster;
}

void argo_read_application(DeploymentReader *reader, const Object *object, Node application, Deployments *deployments)
{
    Arena *arena = reader->arena;
    Node spec = node_get(application, "spec"), sources = node_get(spec, "sources");
    const char *name = text_at(application, "metadata.name"),
               *title = deployment_name(arena, "Application", stated_namespace(object), name);
    if (sources.kind != NODE_LIST || !sources.count)
        sources = node_append(arena, node_make_list(spec),
                              node_or(node_get(spec, "source"), node_at(spec, "sourceHydrator.drySource")));
    size_t number = 0;
    for_each_item (source, sources) {
        if (node_is_set(node_get(source, "ref")) && !*text_at(source, "path") && !*text_at(source, "chart"))
            continue;
        Deployment *deployment =
            deployment_add(reader, ++number > 1 ? format(arena, "%s (source %zu)", title, number) : title,
                           node_get(object->root, "kind"), deployments);
        deployment->owner = title;
        deployment->tool = TOOL_ARGO_CD;
        deployment->destination = destination_of(reader, node_get(spec, "destination"));
        deployment->namespace = text_at(spec, "destination.namespace");
        deployment->helm.release_name = name;
        read_source(reader, deployment, source, sources);
    }
}

static void read_application(DeploymentReader *reader, const Object *object, Deployments *deployments)
{
    argo_read_application(reader, object, object->root, deployments);
}

const Deployer ARGO_APPLICATION = {"argoproj.io", "Application", "spec.source.path spec.sources.*.path",
                                   read_application};
