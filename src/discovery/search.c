#include "discovery/search.h"

#include "base/file.h"
#include "base/map.h"
#include "base/path.h"
#include "files/gitignore.h"

#include <errno.h>

static const char DROPPED_FOLDERS[] = "vendor node_modules third_party third-party test tests testdata test-data "
                                      "testing e2e fixtures __fixtures__ __snapshot__";
static const char EXAMPLE_FOLDERS[] =
    "example sample doc docs documentation site website demo demos tutorial tutorials";
/* These tell of the past, where old versions are right. */
static const char HISTORY[] = "changelog changelogs proposals keps rfcs design designs enhancements release-notes "
                              "releasenotes versioned_docs blog adr archive archived";

typedef struct {
    Arena *arena;
    const SearchOptions *options;
    Found *found;
    const char *real_root;
} Search;

typedef struct {
    const char *path, *absolute;
    const IgnoreFile *ignored;
    bool in_examples, in_history;
} Folder;

static bool is_dropped(const char *name)
{
    bool is_about_tests = starts_with(name, "test") && contains_one_of(name, "data file case fixture suite");
    return is_one_of(name, DROPPED_FOLDERS) || is_about_tests || ends_with(name, "-tests") || ends_with(name, "_tests");
}

static bool holds_examples(const char *name)
{
    return is_one_of(name, EXAMPLE_FOLDERS) || ends_with(name, "samples") || ends_with(name, "examples");
}

static bool has_entry(FolderEntries entries, const char *name)
{
    for_each (const FolderEntry, entry, entries)
        if (equal(entry->name, name))
            return true;
    return false;
}

static bool is_olm_bundle(Arena *scratch, const Folder *folder, FolderEntries entries)
{
    if (has_entry(entries, "manifests") && has_entry(entries, "metadata"))
        return file_type(path_join(scratch, folder->path, "metadata/annotations.yaml")) == FILE_REGULAR;
    /* The manifests folder itself, or a version of the older package layout. */
    const char *name = path_name(folder->absolute);
    size_t csv_count = 0;
    for_each (const FolderEntry, entry, entries) {
        csv_count += contains(entry->name, ".clusterserviceversion.");
        if (is_kustomization_name(entry->name))
            return false;
    }
    return csv_count == 1 && (equal(name, "manifests") || is_digit(name[*name == 'v']));
}

static bool is_excluded(const Search *search, const Folder *folder, const char *absolute, bool is_folder)
{
    for_each_ptr (const char, pattern, search->options->excluded)
        if (path_matches(pattern, absolute))
            return true;
    return gitignore_matches(folder->ignored, absolute, is_folder);
}

static void note(const Search *search, const char *path, const char *cause, bool is_error)
{
    Unreadable entry = {copy_text(search->arena, path), cause};
    if (is_error)
        vec_push(search->arena, search->found->unreadable, entry);
    else
        vec_push(search->arena, search->found->unfollowed, entry);
}

/* What a link leads to inside the tree is found at its own place. Links to folders are never entered. */
static bool should_read_link(const Search *search, Arena *scratch, const char *path, bool is_manifest)
{
    FileType type = file_type(path);
    if (type == FILE_MISSING) {
        if (is_manifest)
            note(search, path, errno == ENOENT ? "it is a link to nothing" : error_text(errno), errno != ENOENT);
        return false;
    }
    const char *real = file_real_path(scratch, path);
    bool is_inside = real && path_is_within(real, search->real_root);
    if (type == FILE_FOLDER && !is_inside)
        note(search, path, "it is a link to a folder outside; name it to have it checked", false);
    bool is_found_anyway = is_inside && is_manifest_name(real) && !contains(real + strlen(search->real_root), "/.");
    return type != FILE_FOLDER && is_manifest && !is_found_anyway;
}

static void visit_folder(const Search *search, Folder folder);

