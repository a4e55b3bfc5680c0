#include "run/load.h"

#include "base/file.h"
#include "base/parallel.h"

#include "render/render.h"
#include "syntax/markdown.h"

typedef struct {
    const RunOptions *options;
    Strings paths;
    size_t expected_count; /* the first so many must parse */
    Arena *arenas;
    Manifest **manifests;
    const char **errors;
} Reading;

static void read_file(void *context, size_t index)
{
    const Reading *reading = context;
    Arena *arena = &reading->arenas[index];
    const char *path = reading->paths.items[index];
    const Str *known = map_get(&reading->options->contents, KEY(path));
    Str bytes;
    if (!known && (reading->errors[index] = file_read(arena, path, &bytes))) {
        reading->errors[index] = format(arena, "cannot read %s: %s", path, reading->errors[index]);
        return;
    }
    Source *source = known ? source_from_text(arena, path, *known) : source_decode(arena, path, bytes);
    bool expected = index < reading->expected_count, is_markdown = is_markdown_name(path);
    if ((!expected || is_markdown) && !may_hold_manifests(source->text)) {
        arena_free(arena);
        return;
    }
    Stream stream = is_markdown ? markdown_parse_fences(arena, source)
                                : stream_parse(arena, source, (ParseOptions){reading->options->fast_path});
    reading->manifests[index] = manifest_read(arena, source, stream, expected);
    reading->manifests[index]->is_markdown = is_markdown;
}

static void read_files(Loaded *loaded, const RunOptions *options, Strings expected, Strings others)
{
    Arena *arena = &loaded->arena;
    Reading reading = {
        .options = options, .paths = {expected.items, expected.count, 0}, .expected_count = expected.count};
    for_each_ptr (const char, path, others)
        vec_push(arena, reading.paths, path);
    size_t count = loaded->file_count = reading.paths.count;
    reading.arenas = loaded->file_arenas = NEW_ARRAY(arena, Arena, count);
    reading.manifests = NEW_ARRAY(arena, Manifest *, count);
    reading.errors = NEW_ARRAY(arena, const char *, count);
    parallel_for(count, read_file, &reading);
    for (size_t i = 0; i < count; i++) {
        Manifest *manifest = reading.manifests[i];
        if (reading.errors[i])
            vec_push(arena, loaded->errors, reading.errors[i]);
        if (manifest && manifest->is_template && i >= expected.count)
            vec_push(arena, loaded->templates, manifest->source->path);
        if (manifest)
            vec_push(arena, loaded->manifests, manifest);
        loaded->named_count += manifest && i < expected.count;
    }
    /* What a file that could not be read would have defined is unknown, not missing. */
    if (loaded->errors.count && loaded->manifests.count)
        loaded->manifests.items[0]->unread_kinds = ~(KindSet)0;
}

static void load_olm(Loaded *loaded, const Unit *unit, const RunOptions *options)
{
    Arena *arena = &loaded->arena;
    Strings files = {0};
    const char *annotations, *error = search_olm_manifests(arena, unit->path, &files, &annotations);
    if (error)
        vec_push(arena, loaded->errors, format(arena, "cannot read the manifests of %s: %s", unit->path, error));
    read_files(loaded, options, files, (Strings){0});
    Node declared = node_get(tree_first_root(&DISK, arena, annotations), "annotations");
    loaded->settings.is_olm_layout =
        !starts_with(node_text(node_get(declared, "operators.operatorframework.io.bundle.mediatype.v1")), "plain");
    loaded->settings.openshift_versions = node_get(declared, "com.redhat.openshift.versions");
}

static void load_rendered(Loaded *loaded, const Unit *unit, const RunOptions *options)
{
    Arena *arena = &loaded->arena;
    BundleSettings *settings = &loaded->settings;
    RenderOptions render = {options->workspace, options->cache_folder, options->render_time_limit,
                            settings->release,  settings->namespace,   {options->fast_path}};
    Rendered rendered =
        unit->kind == UNIT_CHART
            ? render_chart(arena, &(Chart){unit->path, unit->found_files, unit->helm, unit->values_guessed}, &render)
            : render_kustomization(arena, unit->kustomization, &render);
    Rendering *rendering = loaded->rendering = rendered.rendering;
    settings->namespace_guessed = !*settings->namespace && *rendered.namespace;
    settings->namespace = rendered.namespace;
    settings->guessed_release_name = rendered.guessed_name;
    if (rendering->output)
        vec_push(arena, loaded->manifests, manifest_read(arena, rendering->output, rendering->stream, true));
    for_each_ptr (const char, path, rendering->broken_files) {
        Manifest *manifest =
            manifest_read(arena, rendering_file(rendering, path), *rendering_parsed_file(rendering, path), true);
        manifest->objects.count = 0; /* only its faults count: its objects are no bundle */
        vec_push(arena, loaded->manifests, manifest);
    }
}

void load_unit(Loaded *loaded, const Unit *unit, const RunOptions *options, int release)
{
    *loaded = (Loaded){.settings = {
                           .release = release,

                           .namespace = *unit->namespace ? unit->namespace : options->config.namespace,
                           .guessed_release_name = "",
                           .examples_only = unit->kind == UNIT_EXAMPLES,
                           .is_named = !unit->found_files.count,
                           .provided = options->config.provided,
                       }};
    if (unit->kind == UNIT_OLM)
        load_olm(loaded, unit, options);
    else if (unit->kind == UNIT_CHART || unit->kind == UNIT_KUSTOMIZATION)
        load_rendered(loaded, unit, options);
    else
        read_files(loaded, options, unit->named_files, unit->found_files);
    /* Only now: a chart issues certificates that are valid from the moment of its render. */
    loaded->settings.now = options->now ? options->now : time(NULL);
}

void loaded_free(Loaded *loaded)
{
    for (size_t i = 0; i < loaded->file_count; i++)
        arena_free(&loaded->file_arenas[i]);
    arena_free(&loaded->arena);
}
