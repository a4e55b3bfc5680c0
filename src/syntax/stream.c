#include "syntax/stream.h"

#include "base/path.h"
#include "syntax/builder.h"
#include "syntax/json.h"
#include "syntax/yaml.h"

const Problem *stream_first_error(const Stream *stream)
{
    for_each (const Problem, problem, stream->problems)
        if (problem->kind != PROBLEM_DUPLICATE_KEY)
            return problem;
    return NULL;
}

Node stream_first_root(const Stream *stream, Source *source)
{
    for_each (const Document, document, stream->documents)
        if (node_is_set(document->root))
            return document->root;
    return node_at_range(source, (Range){0, 0});
}

static Stream refuse_encoding(Arena *arena, Source *source)
{
    Builder builder;
    builder_start(&builder, arena, source);
    builder_fail(&builder, PROBLEM_SYNTAX, (Range){0, 0},
                 format(arena, "the file is saved in %s, which kubectl cannot read; save it as UTF-8",
                        source->refused_encoding));
    builder_end_document(&builder, (Range){0, (uint32_t)source->text.length}, true);
    return builder_finish(&builder);
}

Stream stream_parse(Arena *arena, Source *source, ParseOptions options)
{
    if (source->refused_encoding)
        return refuse_encoding(arena, source);
    Str text = str_trim(source->text);
    if (!str_starts_with(text, "{") && !str_starts_with(text, "["))
        return yaml_parse(arena, source, options);
    Stream json = json_parse(arena, source);
    const Problem *error = stream_first_error(&json);
    if (!error || error->kind == PROBLEM_LIMIT)
        return json;
    /* Like kubectl, try YAML next. If that fails too, report in the language that the author meant. */
    Stream yaml = yaml_parse(arena, source, options);
    bool meant_json =
        path_has_extension(source->path, "json") || str_starts_with(str_trim(str_slice(text, 1, text.length)), "\"");
    return stream_first_error(&yaml) && meant_json && !str_find(text, "\n---") ? json : yaml;
}
