/* What `helm dependency build` would put into charts/, as far as the disk has it. */
#include "render/completion.h"

#include "base/path.h"
#include "files/names.h"
#include "render/version_range.h"

enum { DEEPEST_DEPENDENCY = 4, MOST_DEPENDENCIES = 256 };

typedef struct {
    const char *name, *version;
    const char *inside; /* where it belongs, from the top chart */
    const char *folder; /* NULL if it is not on the disk */
} Dependency;

typedef Vec(Dependency) Dependencies;

static Node fields_of_chart(Arena *arena, const Tree *tree, const char *folder)
{
    return tree_first_root(tree, arena, path_join(arena, folder, "Chart.yaml"));
}

/* Helm goes by the name inside a chart. For an archive, the file's name has to tell. */
static bool is_vendored(Arena *arena, const Tree *tree, const char *folder, const char *name)
{
    const char *charts = path_join(arena, folder, "charts");
    FolderEntries entries = {0};
    tree_list(tree, arena, charts, &entries);
    for_each (const FolderEntry, entry, entries) {
        const char *path = path_join(arena, charts, entry->name);
        if (is_archive_name(path) ? starts_with(entry->name, name)
                                  : node_is(node_get(fields_of_chart(arena, tree, path), "name"), name))
            return true;
    }
    return false;
}

/* The folder that `file://` names, or a neighbour with that name and a version in the range. */
static const char *folder_of(Arena *arena, const Tree *tree, const char *user, Node listed)
{
    const char *repository = text_at(listed, "repository"), *name = text_at(listed, "name");
    bool is_file = starts_with(repository, "file://");
    const char *folder =
        path_join(arena, user, is_file ? repository + strlen("file://") : format(arena, "../%s", name));
    Node fields = fields_of_chart(arena, tree, folder);
    bool fits = node_is(node_get(fields, "name"), name) &&
                (is_file || version_is_in_range(text_at(fields, "version"), text_at(listed, "version")));
    return fits && !equal(folder, user) ? folder : NULL;
}

static void find_lacking(Arena *arena, const Tree *tree, Dependency user, int depth, Dependencies *lacking)
{
    Node listed = node_get(fields_of_chart(arena, tree, user.folder), "dependencies");
    if (!listed.count)
        listed =
            node_get(tree_first_root(tree, arena, path_join(arena, user.folder, "requirements.yaml")), "dependencies");
    Map seen = {0};
    for_each_item (entry, listed) {
        const char *name = text_at(entry, "name");
        bool is_name = *name && *name != '.' && !strpbrk(name, "/\"\\\n");
        if (!is_name || lacking->count == MOST_DEPENDENCIES || !map_add(arena, &seen, KEY(name)) ||
            is_vendored(arena, tree, user.folder, name))
            continue;
        Dependency dependency = {name, text_at(entry, "version"), format(arena, "%scharts/%s/", user.inside, name),
                                 depth < DEEPEST_DEPENDENCY ? folder_of(arena, tree, user.folder, entry) : NULL};
        vec_push(arena, *lacking, dependency);
        if (dependency.folder)
            find_lacking(arena, tree, dependency, depth + 1, lacking);
    }
}

static Dependencies lacking_dependencies(Arena *arena, const Tree *tree, const char *folder)
{
    Dependencies lacking = {0};
    find_lacking(arena, tree, (Dependency){.inside = "", .folder = folder}, 0, &lacking);
    return lacking;
}

Strings chart_dependency_files(Arena *arena, const Tree *tree, const char *folder)
{
    Strings files = {0};
    Dependencies lacking = lacking_dependencies(arena, tree, folder);
    for_each (const Dependency, dependency, lacking)
        if (dependency->folder)
            strings_append(arena, &files, chart_files(arena, tree, dependency->folder));
    return files;
}

/* The lowest version that a range such as `~1.2.x` names. Helm applies an alias only to a chart in the range. */
static const char *version_in(Arena *arena, const char *range)
{
    long numbers[3] = {0};
    char *at = (char *)range + strcspn(range, "0123456789");
    for (size_t i = 0; i < COUNT_OF(numbers) && is_digit(*at); i++) {
        numbers[i] = strtol(at, &at, 10);
        at += *at == '.';
    }
    return format(arena, "%ld.%ld.%ld", numbers[0], numbers[1], numbers[2]);
}

static void drop(Completion *completion, const Dependency *dependency)
{
    Arena *arena = completion->rendering->arena;
    completion_add(completion, format(arena, "%sChart.yaml", dependency->inside),
                   format(arena, "apiVersion: v2\nname: \"%s\"\nversion: %s\n", dependency->name,
                          version_in(arena, dependency->version)));
    completion_add(completion, format(arena, "%s" STAND_IN_TEMPLATE, dependency->inside), "# absent\n");
    vec_push(arena, completion->dropped, dependency->name);
}

static void link_folder(Completion *completion, const Dependency *dependency)
{
    Rendering *rendering = completion->rendering;
    Arena *arena = rendering->arena;
    Strings files = chart_files(arena, rendering->tree, dependency->folder);
    for_each_ptr (const char, path, files) {
        const char *inside = format(arena, "%s%s", dependency->inside, path_below(path, dependency->folder));
        vec_push(arena, completion->files, (MirrorFile){inside, path, NULL});
        vec_push(arena, rendering->inputs, path);
        map_set(arena, &rendering->linked, KEY(path_join(arena, rendering->folder, inside)), path);
    }
    completion->has_links = true;
}

void complete_dependencies(Completion *completion)
{
    Rendering *rendering = completion->rendering;
    Dependencies lacking = lacking_dependencies(rendering->arena, rendering->tree, rendering->folder);
    for_each (const Dependency, dependency, lacking)
        (dependency->folder ? link_folder : drop)(completion, dependency);
}
