#include "render/rendering.h"

#include "kube/manifest.h"

typedef struct {
    Source *source;
    Stream stream;
    bool is_parsed;
} InputFile;

static InputFile *input_file(Rendering *rendering, const char *path)
{
    InputFile *file = map_ensure(rendering->arena, &rendering->files, KEY(path), sizeof *file);
    if (!file->source)
        file->source = tree_source(rendering->tree, rendering->arena, path);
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
    }
    file->is_parsed = true;
    return &file->stream;
}

Range line_around(const Source *source, uint32_t offset)
{
    const char *text = source->text.data;
    Range line = {(uint32_t)MIN(offset, source->text.length), 0};
    while (line.start && text[line.start - 1] != '\n')
        line.start--;
    line.start += (uint32_t)strspn(text + line.start, " ");
    line.end = line.start + (uint32_t)strcspn(text + line.start, "\r\n");
    return line;
}

Origin origin_at(Source *source, Range range, bool is_guess)
{
    return (Origin){source, range, line_around(source, range.start), is_guess};
}

Origin rendering_origin(Rendering *rendering, Range range)
{
    const Document *documents = rendering->stream.documents.items;
    size_t low = 0, high = rendering->stream.documents.count;
    while (high - low > 1) {
        size_t middle = (low + high) / 2;
        if (documents[middle].range.start <= range.start)
            low = middle;
        else
            high = middle;
    }
    Origin origin = high ? rendering->locate(rendering, &documents[low], range) : (Origin){0};
    if (origin.source)
        return origin;
    Source *main_file = rendering_file(rendering, rendering->main_file);
    return origin_at(main_file, line_around(main_file, 0), true);
}
