#include "discovery/kustomize_traits.h"

#include "base/path.h"
#include "kube/conventions.h"

enum { LONGEST_WORD = 63, HEADER_BYTES = 4096 };

/* Finds the next `KEY: word` in YAML or JSON. Returns where the key starts, or NULL. */
static const char *next_value(Str *text, const char *key, char word[LONGEST_WORD + 1])
{
    const char *at = str_find(*text, key);
    if (!at)
        return NULL;
    *text = str_slice(*text, (size_t)(at - text->data) + strlen(key), text->length);
    const char *value = text->data + strspn(text->data, "\":' ");
    size_t length = 0;
    while (length < LONGEST_WORD && (is_alnum(value[length]) || value[length] == '-'))
        length++;
    memcpy(word, value, length);
    word[strchr("\":", *text->data) ? length : 0] = '\0';
    return at;
}

static unsigned traits_of_kinds(Str text)
{
    unsigned traits = 0;
    char kind[LONGEST_WORD + 1];
    const char *start = text.data;
    for (const char *at; (at = next_value(&text, "kind", kind));) {
        if (at > start && at[-1] != '\n' && at[-1] != '"')
            continue;
        traits |= is_one_of(kind, "Deployment StatefulSet DaemonSet") ? TRAIT_WORKLOAD : 0;
        traits |= ends_with(kind, "WebhookConfiguration") || equal(kind, "APIService") ? TRAIT_WEBHOOK : 0;
        traits |= equal(kind, "ClusterServiceVersion") ? TRAIT_SDK_INPUT : 0;
        traits |= equal(kind, "Certificate") ? TRAIT_CERTIFICATE : 0;
    }
    return traits;
}

static unsigned traits_of_file(const Tree *tree, const char *path, bool is_resource)
{
    Arena scratch = {0};
    Str text = tree_source(tree, &scratch, path)->text;
    unsigned traits = is_resource && text.length ? traits_of_kinds(text) | TRAIT_OBJECTS : 0;
    if (is_resource && str_find(str_slice(text, 0, HEADER_BYTES), "apiVersion: scorecard.operatorframework.io/"))
        traits |= TRAIT_SDK_INPUT;
    for (char namespace[LONGEST_WORD + 1]; next_value(&text, "namespace", namespace);)
        traits |= name_means(namespace, MEANS_SCAFFOLD_NAMESPACE) ? TRAIT_SCAFFOLD_NAMESPACE : 0;
    arena_free(&scratch);
    return traits;
}

unsigned kustomization_traits(const Tree *tree, const Kustomization *layer)
{
    unsigned traits = *text_at(layer->root, "namespace") ? TRAIT_SETS_NAMESPACE : 0;
    if (layer->remote.count || layer->missing.count || node_get(layer->root, "helmCharts").count)
        traits |= TRAIT_UNBUILDABLE;
    if (name_means(path_name(layer->folder), MEANS_SDK_INPUT_FOLDER))
        traits |= TRAIT_SDK_INPUT;
    /* The CSV's base is often generated, and not there yet. */
    for_each_ptr (const char, path, layer->resources)
        traits |= traits_of_file(tree, path, true) |
                  (contains(path_name(path), "clusterserviceversion") ? TRAIT_SDK_INPUT : 0);
    for_each_ptr (const char, path, layer->other_files)
        traits |= traits_of_file(tree, path, false);
    return traits;
}

Strings kustomization_commented_entries(Arena *arena, const Tree *tree, const Kustomization *layer)
{
    Strings paths = {0};
    for (Str rest = layer->root.source->text, line; str_next_line(&rest, &line);) {
        Str comment = str_trim(line), entry = str_trim(str_slice(comment, 1, comment.length));
        if (!str_starts_with(comment, "#") || !str_starts_with(entry, "- "))
            continue;
        const char *written = text_before(arena, str_copy(arena, str_trim(str_slice(entry, 2, entry.length))), ' ');
        const char *real = tree_real_path(tree, arena, path_join(arena, layer->folder, written));
        if (real)
            vec_push(arena, paths, real);
    }
    return paths;
}
