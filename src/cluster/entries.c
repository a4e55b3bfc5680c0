#include "cluster/entries.h"

#include "base/parallel.h"
#include "base/path.h"
#include "cluster/deployment.h"
#include "cluster/helmfile.h"
#include "discovery/kustomize_roles.h"
#include "files/names.h"

/* Larger files are rendered installs and CRDs, which would be read twice for nothing. */
enum { LARGEST_PROBED_BYTES = 128 << 10 };

typedef struct {
    const char *path;
    bool deploys, has_sources;
} Probe;

typedef struct {
    Arena *arena;
    const Workspace *workspace;
    const Group *group;
    MapOf(Probe) by_path;
    Vec(Probe *) probes;
    Map *sources;
    EntryPoints entries;
} Finder;

static const char *absolute(const Finder *finder, const char *path)
{
    return workspace_absolute(finder->arena, finder->workspace, path);
}

/* Without git, it is the working directory, or the folder that was named if that lies outside it. */
static const char *root_around(const Finder *finder, const char *path)
{
    const char *here = finder->workspace->folder, *root = repository_around(finder->arena, absolute(finder, path)),
               *named = finder->group->path;
    if (!root && !path_is_within(absolute(finder, path), here))
        return tree_type(finder->workspace->tree, named) == FILE_FOLDER ? named : path_folder(finder->arena, path);
    root = root ? root : here;
    return *path == '/' ? root : path_relative(finder->arena, root, here);
}

static EntryPoint *add_entry(Finder *finder, const char *name, const char *path)
{
    EntryPoint *entry = NEW(finder->arena, EntryPoint);
    *entry = (EntryPoint){.name = name, .root = root_around(finder, path), .sources = finder->sources};
    vec_push(finder->arena, finder->entries, entry);
    return entry;
}

const char *unit_main_file(Arena *arena, const Unit *unit)
{
    const Kustomization *kustomization = kustomization_of_unit(unit);
    if (kustomization)
        return kustomization->file;
    return is_archive_name(unit->path) ? unit->path : path_join(arena, unit->path, "Chart.yaml");
}

static bool may_be_entry(const Unit *unit)
{
    return !unit->is_skipped && !unit->kind->stands_alone;
}

static void add_configured(Finder *finder)
{
    MapOf(EntryPoint) by_name = {0};
    for_each_ptr (Unit, unit, finder->group->units) {
        if (!unit->cluster || !may_be_entry(unit))
            continue;
        EntryPoint *entry = typed_get(by_name, KEY(unit->cluster));
        entry = entry ? entry : add_entry(finder, unit->cluster, unit->path);
        typed_set(finder->arena, by_name, KEY(unit->cluster), entry);
        entry->is_configured = true;
        vec_push(finder->arena, entry->units, unit);
    }
}

/* ---- What holds a deployer's objects ---- */

static void probe_file(void *context, size_t index)
{
    const Finder *finder = context;
    Probe *probe = finder->probes.items[index];
    if (file_size(probe->path) > LARGEST_PROBED_BYTES)
        return;
    Arena scratch = {0};
    Str text = tree_source(finder->workspace->tree, &scratch, probe->path)->text;
    bool is_of_deployer = contains(text.data, "fluxcd.") || contains(text.data, "argoproj.io/");
    probe->deploys = is_of_deployer && may_hold_deployers(text);
    probe->has_sources = is_of_deployer && contains(text.data, "source.toolkit.fluxcd.io/");
    arena_free(&scratch);
}

static void add_probes(Finder *finder, const Unit *unit, Strings files)
{
    for_each_ptr (const char, path, files) {
        if ((unit->kind->detect && !is_manifest_name(path)) ||
            (unit->kind->reads_entry && !contains(path, "templates/")))
            continue;
        Probe *probe = typed_ensure(finder->arena, finder->by_path, KEY(path));
        if (!probe->path)
            vec_push(finder->arena, finder->probes, probe);
        probe->path = path;
    }
}

