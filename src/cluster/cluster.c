#include "cluster/cluster.h"

#include "base/limits.h"
#include "base/parallel.h"
#include "base/path.h"
#include "cluster/dependencies.h"
#include "cluster/flux.h"
#include "cluster/helmfile.h"
#include "files/git.h"
#include "kube/secrets.h"
#include "render/derived.h"

/* An object that deploys something, and is not read yet. */
typedef struct {
    const Object *object;
    const Install *holder;
    bool is_done;
} Pending;

typedef struct {
    Cluster *cluster;
    Arena *arena;
    RenderOptions options;
    Strings remotes;
    Map objects;
    MapOf(const Install) deployed; /* by name, destination and the file that says so */
    Vec(Pending) pending;
    Installs due;
} Opener;

/* ---- Loading ---- */

static void load_due(void *context, size_t index)
{
    const Opener *opener = context;
    install_load(opener->due.items[index], opener->cluster->entry->root, opener->options);
}

/* A bundle knows its sources by their paths, and one chart may be installed many times. */
static void tell_outputs_apart(Opener *opener, const Install *install)
{
    for (size_t i = 0; i < install->steps.count; i++) {
        const Rendering *rendering = install->steps.items[i]->rendering;
        if (rendering && rendering->output)
            rendering->output->path =
                format(opener->arena, "%s (render %zu.%zu)", install->unit.path, opener->cluster->installs.count, i);
    }
}

static void add_objects(Opener *opener, const Install *install)
{
    for_each (const Part, part, install->parts) {
        const Bundle *bundle = bundle_new(opener->arena, part->manifests, install->snapshot->settings);
        for_each_ptr (const Object, object, bundle->written) {
            reader_index(opener->arena, &opener->objects, object);
            flux_index_artifacts(opener->arena, &opener->objects, object);
            if (!deployer_of(object))
                continue;
            /* A finding of another install may show its lines. */
            credentials_hide(opener->arena, object->root);
            vec_push(opener->arena, opener->pending, (Pending){object, install, false});
        }
    }
}

static void load_all_due(Opener *opener)
{
    parallel_for(opener->due.count, load_due, opener);
    for_each_ptr (Install, install, opener->due) {
        vec_push(opener->arena, opener->cluster->installs, install);
        strings_append(opener->arena, &opener->cluster->files, install->files);
        tell_outputs_apart(opener, install);
        add_objects(opener, install);
    }
    opener->due.count = 0;
}

/* ---- Reading deployments ---- */

/* One that deploys itself is how Flux and Argo CD manage themselves. */
static void note_cycle(Opener *opener, const Install *again, const Install *holder)
{
    for (const Install *above = holder ? holder->holder : NULL; above; above = above->holder)
        if (above == again)
            vec_push(opener->arena, opener->cluster->notices,
                     format(opener->arena, "%s and %s deploy each other in a cycle; each is checked once",
                            again->deployment->name, holder->deployment->name));
}

static const char *without_namespace(Arena *arena, const char *name)
{
    return strchr(name, '/') ? format(arena, "%s %s", text_before(arena, name, ' '), text_after(name, '/')) : name;
}

/* A helmfile that cannot be read is named after itself. */
static const char *name_in(Arena *arena, const Deployment *deployment, const EntryPoint *entry)
{
    return entry->helmfiles.count && ends_with(deployment->name, entry->name)
               ? deployment->name
               : format(arena, "%s in %s", deployment->name, entry->name);
}

static void add_install(Opener *opener, const Deployment *deployment, const Install *holder)
{
    static const HelmOptions no_options = {.release_name = ""};
    Arena *arena = opener->arena;
    Cluster *cluster = opener->cluster;
    const char *file = origin_in_written_file(deployment->at.source, node_place(deployment->at)).source->path;
    const char *real = tree_real_path(opener->options.workspace->tree, arena, file);
    Key key = KEY(deployment->name, deployment->destination, real ? real : file);
    int depth = holder ? holder->depth + 1 : 1;
    /* An entry point may not know its namespace until it has deployed itself. */
    const Install *same =
        typed_get(opener->deployed, KEY(without_namespace(arena, deployment->name), key.parts[1], key.parts[2]));
    same = same && same->depth == 1 && depth > 1 ? same : typed_get(opener->deployed, key);
    if (same) {
        note_cycle(opener, same, holder);
    } else if (depth <= LIMIT_DEPLOYMENT_DEPTH && cluster->deployed < LIMIT_DEPLOYMENTS_PER_CLUSTER) {
        Install *install = NEW(arena, Install);
        *install = (Install){.deployment = deployment,
                             .holder = holder,
                             .destination = deployment->destination,
                             .depth = depth,
                             .unit = {.kind = deployment->is_chart ? &CHART_UNIT : &KUSTOMIZATION_UNIT,
                                      .name = name_in(arena, deployment, cluster->entry),
                                      .path = deployment->path ? deployment->path : file,
                                      .helm = &no_options,
                                      .is_configured = true}};
        typed_set(arena, opener->deployed, key, install);
        vec_push(arena, opener->due, install);
        cluster->deployed++;
    } else if (!cluster->errors.count) {
        vec_push(arena, cluster->errors,
                 format(arena,
                        "%s: %s was not opened: it is nested more than %d deep, or its cluster has more than %d "
                        "installs; look for a cycle",
                        file, deployment->name, LIMIT_DEPLOYMENT_DEPTH, LIMIT_DEPLOYMENTS_PER_CLUSTER));
    }
}