static void visit_entry(const Search *search, const Folder *folder, const FolderEntry *entry)
{
    bool is_manifest = is_manifest_name(entry->name), is_folder = entry->type == FILE_FOLDER;
    if (*entry->name == '.' ||
        (!is_folder && entry->type != FILE_LINK && !is_manifest && !is_markdown_name(entry->name)))
        return;
    Arena scratch = {0};
    const char *lower = lower_case(&scratch, entry->name);
    Folder below = {path_join(&scratch, folder->path, entry->name), path_join(&scratch, folder->absolute, entry->name),
                    folder->ignored, folder->in_examples || holds_examples(lower),
                    folder->in_history || is_one_of(text_before(&scratch, lower, '.'), HISTORY)};
    bool is_wanted = !(is_folder && is_dropped(lower)) && !is_kustomization_name(entry->name) &&
                     !is_excluded(search, folder, below.absolute, is_folder) &&
                     (entry->type != FILE_LINK || should_read_link(search, &scratch, below.path, is_manifest));
    if (is_wanted && is_folder)
        visit_folder(search, below);
    else if (is_wanted && is_manifest && !folder->in_examples)
        vec_push(search->arena, search->found->manifests, copy_text(search->arena, below.path));
    else if (is_wanted && !below.in_history && !starts_with(lower, "changelog"))
        vec_push(search->arena, search->found->examples, copy_text(search->arena, below.path));
    arena_free(&scratch);
}

static void visit_folder(const Search *search, Folder folder)
{
    Arena scratch = {0};
    FolderEntries entries;
    const char *error = folder_list(&scratch, folder.path, &entries);
    if (error) {
        note(search, folder.path, error, true);
    } else if (has_entry(entries, "Chart.yaml")) {
        if (!folder.in_examples)
            vec_push(search->arena, search->found->charts, copy_text(search->arena, folder.path));
    } else if (is_olm_bundle(&scratch, &folder, entries)) {
        if (!folder.in_examples)
            vec_push(search->arena, search->found->olm_bundles, copy_text(search->arena, folder.path));
    } else {
        if (has_entry(entries, ".gitignore"))
            folder.ignored = gitignore_enter(&scratch, folder.ignored, folder.absolute);
        for_each (const FolderEntry, entry, entries) {
            if (is_kustomization_name(entry->name) && !folder.in_examples)
                vec_push(search->arena, search->found->kustomizations, copy_text(search->arena, folder.path));
            visit_entry(search, &folder, entry);
        }
    }
    arena_free(&scratch);
}

void search_folder(Arena *arena, const char *folder, const SearchOptions *options, Found *found)
{
    Arena scratch = {0};
    const Workspace *workspace = options->workspace;
    const char *absolute = workspace_absolute(&scratch, workspace, folder), *real = file_real_path(&scratch, folder);
    /* A folder that the user names is wanted, whatever the files above it say. */
    const IgnoreFile *ignored = NULL;
    if (equal(folder, ".") && !equal(absolute, workspace->root) &&
        !gitignore_covers(&scratch, workspace->root, path_join(&scratch, absolute, "any.yaml")))
        ignored = gitignore_down_to(&scratch, workspace->root, path_folder(&scratch, absolute));
    visit_folder(&(Search){arena, options, found, real ? real : absolute},
                 (Folder){folder, absolute, ignored, false, false});
    arena_free(&scratch);
}

const char *search_olm_manifests(Arena *arena, const char *bundle, Strings *files, const char **annotations)
{
    const char *folder = path_join(arena, bundle, "manifests");
    bool is_top = file_type(folder) == FILE_FOLDER;
    *annotations = path_join(arena, bundle, is_top ? "metadata/annotations.yaml" : "../metadata/annotations.yaml");
    FolderEntries entries;
    const char *error = folder_list(arena, is_top ? folder : bundle, &entries);
    for_each (const FolderEntry, entry, entries)
        if (*entry->name != '.' && entry->type != FILE_FOLDER &&
            !path_has_extension(entry->name, "md txt png svg orig bak") && !ends_with(entry->name, "~"))
            vec_push(arena, *files, path_join(arena, is_top ? folder : bundle, entry->name));
    return error;
}
