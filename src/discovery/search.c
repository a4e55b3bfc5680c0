#include "discovery/search.h"

#include "base/parallel.h"
#include "base/path.h"
#include "discovery/peek.h"
#include "discovery/releases.h"
#include "files/git.h"
#include "files/gitignore.h"
#include "files/names.h"
#include "files/packed.h"
#include "kube/conventions.h"

#include <errno.h>
#include <pthread.h>

static const char *const SKIPPED_FOLDERS[] = {
    [FOLDER_TESTS] = "a folder of tests",
    [FOLDER_VENDORED] = "another project's files",
};

/* The folders near the top are searched on several threads. */
enum { DEEPEST_SHARED_OUT = 2, MOST_SHARED_OUT = 64 };

/* git is asked only once something is ignored. */
typedef struct {
    pthread_mutex_t lock;
    Arena arena;
    bool has_asked;
    Map paths; /* files and folders, from the root */
    const char *error;
} Tracked;

typedef struct {
    Arena *arena;
    const SearchOptions *options;
    const Tree *tree;
    Found *found;
    const char *root, *real_root; /* absolute */
    Tracked *tracked;
} Search;

typedef struct {
    const char *path, *absolute;
    const IgnoreFile *ignored;
    int depth;
    FolderRole inherited, own; /* by the names above it, and by its own */
    bool is_history;           /* it tells of the past, where old versions are right */
    bool is_older;             /* a neighbour is a later release of it */
    bool is_ignored;           /* so only what git tracks in it counts */
} Entry;

static void skip(const Search *search, const char *path, bool is_folder, const char *reason)
{
    if (peek_finds_manifests(search->tree, path, is_folder))
        vec_push(search->arena, search->found->ledger,
                 (LedgerEntry){copy_text(search->arena, path), CHECKED_NOT, reason, is_folder});
}

static bool is_tracked(const Search *search, Arena *scratch, const char *absolute)
{
    Tracked *tracked = search->tracked;
    pthread_mutex_lock(&tracked->lock);
    if (!tracked->has_asked)
        tracked->error = git_tracked_paths(&tracked->arena, search->root, &tracked->paths);
    tracked->has_asked = true;
    pthread_mutex_unlock(&tracked->lock);
    return map_get(&tracked->paths, KEY(path_relative(scratch, absolute, search->root))) != NULL;
}

static bool is_excluded(const Search *search, Arena *scratch, const char *absolute)
{
    PatternValues patterns = {0};
    pattern_index_find(scratch, &search->options->excluded, absolute, &patterns);
    for_each_ptr (void, pattern, patterns)
        if (path_matches(pattern, absolute))
            return true;
    return false;
}

static void note_link(const Search *search, const char *path, bool is_folder, const char *reason)
{
    Arena *arena = search->arena;
    vec_push(arena, search->found->notices, format(arena, "%s was not checked: %s", path, reason));
    vec_push(arena, search->found->ledger, (LedgerEntry){copy_text(arena, path), CHECKED_NOT, reason, is_folder});
}

/* What a link leads to inside the tree is found at its own place. Links to folders are never entered. */
static bool should_read_link(const Search *search, Arena *scratch, const char *path)
{
    FileType type = tree_type(search->tree, path);
    if (type == FILE_MISSING) {
        if (is_manifest_name(path) && errno == ENOENT)
            note_link(search, path, false, "it is a broken symbolic link");
        else if (is_manifest_name(path))
            vec_push(search->arena, search->found->errors,
                     format(search->arena, "cannot read %s: %s", path, error_text(errno)));
        return false;
    }
    const char *real = tree_real_path(search->tree, scratch, path);
    bool is_inside = real && path_is_within(real, search->real_root);
    if (type == FILE_FOLDER && !is_inside)
        note_link(search, path, true,
                  "it is a symbolic link to a folder outside the search; pass it as a PATH to check it");
    bool is_found_anyway = is_inside && is_manifest_name(real) && !contains(real + strlen(search->real_root), "/.");
    return type != FILE_FOLDER && is_manifest_name(path) && !is_found_anyway;
}

/* Beside `prod` or `staging`, a folder called `test` or `demo` is one more environment. */
static FolderRole role_by_name(const Search *search, const char *path, const char *name, bool among_environments)
{
    if (name_means(name, MEANS_VENDOR_FOLDER))
        return FOLDER_VENDORED;
    if (among_environments && name_means(name, MEANS_SHORT_LIVED_ENVIRONMENT))
        return FOLDER_ORDINARY;
    if (name_means(name, MEANS_TEST_FOLDER) ||
        (name_means(name, MEANS_TEST_WORD) && name_means(name, MEANS_TEST_DATA_FOLDER)))
        return FOLDER_TESTS;
    Certainty is_example = convention_of(name, MEANS_EXAMPLE_FOLDER);
    return is_reliable(is_example) || (is_example == CERTAINTY_WEAK && peek_finds_pages(search->tree, path))
               ? FOLDER_EXAMPLES
               : FOLDER_ORDINARY;
}

