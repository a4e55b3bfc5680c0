#include "render/written_patches.h"

#include "render/kustomization.h"

static Nodes patches_with_target(Arena *arena, Node root)
{
    Nodes all = {0}, found = {0};
    node_collect(arena, root, "patches.*", &all);
    node_collect(arena, root, "patchesJson6902.*", &all);
    for_each (const Node, patch, all)
        if (node_is_set(node_get(*patch, "target")))
            vec_push(arena, found, *patch);
    return found;
}

static bool any_names_version(Arena *arena, Kustomizations layers)
{
    for_each_ptr (Kustomization, layer, layers) {
        Nodes patches = patches_with_target(arena, layer->root);
        for_each (const Node, patch, patches)
            if (*text_at(*patch, "target.version"))
                return true;
    }
    return false;
}

static Node with_text(Rendering *rendering, const Kustomization *layer, Node patch)
{
    Arena *arena = rendering->arena;
    Node path = node_get(patch, "path");
    if (!*node_text(path))
        return patch;
    const Source *file = rendering_file(rendering, kustomization_path(arena, rendering->tree, layer, path.text));
    return node_with(arena, patch, "patch", node_make_scalar(path, NODE_STRING, str_copy(arena, file->text)));
}

Nodes written_patches(Rendering *rendering)
{
    Nodes found = {0};
    const Kustomizations *layers = rendering ? rendering->layers : NULL;
    if (!layers || !any_names_version(rendering->arena, *layers))
        return found;
    for_each_ptr (Kustomization, layer, *layers) {
        /* Threads share the layer's own tree, and a finding needs one whose secrets are hidden. */
        Nodes patches = patches_with_target(rendering->arena, rendering_file_root(rendering, layer->file));
        for_each (const Node, patch, patches)
            vec_push(rendering->arena, found, with_text(rendering, layer, *patch));
    }
    return found;
}
