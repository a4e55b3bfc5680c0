#include "render/remote.h"

#include "base/buffer.h"
#include "base/path.h"
#include "kube/secrets.h"

static const char EMPTY_RESOURCE[] = "hooklint-stand-in.yaml";

static bool is_item_of(Node list, Node entry)
{
    for_each_item (item, list)
        if (item.text == entry.text && item.style != STYLE_INDIRECT && item.style != STYLE_BLOCK)
            return true;
    return false;
}

bool can_leave_out_remotes(const Kustomization *layer)
{
    for_each (const Node, entry, layer->remote)
        if (!is_item_of(node_get(layer->root, "resources"), *entry) &&
            !is_item_of(node_get(layer->root, "bases"), *entry))
            return false;
    return true;
}

static int by_position(const void *a, const void *b)
{
    return COMPARE(((const Node *)a)->range.start, ((const Node *)b)->range.start);
}

static const char *text_without_remotes(Arena *arena, const Kustomization *layer)
{
    Nodes remote = layer->remote;
    remote.items = arena_copy(arena, remote.items, remote.count * sizeof *remote.items);
    vec_sort(remote, by_position);
    Str text = layer->root.source->text;
    Buffer out = buffer_new(arena);
    uint32_t copied = 0;
    for_each (const Node, entry, remote) {
        put_str(&out, str_slice(text, copied, entry->range.start));
        put_format(&out, "\"%s\"", EMPTY_RESOURCE);
        copied = entry->range.end;
    }
    put_str(&out, str_slice(text, copied, text.length));
    return out.data;
}

MirrorFiles mirror_without_remotes(Arena *arena, const Tree *tree, Kustomizations layers)
{
    MirrorFiles files = {0};
    for_each_ptr (Kustomization, layer, layers) {
        const char *folder = layer->real_folder;
        Strings own_files = kustomization_files_in(arena, tree, layer->folder);
        for_each_ptr (const char, path, own_files)
            vec_push(arena, files,
                     (MirrorFile){path_join(arena, folder, path_name(path)), path,
                                  layer->remote.count ? text_without_remotes(arena, layer) : NULL});
        if (layer->remote.count)
            vec_push(arena, files, (MirrorFile){path_join(arena, folder, EMPTY_RESOURCE), NULL, ""});
        for_each (const KustomizationEntry, entry, layer->entries)
            if (!entry->included)
                vec_push(arena, files, (MirrorFile){path_join(arena, folder, entry->written), entry->path, NULL});
    }
    /* Several layers may list one file. */
    Map seen = {0};
    size_t kept = 0;
    for_each (const MirrorFile, file, files)
        if (map_add(arena, &seen, KEY(file->path)))
            files.items[kept++] = *file;
    files.count = kept;
    return files;
}

void assume_remotes(Rendering *rendering, Kustomizations layers)
{
    Arena *arena = rendering->arena;
    for_each_ptr (Kustomization, layer, layers)
        for_each (const Node, entry, layer->remote)
            vec_push(arena, rendering->assumptions,
                     format(arena, "the missing object may come from %s, which is remote",
                            url_without_credentials(arena, entry->text)));
    rendering->lacks_parts = rendering->assumptions.count > 0;
}
