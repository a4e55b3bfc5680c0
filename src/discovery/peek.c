#include "discovery/peek.h"

#include "base/path.h"
#include "files/names.h"
#include "files/packed.h"
#include "kube/manifest.h"

enum { MOST_ENTRIES = 2000 };

typedef struct {
    const Tree *tree;
    bool (*is_sought)(const Tree *tree, const char *path);
    size_t entries;
} Peek;

static bool finds_in(Peek *peek, const char *folder)
{
    Arena scratch = {0};
    FolderEntries entries;
    bool is_found =
        tree_list(peek->tree, &scratch, folder, &entries) || (peek->entries += entries.count) > MOST_ENTRIES;
    for (size_t i = 0; i < entries.count && !is_found; i++) {
        const char *path = path_join(&scratch, folder, entries.items[i].name);
        if (entries.items[i].type != FILE_FOLDER)
            is_found = peek->is_sought(peek->tree, path);
        else if (!equal(entries.items[i].name, ".git"))
            is_found = finds_in(peek, path);
    }
    arena_free(&scratch);
    return is_found;
}

static bool holds_manifests(const Tree *tree, const char *path)
{
    if (is_archive_name(path))
        return packed_is_chart(tree, path);
    if (!is_manifest_name(path) && !is_markdown_name(path) && !is_template_name(path))
        return false;
    Arena scratch = {0};
    bool holds = is_kustomization_name(path_name(path)) || may_hold_manifests(tree_source(tree, &scratch, path)->text);
    arena_free(&scratch);
    return holds;
}

static bool is_page(const Tree *tree, const char *path)
{
    (void)tree;
    return (is_markdown_name(path) && !starts_with(path_name(path), "README")) ||
           path_has_extension(path, "adoc rst html");
}

bool peek_finds_manifests(const Tree *tree, const char *path, bool is_folder)
{
    return is_folder ? finds_in(&(Peek){tree, holds_manifests, 0}, path) : holds_manifests(tree, path);
}

bool peek_finds_pages(const Tree *tree, const char *folder)
{
    return finds_in(&(Peek){tree, is_page, 0}, folder);
}
