#include "discovery/snapshot.h"

#include "base/parallel.h"
#include "files/names.h"
#include "syntax/markdown.h"

typedef struct {
    const RenderOptions *options;
    Strings paths;
    size_t named_count;
    Arena *arenas;
    Manifest **manifests;
    const char **errors;
    const CatalogFile **catalogs; /* NULL if none are sought */
} Reading;

/* Of a catalog, only the list of its entries is kept. */
static bool take_catalog(const Reading *reading, size_t index, Source *source)
{
    Arena kept = {0};
    reading->catalogs[index] = catalog_file_read(&kept, reading->options->workspace->tree, source);
    if (!reading->catalogs[index])
        return false;
    arena_free(&reading->arenas[index]);
    reading->arenas[index] = kept;
    return true;
}

static void read_file(void *context, size_t index)
{
    const Reading *reading = context;
    Arena *arena = &reading->arenas[index];
    const char *path = reading->paths.items[index];
    Str bytes;
    const char *error = tree_read(reading->options->workspace->tree, arena, path, &bytes);
    if (error) {
        reading->errors[index] = format(arena, "cannot read %s: %s", path, error);
        return;
    }
    Source *source = source_decode(arena, path, bytes);
    bool is_named = index < reading->named_count, is_markdown = is_markdown_name(path);
    if (reading->catalogs && !is_markdown && take_catalog(reading, index, source))
        return;
    if ((!is_named || is_markdown) && !may_hold_manifests(source->text)) {
        arena_free(arena);
        return;
    }
    Stream stream =
        is_markdown ? markdown_parse_fences(arena, source) : stream_parse(arena, source, reading->options->parse);
    reading->manifests[index] = manifest_read(arena, source, stream, is_named);
    reading->manifests[index]->is_markdown = is_markdown;
}

void snapshot_read_files(Snapshot *snapshot, const RenderOptions *options, Strings named, Strings found)
{
    Arena *arena = &snapshot->arena;
    Reading reading = {.options = options, .named_count = named.count};
    strings_append(arena, &reading.paths, named);
    strings_append(arena, &reading.paths, found);
    size_t count = snapshot->file_arenas.count = reading.paths.count;
    reading.arenas = snapshot->file_arenas.items = NEW_ARRAY(arena, Arena, count);
    reading.manifests = NEW_ARRAY(arena, Manifest *, count);
    reading.errors = NEW_ARRAY(arena, const char *, count);
    reading.catalogs = snapshot->finds_catalogs ? NEW_ARRAY(arena, const CatalogFile *, count) : NULL;
    parallel_for(count, read_file, &reading);
    for (size_t i = 0; i < count; i++) {
        if (reading.errors[i])
            vec_push(arena, snapshot->errors, reading.errors[i]);
        if (reading.catalogs && reading.catalogs[i])
            vec_push(arena, snapshot->catalogs, reading.catalogs[i]);
        if (reading.manifests[i])
            vec_push(arena, snapshot->manifests, reading.manifests[i]);
        snapshot->named_count += reading.manifests[i] && i < named.count;
    }
    snapshot->settings.has_unread_file = snapshot->errors.count > 0;
}

void snapshot_take_render(Snapshot *snapshot, Rendered rendered)
{
    Arena *arena = &snapshot->arena;
    BundleSettings *settings = &snapshot->settings;
    Rendering *rendering = snapshot->rendering = rendered.rendering;
    settings->namespace_guessed = !*settings->namespace && *rendered.namespace;
    settings->namespace = rendered.namespace;
    settings->guessed_release_name = rendered.guessed_name;
    settings->is_partial |= rendering->lacks_parts;
    if (rendering->output)
        vec_push(arena, snapshot->manifests, manifest_read(arena, rendering->output, rendering->stream, true));
    for_each_ptr (const char, path, rendering->broken_files) {
        Manifest *manifest =
            manifest_read(arena, rendering_file(rendering, path), *rendering_parsed_file(rendering, path), true);
        manifest->objects.count = 0; /* only its faults count: its objects are no bundle */
        vec_push(arena, snapshot->manifests, manifest);
    }
}

bool snapshot_failed(const Snapshot *snapshot)
{
    return snapshot->rendering && (!snapshot->rendering->output || snapshot->rendering->did_fail);
}

size_t snapshot_bytes(const Snapshot *snapshot)
{
    size_t bytes = snapshot->arena.total;
    for_each (const Arena, arena, snapshot->file_arenas)
        bytes += arena->total;
    return bytes;
}

void snapshot_free(Snapshot *snapshot)
{
    for_each (Arena, arena, snapshot->file_arenas)
        arena_free(arena);
    arena_free(&snapshot->arena);
}
