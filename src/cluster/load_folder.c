/* A deployed folder. Flux and Argo CD both edit its kustomization, and Flux writes one where there is none. */
#include "base/path.h"
#include "cluster/loader.h"
#include "cluster/variables.h"
#include "render/kustomization.h"
#include "render/renderer.h"

/* An image or a count of replicas replaces the entry with its name. */
static Node joined(Arena *arena, Node own, Node added)
{
    if (own.kind != added.kind || node_is_scalar(added))
        return added;
    Node all = node_make_scalar(own, (NodeKind)own.kind, NULL);
    Vec(Node) children = {0};
    for (size_t i = 0; i < own.count; i++) {
        Node child = own.children[i], name = node_get(child, "name");
        if (!node_is_set(own.kind == NODE_MAP ? node_get(added, child.key)
                         : node_is_set(name)  ? node_find(added, "name", node_text(name))
                                              : name))
            vec_push(arena, children, child);
    }
    for (size_t i = 0; i < added.count; i++)
        vec_push(arena, children, added.children[i]);
    all.children = children.items;
    all.count = (uint32_t)children.count;
    return all;
}

static Node listing_resources(const Loader *loader)
{
    const Deployment *deployment = loader->deployment;
    Node *items = NEW_ARRAY(loader->arena, Node, deployment->resources.count), list = node_make_list(deployment->at);
    for_each_ptr (const char, path, deployment->resources)
        items[list.count++] = node_make_scalar(deployment->at, NODE_STRING,
                                               format(loader->arena, "./%s", path_below(path, deployment->path)));
    list.children = items;
    return node_with(loader->arena, node_make_map(deployment->at), "resources", list);
}

/* One that does not parse stays, so that the build shows its fault. */
static void derive_kustomization(Loader *loader, const char *own_file)
{
    Arena *arena = loader->arena;
    const Deployment *deployment = loader->deployment;
    Node root = listing_resources(loader);
    if (own_file) {
        Rendering *reading = NEW(arena, Rendering);
        *reading = (Rendering){.arena = arena, .tree = loader->overlay->below};
        root = rendering_file_root(reading, own_file);
        if (stream_first_error(rendering_parsed_file(reading, own_file)))
            return;
    }
    for_each_entry (change, deployment->changes)
        root = node_with(arena, root, change.key, joined(arena, node_get(root, change.key), change));
    DerivedFile *file = derived_new(arena);
    derived_put_document(file, root);
    loader_add_derived(loader, own_file ? own_file : path_join(arena, deployment->path, "kustomization.yaml"), file);
    /* Other installs have other content at that path. */
    loader->options.digests = NULL;
}

static void substitute(const Loader *loader)
{
    Snapshot *snapshot = loader->install->snapshot;
    Rendering *rendering = snapshot->rendering;
    if (!rendering || !rendering->output || !str_find(rendering->output->text, "${"))
        return;
    renderer_set_output(
        rendering, &loader->options,
        variables_substitute(loader->arena, &loader->deployment->variables, rendering->output, &rendering->stream));
    snapshot->manifests.count = 0;
    snapshot_take_render(snapshot, (Rendered){rendering, snapshot->settings.namespace, ""});
}

static bool needs_no_build(const Loader *loader)
{
    const Deployment *deployment = loader->deployment;
    bool is_plain = !deployment->changes.count && !deployment->variables.is_on;
    for_each_ptr (const char, path, deployment->resources)
        is_plain &= tree_type(loader->overlay->below, path) != FILE_FOLDER;
    return is_plain || (!deployment->resources.count && !node_get(deployment->changes, "components").count);
}

void load_folder(Loader *loader)
{
    Install *install = loader->install;
    const Deployment *deployment = loader->deployment;
    Strings own = kustomization_files_in(loader->arena, loader->overlay->below, deployment->path);
    if (!own.count && needs_no_build(loader)) {
        install->unit.named_files = deployment->resources;
        loader_load(loader, &LOOSE_UNIT, deployment->path);
        for_each_ptr (const char, path, deployment->resources)
            ledger_add(loader->arena, &install->ledger, path, CHECKED_FULLY, NULL);
        return;
    }
    if (!own.count || deployment->changes.count)
        derive_kustomization(loader, own.count ? own.items[0] : NULL);
    loader->options.lifts_restrictions = deployment->tool == TOOL_FLUX_KUSTOMIZE;
    loader_load(loader, &KUSTOMIZATION_UNIT, deployment->path);
    if (deployment->variables.is_on)
        substitute(loader);
    KUSTOMIZATION_UNIT.account(loader->arena, &install->unit, install->snapshot, &install->ledger);
}
