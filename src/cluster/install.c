#include "base/hash.h"
#include "base/path.h"
#include "cluster/loader.h"
#include "kube/names.h"

#include <inttypes.h>

void loader_add_derived(const Loader *loader, const char *path, const DerivedFile *file)
{
    overlay_add(loader->overlay, path, buffer_str(&file->text));
    map_set(loader->arena, loader->derived, KEY(path), file);
}

const char *loader_folder_for(const Loader *loader, const DerivedFile *file)
{
    uint64_t hash = hash_str(loader->derived->count, buffer_str(&file->text));
    return path_join(loader->arena, loader->root, format(loader->arena, ".hooklint-%016" PRIx64, hash));
}

static Snapshot *add_step(const Loader *loader)
{
    Install *install = loader->install;
    install->snapshot = NEW(loader->arena, Snapshot);
    vec_push(loader->arena, install->steps, install->snapshot);
    return install->snapshot;
}

void loader_give_up(const Loader *loader, const char *obstacle, const char *remedy)
{
    *add_step(loader) =
        (Snapshot){.settings = {.namespace = "", .guessed_release_name = ""}, .obstacle = obstacle, .remedy = remedy};
}

/* Returns one that lies outside the repository, or NULL. */
static const char *note_files(const Loader *loader)
{
    Arena *arena = loader->arena;
    const Tree *tree = loader->overlay->below;
    const char *root = tree_real_path(tree, arena, loader->root), *outside = NULL;
    Strings files = unit_files(arena, &loader->overlay->tree, &loader->install->unit);
    for_each_ptr (const char, path, files) {
        const char *real = tree_real_path(tree, arena, path);
        if (real && root && !path_is_within(real, root))
            outside = path;
        if (real || equal(path, STANDARD_INPUT_NAME))
            vec_push(arena, loader->install->files, path);
    }
    return outside;
}

static void load_unit(const Loader *loader)
{
    const char *outside = note_files(loader);
    if (outside && loader->options.lifts_restrictions)
        loader_give_up(loader, format(loader->arena, "it reads %s, which is outside the repository", outside),
                       "move that file into the repository");
    else
        unit_load(add_step(loader), &loader->install->unit, loader->options);
}

void loader_load(const Loader *loader, const UnitKind *kind, const char *path)
{
    Unit *unit = &loader->install->unit;
    unit->kind = kind;
    unit->path = path;
    unit->files = (Strings){0};
    unit->is_required = true; /* nothing is to be guessed from its name */
    if (kind->plan)
        kind->plan(loader->arena, loader->options.workspace, (Candidates){&(Candidate){unit, FOLDER_ORDINARY}, 1, 1});
    load_unit(loader);
    unit->is_required = unit->is_skipped = false;
    unit->varies = VARIES_NOTHING;
}

static void load_deployed(Loader *loader)
{
    Install *install = loader->install;
    const Deployment *deployment = loader->deployment;
    install->unit.namespace = name_fault(loader->arena, deployment->namespace, NAME_LABEL) ? "" : deployment->namespace;
    if (deployment->obstacle)
        loader_give_up(loader, deployment->obstacle, deployment->remedy);
    else
        (deployment->is_chart ? load_chart : load_folder)(loader);
    install->snapshot->settings.tool = deployment->tool;
    install->snapshot->settings.may_lack_pods = false; /* the cluster shows what else is installed */
    vec_push(loader->arena, install->parts, (Part){.manifests = install->snapshot->manifests});
}

void install_load(Install *install, const char *root, RenderOptions options)
{
    Arena *arena = &install->arena;
    Loader loader = {
        install, install->deployment, arena, root, overlay_new(arena, options.workspace->tree), NEW(arena, Map),
        options};
    Workspace workspace = {options.workspace->folder, options.workspace->root, &loader.overlay->tree};
    loader.options.workspace = arena_copy(arena, &workspace, sizeof workspace);
    loader.options.derived = loader.derived;
    loader.options.is_exact = true;
    if (install->deployment) {
        load_deployed(&loader);
        return;
    }
    load_unit(&loader);
    install->parts = unit_parts(arena, &install->unit, install->snapshot, &install->ledger);
}

bool install_is_incomplete(const Install *install)
{
    const Snapshot *snapshot = install->snapshot;
    return snapshot->obstacle || snapshot_failed(snapshot) || snapshot->settings.is_partial;
}

void install_free(Install *install)
{
    for_each_ptr (Snapshot, snapshot, install->steps)
        snapshot_free(snapshot);
    arena_free(&install->arena);
}
