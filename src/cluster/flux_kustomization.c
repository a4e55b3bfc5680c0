/* A Kustomization of Flux, as kustomize-controller builds it. */
#include "cluster/flux.h"

#include "base/path.h"
#include "cluster/folders.h"

static void add_variables(Arena *arena, Variables *variables, Node mapping)
{
    for_each_entry (entry, mapping)
        map_set(arena, &variables->known, KEY(entry.key), replace_all(arena, node_text(entry), "\n", ""));
}

/* Later sources win, and `substitute` over them all. What is unknown stays a variable, and causes no finding. */
static void read_variables(DeploymentReader *reader, const Object *object, Deployment *deployment)
{
    Node post_build = node_at(object->root, "spec.postBuild");
    Variables *variables = &deployment->variables;
    for_each_item (reference, node_get(post_build, "substituteFrom"))
        add_variables(reader->arena, variables, flux_find_data(reader, deployment, object, reference));
    add_variables(reader->arena, variables, node_get(post_build, "substitute"));
    variables->is_complete = !deployment->unknown.count;
    variables->is_on = variables->known.count || !variables->is_complete;
    deployment->unknown.count = 0;
}

static void read_folder(DeploymentReader *reader, Deployment *deployment)
{
    deployment->tool = TOOL_FLUX_KUSTOMIZE;
    if (deployment->path)
        deployment->resources =
            folder_resources(reader->arena, reader->workspace, deployment->path,
                             (FolderScan){.extensions = "yaml yml", .recurses = true, .takes_kustomizations = true});
}

static void read_kustomization(DeploymentReader *reader, const Object *object, Deployments *deployments)
{
    Node spec = node_get(object->root, "spec"), namespace = node_get(spec, "targetNamespace");
    Deployment *deployment = flux_deployment_add(reader, object, deployments);
    deployment->namespace = node_text(namespace);
    flux_use_path(reader, deployment, object, node_get(spec, "sourceRef"), text_at(spec, "path"));
    read_folder(reader, deployment);
    if (!deployment->path)
        return;
    deployment->changes = pick_fields(reader->arena, spec, "namePrefix nameSuffix patches images");
    if (*deployment->namespace)
        deployment->changes = node_with(reader->arena, deployment->changes, "namespace", namespace);
    deployment_add_components(reader, deployment, spec);
    read_variables(reader, object, deployment);
}

/* The Flux Operator makes the first Kustomization of it. */
static void read_instance(DeploymentReader *reader, const Object *object, Deployments *deployments)
{
    Node sync = node_at(object->root, "spec.sync");
    if (!node_is_set(sync))
        return;
    Deployment *deployment = deployment_add_for(reader, object, deployments);
    bool is_git = node_is(node_get(sync, "kind"), "GitRepository");
    deployment_use_path(reader, deployment, is_git ? text_at(sync, "url") : "", text_at(sync, "path"));
    read_folder(reader, deployment);
}

static void read_resource_set(DeploymentReader *reader, const Object *object, Deployments *deployments)
{
    Deployment *deployment = deployment_add_for(reader, object, deployments);
    deployment->namespace = stated_namespace(object);
    deployment_give_up(deployment, "hooklint does not run the templates of a ResourceSet",
                       "pipe `flux-operator build resourceset` into `hooklint -`");
}

const Deployer FLUX_KUSTOMIZATION = {"kustomize.toolkit.fluxcd.io", "Kustomization", "spec.path", read_kustomization};
const Deployer FLUX_INSTANCE = {"fluxcd.controlplane.io", "FluxInstance", "spec.sync.path", read_instance};
const Deployer FLUX_RESOURCE_SET = {"fluxcd.controlplane.io", "ResourceSet", "", read_resource_set};
