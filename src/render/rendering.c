#include "render/rendering.h"

#include "kube/manifest.h"
#include "kube/secrets.h"

typedef struct {
    Source *source;
    Stream stream;
    bool is_parsed;
} InputFile;

static InputFile *input_file(Rendering *rendering, const char *path)
{
    InputFile *file = map_ensure(rendering->arena, &rendering->files, KEY(path), sizeof *file);
    if (!file->source) {
        file->source = tree_source(rendering->tree, rendering->arena, path);
        file->source->derived = rendering->derived ? map_get(rendering->derived, KEY(path)) : NULL;
    }
    return file;
}

Source *rendering_file(Rendering *rendering, const char *path)
{
    return input_file(rendering, path)->source;
}

const Stream *rendering_parsed_file(Rendering *rendering, const char *path)
{
    InputFile *file = input_file(rendering, path);
    if (!file->is_parsed) {
        file->stream = stream_parse(rendering->arena, file->source, (ParseOptions){.fast_path = true});
        manifest_read(rendering->arena, file->source, file->stream, true); /* hides its Secrets */
        for_each (const Document, document, file->stream.documents)
            credentials_hide(rendering->arena, document->root);
    }
    file->is_parsed = true;
    return &file->stream;
}

Node rendering_file_root(Rendering *rendering, const char *path)
{
    return stream_first_root(rendering_parsed_file(rendering, path), rendering_file(rendering, path));
}

const char *rendering_shorten_paths(Rendering *rendering, const char *text)
{
    const char *folder = tree_real_path(rendering->tree, rendering->arena, ".");
    return folder ? replace_all(rendering->arena, text, format(rendering->arena, "%s/", folder), "") : text;
}

void *rendering_index(Rendering *rendering, const char *name, const void *subject, size_t size)
{
    char address[32];
    snprintf(address, sizeof address, "%p", subject);
    void *index = map_get(&rendering->indexes, KEY(name, address));
    return index ? index
                 : map_ensure(rendering->arena, &rendering->indexes, KEY(name, copy_text(rendering->arena, address)),
                              size);
}

Range line_around(const Source *source, uint32_t offset)
{
    enum { REACH = 1024 }; /* far more than an excerpt shows */
    const char *text = source->text.data;
    uint32_t middle = (uint32_t)MIN(offset, source->text.length);
    Range line = {middle, middle};
    while (line.start && text[line.start - 1] != '\n' && middle - line.start < REACH)
        line.start--;
    while (!strchr("\r\n", text[line.end]) && line.end - middle < REACH)
        line.end++;
    while (line.start < line.end && text[line.start] == ' ')
        line.start++;
    return line;
}

Origin origin_at(Source *source, Range range, bool is_guess)
{
    return (Origin){.source = source, .range = range, .line = line_around(source, range.start), .is_guess = is_guess};
}

static const Stream *traced_stream(Rendering *rendering)
{
    if (rendering->traced == rendering->output)
        return &rendering->stream;
    Stream *stream = rendering_index(rendering, "traced stream", NULL, sizeof *stream);
    if (!stream->documents.count)
        *stream = stream_parse(rendering->arena, rendering->traced, rendering->parse);
    return stream;
}

static bool starts_by(const void *document, const void *offset)
{
    return ((const Document *)document)->range.start <= *(const uint32_t *)offset;
}

size_t rendering_document_at(const Rendering *rendering, uint32_t offset)
{
    size_t after = vec_partition(rendering->stream.documents, starts_by, &offset);
    return after ? after - 1 : 0;
}

Origin rendering_origin(Rendering *rendering, Range range)
{
    const Stream *stream = traced_stream(rendering);
    size_t index = rendering_document_at(rendering, range.start);
    Origin origin = index < stream->documents.count
                        ? rendering->locate(rendering, &stream->documents.items[index], range)
                        : (Origin){0};
    if (origin.source)
        return origin;
    Source *main_file = rendering_file(rendering, rendering->main_file);
    return origin_at(main_file, line_around(main_file, 0), true);
}
