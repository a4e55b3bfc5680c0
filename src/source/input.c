#include "source/input.h"

#include "base/file.h"

Source *input_read(Arena *arena, const char *path)
{
    Str bytes;
    return file_read(arena, path, &bytes) ? source_from_text(arena, path, str_of(""))
                                          : source_decode(arena, path, bytes);
}

Node input_read_root(Arena *arena, const char *path)
{
    Source *source = input_read(arena, path);
    Stream stream = stream_parse(arena, source, (ParseOptions){.fast_path = true});
    return stream_first_root(&stream, source);
}