static void visit_archive(const Search *search, const Entry *file)
{
    if (file->inherited)
        skip(search, file->path, false, "an install inside samples or docs");
    else if (packed_is_chart(search->tree, file->path))
        vec_push(search->arena, search->found->folders,
                 (FoundFolder){&CHART_UNIT, copy_text(search->arena, file->path), FOLDER_ORDINARY, false});
}

static void visit_file(const Search *search, const Entry *file, const char *name)
{
    bool is_page = is_markdown_name(name);
    bool is_example = is_page || file->inherited == FOLDER_EXAMPLES;
    if (!is_example && is_helmfile_name(file->path))
        vec_push(search->arena, search->found->helmfiles, copy_text(search->arena, file->path));
    if (is_template_name(name))
        skip(search, file->path, false, "an unrendered template");
    else if (file->is_older)
        skip(search, file->path, false, "an older release");
    else if (is_archive_name(name))
        visit_archive(search, file);
    else if (is_example && (file->is_history || (is_page && name_means(name, MEANS_HISTORY))))
        skip(search, file->path, false, "it describes earlier releases or plans");
    else if (is_example)
        ledger_add(search->arena, &search->found->ledger, file->path, CHECKED_VERSIONS, NULL);
    else
        vec_push(search->arena, search->found->manifests, copy_text(search->arena, file->path));
}

/* NULL if the entry is to be looked at. */
static const char *why_left_out(const Search *search, Arena *scratch, Entry *entry, const FolderEntry *listed)
{
    if (*listed->name == '.')
        return "hidden";
    if (strings_contain(search->options->chart_folders, entry->absolute))
        return "a folder of pulled charts";
    if (is_excluded(search, scratch, entry->absolute))
        return "excluded by the configuration";
    entry->is_ignored |= gitignore_matches(entry->ignored, entry->absolute, listed->type == FILE_FOLDER);
    return entry->is_ignored && !is_tracked(search, scratch, entry->absolute) ? "git ignores it" : NULL;
}

static void visit_folder(const Search *search, Entry folder);

static void visit_entry(const Search *search, Entry entry, const FolderEntry *listed, bool among_environments)
{
    const char *name = listed->name;
    bool is_folder = listed->type == FILE_FOLDER;
    bool is_readable =
        is_manifest_name(name) || is_markdown_name(name) || is_template_name(name) || is_archive_name(name);
    if ((!is_folder && listed->type != FILE_LINK && !is_readable) || equal(name, ".git") || is_kustomization_name(name))
        return;
    Arena scratch = {0};
    entry.path = path_join(&scratch, entry.path, name);
    entry.absolute = path_join(&scratch, entry.absolute, name);
    name = lower_case(&scratch, name);
    const char *reason = why_left_out(search, &scratch, &entry, listed);
    if (reason) {
        skip(search, entry.path, is_folder, reason);
    } else if (is_folder) {
        entry.own = role_by_name(search, entry.path, name, among_environments);
        entry.is_history |= name_means(name, MEANS_HISTORY);
        visit_folder(search, entry);
    } else if (listed->type != FILE_LINK || should_read_link(search, &scratch, entry.path)) {
        visit_file(search, &entry, name);
    }
    arena_free(&scratch);
}

typedef struct {
    const Search *search;
    Entry folder;
    FolderEntries entries;
    const bool *is_older;
    bool among_environments;
    Arena *arenas;
    Found *found; /* for each entry, if they are shared out */
} Visit;

static void visit_nth(void *context, size_t index)
{
    const Visit *visit = context;
    Search search = *visit->search;
    if (visit->found) {
        search.arena = &visit->arenas[index];
        search.found = &visit->found[index];
    }
    Entry entry = visit->folder;
    entry.is_older = visit->is_older[index];
    entry.depth++;
    visit_entry(&search, entry, &visit->entries.items[index], visit->among_environments);
}

static void visit_on_threads(Arena *scratch, Visit visit)
{
    Arena *arena = visit.search->arena;
    Found *all = visit.search->found;
    visit.arenas = NEW_ARRAY(scratch, Arena, visit.entries.count);
    visit.found = NEW_ARRAY(scratch, Found, visit.entries.count);
    parallel_for(visit.entries.count, visit_nth, &visit);
    for (size_t i = 0; i < visit.entries.count; i++) {
        const Found *found = &visit.found[i];
        for_each (const FoundFolder, folder, found->folders)
            vec_push(arena, all->folders, *folder);
        for_each (const LedgerEntry, entry, found->ledger)
            vec_push(arena, all->ledger, *entry);
        strings_append(arena, &all->manifests, found->manifests);
        strings_append(arena, &all->helmfiles, found->helmfiles);
        strings_append(arena, &all->errors, found->errors);
        strings_append(arena, &all->notices, found->notices);
        arena_adopt(arena, &visit.arenas[i]);
    }
}