static DeploymentReader reader_for(Opener *opener, const char *destination)
{
    return (DeploymentReader){.arena = opener->arena,
                              .workspace = opener->options.workspace,
                              .root = opener->cluster->entry->root,
                              .destination = destination,
                              .charts = opener->options.charts,
                              .objects = &opener->objects,
                              .sources = opener->cluster->entry->sources,
                              .remotes = opener->remotes,
                              .files = &opener->cluster->files};
}

typedef enum { TAKE_COMPLETE, TAKE_FOLDERS, TAKE_ALL } Taking;

static void take_pending(Opener *opener, Taking taking)
{
    for_each (Pending, pending, opener->pending) {
        if (pending->is_done)
            continue;
        DeploymentReader reader = reader_for(opener, pending->holder->destination);
        Deployments deployments = {0};
        deployer_of(pending->object)->read(&reader, pending->object, &deployments);
        bool opens_folder = false;
        for_each_ptr (Deployment, deployment, deployments)
            opens_folder |= !deployment->is_chart && !deployment->obstacle;
        pending->is_done = !reader.has_missed || taking == TAKE_ALL || (taking == TAKE_FOLDERS && opens_folder);
        for (size_t i = 0; pending->is_done && i < deployments.count; i++)
            add_install(opener, deployments.items[i], pending->holder);
    }
}

static void add_entry(Opener *opener, const EntryPoint *entry)
{
    for_each_ptr (Unit, unit, entry->units) {
        Install install = {.destination = "", .unit = *unit};
        vec_push(opener->arena, opener->due, arena_copy(opener->arena, &install, sizeof install));
    }
    DeploymentReader reader = reader_for(opener, "");
    Deployments releases = {0};
    for_each_ptr (const char, path, entry->helmfiles)
        helmfile_read(&reader, path, &releases);
    for_each_ptr (Deployment, release, releases)
        add_install(opener, release, NULL);
}

/* ---- Afterwards ---- */

static Key key_of_file(const Opener *opener, const char *path)
{
    return KEY(workspace_absolute(opener->arena, opener->options.workspace, path));
}

static void mark_superseded(const Opener *opener)
{
    Map deployed = {0};
    for_each_ptr (Install, install, opener->cluster->installs)
        for (size_t i = 0; install->deployment && i < install->files.count; i++)
            map_add(opener->arena, &deployed, key_of_file(opener, install->files.items[i]));
    for_each_ptr (Install, install, opener->cluster->installs) {
        bool is_deployed = !install->deployment && deployed.count;
        for_each (const Part, part, install->parts)
            for_each_ptr (Manifest, manifest, part->manifests)
                is_deployed &=
                    install->snapshot->rendering || map_get(&deployed, key_of_file(opener, manifest->source->path));
        const Rendering *rendering = install->snapshot->rendering;
        install->is_superseded =
            is_deployed &&
            (!rendering || (rendering->main_file && map_get(&deployed, key_of_file(opener, rendering->main_file))));
    }
}

void cluster_open(Cluster *cluster, const EntryPoint *entry, RenderOptions options)
{
    *cluster = (Cluster){.entry = entry};
    Opener opener = {.cluster = cluster, .arena = &cluster->arena, .options = options};
    opener.remotes = git_remotes(opener.arena, workspace_absolute(opener.arena, options.workspace, entry->root));
    add_entry(&opener, entry);
    /* What lacks a source or a ConfigMap waits for as long as other installs may bring it. */
    while (opener.due.count) {
        load_all_due(&opener);
        for (Taking taking = TAKE_COMPLETE; taking <= TAKE_ALL && !opener.due.count; taking++)
            take_pending(&opener, taking);
    }
    mark_superseded(&opener);
    const char *cycle = find_dependency_cycle(opener.arena, cluster->installs);
    if (cycle)
        vec_push(opener.arena, cluster->errors, format(opener.arena, "%s: %s", entry->name, cycle));
}

size_t cluster_bytes(const Cluster *cluster)
{
    size_t bytes = cluster->arena.total;
    for_each_ptr (Install, install, cluster->installs) {
        bytes += install->arena.total;
        for_each_ptr (Snapshot, snapshot, install->steps)
            bytes += snapshot_bytes(snapshot);
    }
    return bytes;
}

void cluster_free(Cluster *cluster)
{
    for_each_ptr (Install, install, cluster->installs)
        install_free(install);
    arena_free(&cluster->arena);
    *cluster = (Cluster){.entry = cluster->entry};
}