static void probe_all(Finder *finder)
{
    for_each_ptr (Unit, unit, finder->group->units) {
        if (!may_be_entry(unit))
            continue;
        add_probes(finder, unit, unit->named_files);
        add_probes(finder, unit, unit->files);
    }
    parallel_for(finder->probes.count, probe_file, finder);
}

static const Manifest *read_manifest(Arena *arena, const Tree *tree, const char *path)
{
    Source *source = tree_source(tree, arena, path);
    return manifest_read(arena, source, stream_parse(arena, source, (ParseOptions){.fast_path = true}), false);
}

/* Where no Kustomization of the repository ties a release to its source, the name has to do. */
static void index_sources(const Finder *finder)
{
    for_each_ptr (Probe, probe, finder->probes) {
        const Manifest *manifest =
            probe->has_sources ? read_manifest(finder->arena, finder->workspace->tree, probe->path) : NULL;
        for (size_t i = 0; manifest && i < manifest->objects.count; i++)
            if (equal(manifest->objects.items[i]->group, "source.toolkit.fluxcd.io"))
                reader_index(finder->arena, finder->sources, manifest->objects.items[i]);
    }
}

static Strings deploying_among(const Finder *finder, Strings files)
{
    Strings deploying = {0};
    for_each_ptr (const char, path, files) {
        const Probe *probe = typed_get(finder->by_path, KEY(path));
        if (probe && probe->deploys)
            vec_push(finder->arena, deploying, path);
    }
    return deploying;
}

static void add_unit(Finder *finder, Unit *unit, Strings deploying)
{
    if (!deploying.count)
        return;
    EntryPoint *entry = add_entry(finder, unit->name, deploying.items[0]);
    vec_push(finder->arena, entry->units, unit);
    if (unit->kind->detect)
        vec_push(finder->arena, entry->key_files, unit_main_file(finder->arena, unit));
    else
        entry->key_files = deploying;
}

/* Files that the user names or configures are one entry. Those that were found are one for each folder. */
static void add_loose_files(Finder *finder, Unit *unit)
{
    Arena *arena = finder->arena;
    Strings deploying = deploying_among(finder, unit->files);
    if (unit->named_files.count || unit->is_configured) {
        strings_append(arena, &deploying, deploying_among(finder, unit->named_files));
        add_unit(finder, unit, deploying);
        return;
    }
    MapOf(Unit) by_folder = {0};
    Units folders = {0};
    for_each_ptr (const char, path, deploying) {
        const char *folder = path_folder(arena, path);
        Unit *part = typed_ensure(arena, by_folder, KEY(folder));
        if (part->kind)
            continue;
        *part = *unit;
        part->name = part->path = folder;
        part->files = (Strings){0};
        vec_push(arena, folders, part);
    }
    for (size_t i = 0; folders.count && i < unit->files.count; i++) {
        Unit *part = typed_get(by_folder, KEY(path_folder(arena, unit->files.items[i])));
        if (part)
            vec_push(arena, part->files, unit->files.items[i]);
    }
    for_each_ptr (Unit, part, folders)
        add_unit(finder, part, deploying_among(finder, part->files));
}

/* helmfile takes all files of a helmfile.d together. */
static void add_helmfiles(Finder *finder)
{
    Arena *arena = finder->arena;
    MapOf(EntryPoint) by_name = {0};
    for_each_ptr (const char, path, finder->group->helmfiles) {
        Arena scratch = {0};
        bool is_helmfile = looks_like_helmfile(tree_source(finder->workspace->tree, &scratch, path)->text);
        arena_free(&scratch);
        if (!is_helmfile)
            continue;
        const char *folder = path_folder(arena, path), *name = equal(path_name(folder), "helmfile.d") ? folder : path;
        EntryPoint *entry = typed_get(by_name, KEY(name));
        entry = entry ? entry : add_entry(finder, name, path);
        typed_set(arena, by_name, KEY(name), entry);
        vec_push(arena, entry->helmfiles, path);
        vec_push(arena, entry->key_files, path);
    }
}

/* ---- Which of them others deploy ---- */

