#include "discovery/catalog.h"

#include "syntax/yaml_split.h"

/* Other tools may put entries of their own before those of OLM. */
enum { MOST_ENTRIES_TRIED = 8 };

typedef enum { CONTENT_UNKNOWN, CONTENT_OTHER, CONTENT_CATALOG, CONTENT_TEMPLATE } Content;

static bool is_json(Str text)
{
    text = str_trim(text);
    return str_starts_with(text, "{") && str_starts_with(str_trim(str_slice(text, 1, text.length)), "\"") &&
           !str_find(text, "\n---");
}

/* Only brackets and strings are followed. What is broken is found when the entry is parsed. */
static bool next_json_value(Str text, uint32_t *offset, Range *range)
{
    const char *at = text.data + *offset, *end = text.data + text.length;
    while (at < end && is_space(*at))
        at++;
    range->start = (uint32_t)(at - text.data);
    for (size_t depth = 0; at < end;) {
        char c = *at++;
        if (c == '"') {
            while ((at += strcspn(at, "\"\\\n")) < end && *at == '\\')
                at += 2;
            at++;
        } else if (c == '{' || c == '[') {
            depth++;
        } else if ((c == '}' || c == ']') && depth-- <= 1) {
            break;
        }
    }
    *offset = range->end = (uint32_t)(MIN(at, end) - text.data);
    return range->end > range->start;
}

static bool next_entry(Arena *scratch, Str text, bool in_json, uint32_t *offset, Range *range)
{
    if (in_json)
        return next_json_value(text, offset, range);
    Chunk chunk = {0};
    bool is_found = yaml_next_chunk(scratch, text, offset, false, &chunk);
    *range = chunk.range;
    return is_found;
}

static bool names_catalog_schema(Str text)
{
    return str_find(text, "olm.package") || str_find(text, "olm.channel") || str_find(text, "olm.bundle");
}

static Content content_of_entry(const char *path, Str text)
{
    Arena scratch = {0};
    Source *source = source_from_text(&scratch, path, text);
    Stream stream = stream_parse(&scratch, source, (ParseOptions){.fast_path = true});
    Node root = stream_first_root(&stream, source);
    const char *schema = node_text(node_or(node_get(root, "schema"), node_get(root, "Schema")));
    Content content = CONTENT_UNKNOWN;
    if (is_one_of(schema, "olm.package olm.channel olm.bundle olm.deprecations"))
        content = CONTENT_CATALOG;
    else if (starts_with(schema, "olm.template.") || equal(schema, "olm.semver"))
        content = CONTENT_TEMPLATE;
    else if (!*schema && node_is_set(root))
        content = CONTENT_OTHER;
    else if (stream_first_error(&stream) && names_catalog_schema(text) && !str_find(text, "apiVersion"))
        content = str_find(text, "\nschema:") || str_starts_with(text, "schema:") || str_find(text, "\"schema\"")
                      ? CONTENT_CATALOG
                      : CONTENT_UNKNOWN;
    arena_free(&scratch);
    return content;
}

static Content content_of(Arena *scratch, const Source *source, bool in_json)
{
    Content content = CONTENT_UNKNOWN;
    uint32_t offset = 0;
    Range range;
    for (int i = 0; i < MOST_ENTRIES_TRIED && !content && next_entry(scratch, source->text, in_json, &offset, &range);
         i++)
        content = content_of_entry(source->path, str_slice(source->text, range.start, range.end));
    return content;
}

static void cut_into_entries(Arena *arena, const Tree *tree, Source *source, bool in_json, CatalogFile *file)
{
    bool is_as_on_disk = tree_is_on_disk(tree, source->path) && file_size(source->path) == source->text.length &&
                         !source->encoding && !source->with_stray_bytes.length && !source->ends_lines_with_cr;
    Range range;
    for (uint32_t offset = 0; next_entry(source->arena, source->text, in_json, &offset, &range);) {
        Str text = is_as_on_disk ? (Str){0} : padded_copy(arena, str_slice(source->text, range.start, range.end));
        vec_push(arena, file->entries, (CatalogEntry){range, source_position(source, range.start), text});
    }
}

const CatalogFile *catalog_file_read(Arena *arena, const Tree *tree, Source *source)
{
    Str text = source->text;
    /* Every file passes here, and `contains` is faster than `str_find` on a short word. */
    if (!contains(text.data, "olm.") || (!names_catalog_schema(text) && !str_find(text, "olm.semver")))
        return NULL;
    bool in_json = is_json(text);
    Content content = content_of(source->arena, source, in_json);
    if (content != CONTENT_CATALOG && content != CONTENT_TEMPLATE)
        return NULL;
    CatalogFile *file = NEW(arena, CatalogFile);
    *file = (CatalogFile){.path = copy_text(arena, source->path), .is_template = content == CONTENT_TEMPLATE};
    if (!file->is_template)
        cut_into_entries(arena, tree, source, in_json, file);
    return file;
}
