#include "files/tree.h"

static FileType disk_type(const Tree *tree, const char *path)
{
    (void)tree;
    return file_type(path);
}

static const char *disk_read(const Tree *tree, Arena *arena, const char *path, Str *bytes)
{
    (void)tree;
    return file_read(arena, path, bytes);
}

static const char *disk_list(const Tree *tree, Arena *arena, const char *folder, FolderEntries *entries)
{
    (void)tree;
    return folder_list(arena, folder, entries);
}

static const char *disk_real_path(const Tree *tree, Arena *arena, const char *path)
{
    (void)tree;
    return file_real_path(arena, path);
}

static bool disk_is_on_disk(const Tree *tree, const char *path)
{
    (void)tree;
    (void)path;
    return true;
}

const Tree DISK = {disk_type, disk_read, disk_list, disk_real_path, disk_is_on_disk};

Source *tree_source(const Tree *tree, Arena *arena, const char *path)
{
    Str bytes;
    return tree_read(tree, arena, path, &bytes) ? source_from_text(arena, path, str_of(""))
                                                : source_decode(arena, path, bytes);
}

Node tree_first_root(const Tree *tree, Arena *arena, const char *path)
{
    Source *source = tree_source(tree, arena, path);
    Stream stream = stream_parse(arena, source, (ParseOptions){.fast_path = true});
    return stream_first_root(&stream, source);
}
