#include "render/chart_index.h"

#include "base/similar.h"
#include "render/helm_run.h"

typedef struct {
    bool is_built;
    Vec(const Definition *) helpers;
    MapOf(const Definition) by_name;
    Map called, keys; /* sets */
} ChartIndex;

Strings chart_templates(Rendering *rendering)
{
    Strings *templates = rendering_index(rendering, "all templates", NULL, sizeof *templates);
    if (templates->count)
        return *templates;
    /* A chart's own helpers replace those of its dependencies, so its files come first. */
    for (int is_own = 1; is_own >= 0; is_own--)
        for_each (const MirrorFile, file, rendering->helm->completion.files)
            if (file->original && is_template(file) && starts_with(file->path, "templates/") == is_own)
                vec_push(rendering->arena, *templates, file->original);
    return *templates;
}

const TemplateReads *chart_reads_of(Rendering *rendering, Source *source)
{
    TemplateReads *reads = rendering_index(rendering, "reads", source, sizeof *reads);
    if (!reads->literals.count)
        *reads = template_reads(rendering->arena, source);
    return reads;
}

static bool ends_before(const void *read, const void *offset)
{
    return ((const Read *)read)->action.end <= *(const uint32_t *)offset;
}

Reads chart_reads_in(Rendering *rendering, Source *source, Range range)
{
    const TemplateReads *all = chart_reads_of(rendering, source);
    size_t first = vec_partition(all->reads, ends_before, &range.start), end = first;
    while (end < all->reads.count && all->reads.items[end].action.start < range.end)
        end++;
    return end > first ? (Reads){all->reads.items + first, end - first} : (Reads){0};
}

static void index_template(Arena *arena, ChartIndex *index, const TemplateReads *template)
{
    for_each (const Definition, definition, template->definitions) {
        if (*definition->name == '$' || typed_get(index->by_name, KEY(definition->name)))
            continue;
        typed_set(arena, index->by_name, KEY(definition->name), definition);
        vec_push(arena, index->helpers, definition);
    }
    for_each (const Read, read, template->reads) {
        if (read->called)
            map_add(arena, &index->called, KEY(read->called));
        for (const char *key = read->key; key && map_add(arena, &index->keys, KEY(key));)
            key = strchr(key, '.') ? str_copy(arena, (Str){key, (size_t)(strrchr(key, '.') - key)}) : NULL;
    }
}

static const ChartIndex *index_of(Rendering *rendering)
{
    ChartIndex *index = rendering_index(rendering, "chart", NULL, sizeof *index);
    Strings templates = index->is_built ? (Strings){0} : chart_templates(rendering);
    for_each_ptr (const char, path, templates)
        index_template(rendering->arena, index, chart_reads_of(rendering, rendering_file(rendering, path)));
    index->is_built = true;
    return index;
}

const Definition *chart_definition(Rendering *rendering, Source *source, const Read *read)
{
    if (!read->called)
        return NULL;
    if (*read->called != '$')
        return typed_get(index_of(rendering)->by_name, KEY(read->called));
    const Definition *last = NULL;
    for_each (const Definition, definition, chart_reads_of(rendering, source)->definitions)
        if (definition->head.end <= read->action.start && equal(definition->name, read->called))
            last = definition;
    return last;
}

bool chart_reads_key(Rendering *rendering, const char *key)
{
    return map_get(&index_of(rendering)->keys, KEY(key)) != NULL;
}

Node chart_helper_meant(Rendering *rendering, const char *name)
{
    const ChartIndex *index = index_of(rendering);
    const Definition *meant = NULL;
    size_t most_shared = 0;
    for_each_ptr (const Definition, helper, index->helpers) {
        if (map_get(&index->called, KEY(helper->name)))
            continue;
        size_t shared = is_typo(name, helper->name) ? SIZE_MAX : shared_ends(name, helper->name);
        meant = shared > most_shared ? helper : meant;
        most_shared = MAX(most_shared, shared);
    }
    /* All the helpers of a chart start with its name. */
    bool is_close = meant && most_shared > strcspn(name, ".") + 3;
    return is_close ? node_at_range(meant->source, meant->head) : (Node){0};
}
