/* Helm says which template a document came from, and no more. template_lines.h finds the line. */
#include "render/origin.h"

#include "base/path.h"
#include "render/chart_index.h"
#include "render/helm_run.h"

const char *chart_file_of(Rendering *rendering, const char *helm_path)
{
    /* Some releases of Helm leave the chart's name off a path in crds/. */
    const char *path = path_join(rendering->arena, rendering->folder,
                                 starts_with(helm_path, "crds/") ? helm_path : text_after(helm_path, '/'));
    Map *inputs = rendering_index(rendering, "inputs", NULL, sizeof *inputs);
    if (!inputs->count)
        for_each_ptr (const char, input, rendering->inputs)
            map_add(rendering->arena, inputs, KEY(input));
    return map_get(inputs, KEY(path)) ? path : map_get(&rendering->linked, KEY(path));
}

/* For each document. A file of crds/ has one comment for all its documents. */
static Strings find_templates(Rendering *rendering)
{
    enum { COMMENTS_REACH = 4096 };
    Strings templates = {0};
    const char *path = NULL;
    uint32_t start = 0;
    for_each (const Document, document, rendering->stream.documents) {
        Str text =
            str_slice(rendering->traced->text, start, MIN(document->range.end, document->range.start + COMMENTS_REACH));
        for (Str line; str_next_line(&text, &line);)
            if (str_starts_with(line, SOURCE_COMMENT))
                path = chart_file_of(rendering,
                                     str_copy(rendering->arena, str_slice(line, strlen(SOURCE_COMMENT), line.length)));
        vec_push(rendering->arena, templates, path);
        start = document->range.end;
    }
    return templates;
}

static const Strings *templates_of(Rendering *rendering)
{
    Strings *templates = rendering_index(rendering, "templates", NULL, sizeof *templates);
    if (!templates->count)
        *templates = find_templates(rendering);
    return templates;
}

static const char *template_of(Rendering *rendering, Range range)
{
    const Strings *templates = templates_of(rendering);
    size_t index = rendering_document_at(rendering, range.start);
    return index < templates->count ? templates->items[index] : NULL;
}

bool chart_template_wrote(Rendering *rendering, const char *path, const char *kind_name)
{
    Map *wrote = rendering_index(rendering, "kinds of templates", NULL, sizeof *wrote);
    const Strings *templates = templates_of(rendering);
    bool is_new = map_add(rendering->arena, wrote, KEY(""));
    for (size_t i = 0; is_new && i < templates->count; i++) {
        if (!templates->items[i])
            continue;
        map_add(rendering->arena, wrote, KEY(templates->items[i], ""));
        map_add(rendering->arena, wrote,
                KEY(templates->items[i], text_at(rendering->stream.documents.items[i].root, "kind")));
    }
    return map_get(wrote, KEY(path, kind_name)) != NULL;
}

Template *template_in(Rendering *rendering, Source *source)
{
    Template *template = rendering_index(rendering, "template", source, sizeof *template);
    if (!template->lines.count)
        *template =
            template_read(rendering->arena, source->text, rendering->helm->variation && rendering->parse.fast_path);
    return template;
}

static Range part_of_line(const Source *source, const Line *written, size_t start, size_t length)
{
    uint32_t from = (uint32_t)(written->text.data - source->text.data);
    size_t end = start + length <= written->fixed_length ? start + length : written->text.length;
    return (Range){from + (uint32_t)MIN(start, written->fixed_length), from + (uint32_t)end};
}

static Range block_under(const Source *source, const Template *template, const Line *key)
{
    const Line *next = key + 1, *end = template->lines.items + template->lines.count;
    while (next < end && next->indent > key->indent)
        next++;
    return (Range){(uint32_t)(key->text.data - source->text.data),
                   (uint32_t)(next < end ? (size_t)(next->text.data - source->text.data) : source->text.length)};
}

/* The files of the chart that a template names in a string, as for `.Files.Get` and `.Files.Glob`. */
static const Strings *files_loaded_by(Rendering *rendering, Source *template)
{
    Arena *arena = rendering->arena;
    Strings *files = rendering_index(rendering, "loaded files", template, sizeof *files);
    if (files->count)
        return files;
    vec_push(arena, *files, template->path);
    for_each (const Range, literal, chart_reads_of(rendering, template)->literals) {
        const char *text = str_copy(arena, str_slice(template->text, literal->start, literal->end));
        if (!strpbrk(text, "./") || strpbrk(text, " \n"))
            continue;
        for_each_ptr (const char, path, rendering->inputs)
            if (path_is_within(path, rendering->folder) &&
                path_matches(replace_all(arena, text, "**.", "**/*."), path_below(path, rendering->folder)))
                vec_push(arena, *files, path);
    }
    return files;
}

/* The template itself, unless a file that it loads fits the object's kind and name better. */
static Source *source_of(Rendering *rendering, const Document *document, Source *template)
{
    const Strings *files = files_loaded_by(rendering, template);
    if (files->count == 1)
        return template;
    Source **best = rendering_index(rendering, "source of document", document, sizeof *best);
    if (*best)
        return *best;
    const char *kind = format(rendering->arena, "kind: %s", text_at(document->root, "kind")),
               *name = format(rendering->arena, "name: %s", text_at(document->root, "metadata.name"));
    int best_fit = -1;
    for_each_ptr (const char, path, *files) {
        Source *source = rendering_file(rendering, path);
        int fit = str_find(source->text, kind) ? 1 + (str_find_line_end(source->text, name) != NULL) : 0;
        *best = fit > best_fit ? source : *best;
        best_fit = MAX(best_fit, fit);
    }
    return *best;
}

Origin locate_in_chart(Rendering *rendering, const Document *document, Range range)
{
    const char *path = template_of(rendering, range);
    if (!path)
        return (Origin){0};
    Source *source = source_of(rendering, document, rendering_file(rendering, path));
    Str output = rendering->traced->text;
    Template *template = template_in(rendering, source);
    Lines *lines = rendering_index(rendering, "lines", document, sizeof *lines);
    if (!lines->count)
        *lines = lines_read(rendering->arena, str_slice(output, document->range.start, document->range.end));
    size_t wanted = lines_find(lines, output.data + range.start);
    /* What a helper or toYaml wrote has no line here: take the key that it stands under. */
    for (size_t line = wanted; line < lines->count; line = lines->items[line].parent) {
        LineMatch match = template_match(rendering->arena, template, lines, line);
        Str rendered = lines->items[line].text;
        size_t offset = (size_t)(rendered.data - output.data),
               start = line == wanted ? range.start - MIN(range.start, offset) : 0;
        if (!match.line)
            continue;
        Origin origin = origin_at(
            source, part_of_line(source, match.line, start, line == wanted ? range.end - range.start : rendered.length),
            line != wanted || match.is_guess);
        origin.is_above = line != wanted;
        origin.block = origin.is_above ? block_under(source, template, match.line) : origin.range;
        return origin;
    }
    Origin origin = origin_at(source, line_around(source, 0), true);
    origin.is_above = true;
    origin.block = (Range){0, (uint32_t)source->text.length};
    return origin;
}
