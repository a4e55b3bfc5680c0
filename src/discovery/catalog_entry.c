#include "discovery/catalog_entry.h"

#include "base/base64.h"
#include "base/path.h"
#include "kube/release.h"

/* As long as this, a run of base64 digits is data and not a word. */
enum { SHORTEST_HIDDEN_DATA = 24 };

void catalog_entry_units(Arena *arena, const Unit *holder, const CatalogFile *file, Units *units)
{
    const char *path = copy_text(arena, file->path);
    for_each (const CatalogEntry, entry, file->entries) {
        CatalogEntry *details = arena_copy(arena, entry, sizeof *entry);
        if (entry->text.data)
            details->text = padded_copy(arena, entry->text);
        Unit *unit = NEW(arena, Unit);
        *unit = (Unit){.kind = &CATALOG_ENTRY_UNIT,
                       .name = path,
                       .path = path,
                       .reason = CATALOG_ENTRY_UNIT.reason,
                       .namespace = holder->namespace,
                       .helm = holder->helm,
                       .details = details};
        vec_push(arena, *units, unit);
    }
}

static void add_error(Snapshot *snapshot, Node at, const char *message)
{
    Arena *arena = &snapshot->arena;
    vec_push(
        arena, snapshot->errors,
        format(arena, "%s:%u: %s", at.source->path, source_position(at.source, node_place(at).start).line, message));
}

/* Any object in it may be a Secret. */
static void hide_base64(Source *source)
{
    const char *text = source->text.data;
    for (uint32_t start = 0, end; start < source->text.length; start = end + 1) {
        for (end = start; is_alnum(text[end]) || text[end] == '+' || text[end] == '/' || text[end] == '=';)
            end++;
        bool is_whole_line = (!text[end] || text[end] == '\n' || text[end] == '\r') && start > 1 &&
                             is_space(text[start - 1]) && is_space(text[start - 2]);
        if (end - start >= SHORTEST_HIDDEN_DATA || is_whole_line)
            source_hide(source, (Range){start, end});
    }
}

static void read_object(Snapshot *snapshot, const RenderOptions *options, Node value)
{
    Arena *arena = &snapshot->arena;
    Node data = node_get(value, "data");
    Arena scratch = {0};
    Str bytes;
    if (data.kind == NODE_STRING && base64_decode(&scratch, str_of(data.text), &bytes)) {
        Source *source = source_from_base64(arena, data.source, data.range, bytes);
        Manifest *manifest = manifest_read(arena, source, stream_parse(arena, source, options->parse), true);
        manifest_read_as_olm(arena, manifest);
        vec_push(arena, snapshot->manifests, manifest);
    } else if (node_is_set(node_get(value, "ref"))) {
        snapshot->obstacle = "the catalog refers to objects in other files, which opm no longer reads";
        snapshot->remedy = "render the catalog again with `opm render`";
    } else {
        add_error(snapshot, data, "the data of this olm.bundle.object is not base64");
        snapshot->obstacle = "an object in the catalog cannot be decoded";
        snapshot->remedy = "render the catalog again with `opm render`";
    }
    arena_free(&scratch);
}

/* OpenShift has one catalog for each release, and they are kept in folders such as `v4.16`. */
static int release_in_path(Arena *arena, const char *path)
{
    int last = 0, release;
    Strings names = split(arena, path_folder(arena, path), '/');
    for_each_ptr (const char, name, names)
        if (starts_with(name, "v4.") && parse_count(name + strlen("v4."), &release) &&
            release_parse_openshift(name, &release))
            last = release;
    return last;
}

static void read_bundle(Snapshot *snapshot, const RenderOptions *options, Node root)
{
    snapshot->olm.package = text_at(root, "package");
    snapshot->settings.is_olm_layout = true;
    snapshot->settings.last_release = release_in_path(&snapshot->arena, root.source->path);
    for_each_item (property, node_get(root, "properties"))
        if (node_is(node_get(property, "type"), "olm.bundle.object"))
            read_object(snapshot, options, node_get(property, "value"));
    bool has_content = false;
    for_each_ptr (Manifest, manifest, snapshot->manifests)
        has_content |= manifest->objects.count || manifest->faults.count;
    if (!has_content && !snapshot->obstacle) {
        snapshot->obstacle = "the catalog does not contain the bundle's objects";
        snapshot->remedy = "lint the bundle's own folder, or the output of `opm render` for its image";
    }
    if (snapshot->obstacle)
        snapshot->manifests.count = 0;
}

/* An entry is no object, so only its syntax can be at fault. */
static void read_broken_entry(Snapshot *snapshot, Source *source, Stream stream)
{
    hide_base64(source);
    vec_push(&snapshot->arena, snapshot->manifests, manifest_read(&snapshot->arena, source, stream, true));
    snapshot->obstacle =
        format(&snapshot->arena, "the entry at line %u cannot be parsed", source_position(source, 0).line);
    snapshot->remedy = "fix the finding in it";
}

static void load(Snapshot *snapshot, const Unit *unit, const RenderOptions *options)
{
    Arena *arena = &snapshot->arena;
    const CatalogEntry *entry = unit->details;
    Str bytes = entry->text.data ? padded_copy(arena, entry->text) : (Str){0};
    const char *error = bytes.data ? NULL
                                   : file_read_part(arena, unit->path, entry->range.start,
                                                    entry->range.end - entry->range.start, &bytes);
    if (error) {
        vec_push(arena, snapshot->errors, format(arena, "cannot read %s: %s", unit->path, error));
        return;
    }
    Source *source = source_decode(arena, unit->path, bytes);
    source_start_at(source, entry->start);
    Stream stream = stream_parse(arena, source, (ParseOptions){0});
    Node root = snapshot->olm.catalog_entry = stream_first_root(&stream, source);
    if (stream_first_error(&stream))
        read_broken_entry(snapshot, source, stream);
    else if (node_is(node_get(root, "schema"), "olm.bundle"))
        read_bundle(snapshot, options, root);
    else if (node_is_set(root) && !*text_at(root, "schema"))
        add_error(snapshot, root, "this entry of a file-based catalog has no `schema`, so it was not checked");
}

static Parts split_entry(Arena *arena, const Unit *unit, Snapshot *snapshot, Ledger *ledger)
{
    (void)arena;
    (void)ledger;
    Parts parts = {0};
    const char *name = text_at(snapshot->olm.catalog_entry, "name");
    if (snapshot->manifests.count || snapshot->obstacle)
        vec_push(&snapshot->arena, parts,
                 (Part){.name = *name ? format(&snapshot->arena, "%s (%.253s)", unit->path, name) : NULL,
                        .manifests = snapshot->manifests});
    return parts;
}

const UnitKind CATALOG_ENTRY_UNIT = {
    .name = "catalog",
    .reason = "a file-based catalog",
    .stands_alone = true,
    .load = load,
    .split = split_entry,
};