static void visit_entries(const Search *search, Arena *scratch, Entry folder, const Listing *listing)
{
    bool among_environments = false;
    size_t folders = 0;
    for_each (const FolderEntry, entry, listing->entries) {
        among_environments |= entry->type == FILE_FOLDER && name_means(entry->name, MEANS_ENVIRONMENT_FOLDER);
        folders += entry->type == FILE_FOLDER;
    }
    if (listing_has(listing, ".gitignore"))
        folder.ignored = gitignore_enter(scratch, folder.ignored, folder.absolute);
    if (folder.own == FOLDER_EXAMPLES && !folder.inherited && peek_finds_manifests(search->tree, folder.path, true))
        vec_push(search->arena, search->found->ledger,
                 (LedgerEntry){copy_text(search->arena, folder.path), CHECKED_VERSIONS, "samples or docs", true});
    folder.inherited = MAX(folder.inherited, folder.own);
    const bool *is_older = releases_find_older(scratch, listing->entries, folder.inherited == FOLDER_EXAMPLES);
    Visit visit = {search, folder, listing->entries, is_older, among_environments, NULL, NULL};
    if (folder.depth <= DEEPEST_SHARED_OUT && folders > 2 && listing->entries.count <= MOST_SHARED_OUT)
        visit_on_threads(scratch, visit);
    else
        for (size_t i = 0; i < listing->entries.count; i++)
            visit_nth(&visit, i);
}

static const UnitKind *kind_of_folder(const Listing *listing)
{
    const UnitKind *const *kind = FOLDER_KINDS;
    while (*kind && !(*kind)->detect(listing))
        kind++;
    return *kind;
}

static void skip_unread_entries(const Search *search, Arena *scratch, const UnitKind *kind, const Listing *listing)
{
    for_each (const FolderEntry, entry, listing->entries)
        if (!kind->reads_entry(listing, entry->name) && !equal(entry->name, ".git"))
            skip(search, path_join(scratch, listing->path, entry->name), entry->type == FILE_FOLDER,
                 kind->unread_reason);
}

/* A folder's own name does not outweigh its being a chart or a kustomization. The names above it do. */
static void sort_folder(const Search *search, Arena *scratch, Entry folder, const Listing *listing)
{
    const UnitKind *kind = kind_of_folder(listing);
    /* In a catalog, every release is still installed. */
    if (folder.is_older && !(kind && kind->stands_alone)) {
        skip(search, folder.path, true, "an older release");
        return;
    }
    if (kind && !folder.inherited)
        vec_push(search->arena, search->found->folders,
                 (FoundFolder){kind, copy_text(search->arena, folder.path), folder.own, folder.is_older});
    if (kind && kind->reads_entry && folder.inherited)
        skip(search, folder.path, true, "an install inside samples or docs");
    else if (kind && kind->reads_entry)
        skip_unread_entries(search, scratch, kind, listing);
    else if (folder.own > FOLDER_EXAMPLES)
        skip(search, folder.path, true, SKIPPED_FOLDERS[folder.own]);
    else if (folder.is_history && folder.inherited)
        skip(search, folder.path, true, "it describes earlier releases or plans");
    else
        visit_entries(search, scratch, folder, listing);
}

static void visit_folder(const Search *search, Entry folder)
{
    Arena scratch = {0};
    Listing listing = {search->tree, folder.path, path_name(folder.absolute), {0}};
    const char *error = tree_list(search->tree, &scratch, folder.path, &listing.entries);
    if (error && folder.own > FOLDER_EXAMPLES)
        skip(search, folder.path, true, SKIPPED_FOLDERS[folder.own]);
    else if (error)
        vec_push(search->arena, search->found->errors, format(search->arena, "cannot read %s: %s", folder.path, error));
    else
        sort_folder(search, &scratch, folder, &listing);
    arena_free(&scratch);
}

void search_folder(Arena *arena, const char *folder, const SearchOptions *options, Found *found)
{
    const Workspace *workspace = options->workspace;
    Tracked tracked = {.lock = PTHREAD_MUTEX_INITIALIZER};
    Search search = {.arena = arena, .options = options, .tree = workspace->tree, .found = found, .tracked = &tracked};
    Arena *scratch = &tracked.arena;
    const char *real = tree_real_path(search.tree, scratch, folder);
    search.root = workspace_absolute(scratch, workspace, folder);
    search.real_root = real ? real : search.root;
    /* A folder that the user names is wanted, whatever the files above it say. */
    const IgnoreFile *ignored = NULL;
    if (equal(folder, ".") && !equal(search.root, workspace->root) &&
        !gitignore_covers(scratch, workspace->root, path_join(scratch, search.root, "any.yaml")))
        ignored = gitignore_down_to(scratch, workspace->root, path_folder(scratch, search.root));
    visit_folder(&search, (Entry){.path = folder, .absolute = search.root, .ignored = ignored});
    if (tracked.error)
        vec_push(arena, found->notices,
                 format(arena, "files that .gitignore matches are skipped even if git tracks them: %s", tracked.error));
    arena_free(scratch);
}