/* A copy of one repository may lie inside another. */
static void try_named_folder_as_root(const Finder *finder, EntryPoint *entry, const char *written)
{
    const Tree *tree = finder->workspace->tree;
    if (tree_type(tree, path_join(finder->arena, entry->root, written)) == FILE_MISSING &&
        tree_type(tree, path_join(finder->arena, finder->group->path, written)) == FILE_FOLDER && !entry->has_folder)
        entry->root = finder->group->path;
    entry->has_folder |= tree_type(tree, path_join(finder->arena, entry->root, written)) == FILE_FOLDER;
}

static void note_deployed_folders(const Finder *finder, EntryPoint *entry, const char *path, Map *deployers)
{
    Arena scratch = {0};
    const Manifest *manifest = read_manifest(&scratch, finder->workspace->tree, path);
    for_each_ptr (Object, object, manifest->objects) {
        Strings fields = deployer_of(object) ? split(&scratch, deployer_of(object)->folder_fields, ' ') : (Strings){0};
        Nodes folders = {0};
        for_each_ptr (const char, field, fields)
            node_collect(&scratch, object->root, field, &folders);
        for_each (const Node, folder, folders) {
            const char *written = text_before(&scratch, node_text(*folder) + strspn(node_text(*folder), "/"), '*');
            try_named_folder_as_root(finder, entry, written);
            EntryPoints *list =
                map_ensure(finder->arena, deployers, KEY(absolute(finder, path_join(&scratch, entry->root, written))),
                           sizeof *list);
            if (!list->count || vec_last(*list) != entry)
                vec_push(finder->arena, *list, entry);
        }
    }
    arena_free(&scratch);
}

static bool seems_deployed(const Finder *finder, const EntryPoint *entry, const Map *deployers)
{
    for (const char *path = absolute(finder, entry->units.items[0]->path); !equal(path, "/");
         path = path_folder(finder->arena, path)) {
        const EntryPoints *list = map_get(deployers, KEY(path));
        if (list && (list->count > 1 || list->items[0] != entry))
            return true;
    }
    return false;
}

static void mark_deployed(const Finder *finder)
{
    Map deployers = {0};
    for_each_ptr (EntryPoint, entry, finder->entries) {
        for_each_ptr (Unit, unit, entry->units) {
            Strings deploying = deploying_among(finder, unit->files);
            for_each_ptr (const char, path, deploying)
                note_deployed_folders(finder, entry, path, &deployers);
        }
    }
    for_each_ptr (EntryPoint, entry, finder->entries)
        entry->seems_deployed = !entry->is_configured && seems_deployed(finder, entry, &deployers);
}

EntryPoints entries_find(Arena *arena, const Workspace *workspace, const Group *group)
{
    Finder finder = {.arena = arena, .workspace = workspace, .group = group, .sources = NEW(arena, Map)};
    add_configured(&finder);
    probe_all(&finder);
    for_each_ptr (Unit, unit, group->units) {
        if (unit->cluster || !may_be_entry(unit))
            continue;
        if (unit->kind->detect)
            add_unit(&finder, unit, deploying_among(&finder, unit->files));
        else
            add_loose_files(&finder, unit);
    }
    if (finder.entries.count) {
        index_sources(&finder);
        mark_deployed(&finder);
    }
    add_helmfiles(&finder);
    return finder.entries;
}

bool unit_holds_deployers(const Unit *unit, const Snapshot *snapshot, Parts parts)
{
    if (unit->is_variant || unit->kind->stands_alone || snapshot->settings.examples_only)
        return false;
    for_each (const Part, part, parts)
        for_each_ptr (Manifest, manifest, part->manifests)
            for_each_ptr (Object, object, manifest->objects)
                if (deployer_of(object))
                    return true;
    return false;
}

EntryPoint *entry_of_unit(Arena *arena, const Workspace *workspace, const Group *group, const Unit *unit)
{
    Finder finder = {.arena = arena, .workspace = workspace, .group = group, .sources = NEW(arena, Map)};
    EntryPoint *entry = add_entry(&finder, unit->name, unit->path);
    vec_push(arena, entry->units, (Unit *)unit);
    entry->is_late = true;
    if (unit->kind->detect)
        vec_push(arena, entry->key_files, unit_main_file(arena, unit));
    return entry;
}
