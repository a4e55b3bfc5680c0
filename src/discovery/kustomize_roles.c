#include "discovery/kustomize_roles.h"

#include "base/path.h"

static bool names_kind(Str text, const char *kinds)
{
    for (const char *at; (at = str_find(text, "kind"));) {
        bool starts_line = at == text.data || at[-1] == '\n' || at[-1] == '"';
        text = str_slice(text, (size_t)(at - text.data) + strlen("kind"), text.length);
        const char *value = text.data + strspn(text.data, "\":' ");
        char kind[32] = {0};
        for (size_t i = 0; i + 1 < sizeof kind && is_alnum(value[i]); i++)
            kind[i] = value[i];
        if (starts_line && is_one_of(kind, kinds))
            return true;
    }
    return false;
}

/* By the text alone: parsing every CRD here would cost as much as the lint. */
static void examine(Kustomization *kustomization)
{
    if (kustomization->is_examined)
        return;
    kustomization->is_examined = true;
    kustomization->feeds_operator_sdk = equal(path_name(kustomization->folder), "scorecard");
    for_each_ptr (const char, path, kustomization->resources) {
        Arena scratch = {0};
        kustomization->feeds_operator_sdk |= contains(path, "clusterserviceversion");
        kustomization->has_workload =
            kustomization->has_workload ||
            names_kind(tree_source(&DISK, &scratch, path)->text, "Deployment StatefulSet DaemonSet");
        arena_free(&scratch);
    }
}

static bool any_layer(Arena *arena, const Kustomization *top, bool csv)
{
    Kustomizations layers = kustomization_layers(arena, top);
    for_each_ptr (Kustomization, layer, layers) {
        examine(layer);
        if (csv ? layer->feeds_operator_sdk : layer->has_workload)
            return true;
    }
    return false;
}

void kustomization_mark_included(Arena *arena, Kustomizations all)
{
    for_each_ptr (Kustomization, kustomization, all) {
        Kustomizations layers = kustomization_feeds_operator_sdk(arena, kustomization)
                                    ? (Kustomizations){0}
                                    : kustomization_layers(arena, kustomization);
        for_each_ptr (Kustomization, layer, layers)
            layer->is_included |= layer != kustomization;
    }
}

bool kustomization_holds_workload(Arena *arena, const Kustomization *top)
{
    return any_layer(arena, top, false);
}

bool kustomization_feeds_operator_sdk(Arena *arena, const Kustomization *top)
{
    return any_layer(arena, top, true);
}
