#include "files/packed.h"

#include "base/limits.h"
#include "base/path.h"

#include <archive.h>
#include <archive_entry.h>
#include <errno.h>

enum { MOST_BYTES = LIMIT_ARCHIVE_MIB << 20, PEEKED_ENTRIES = 64, PEEKED_BYTES = 4 << 20 };

typedef struct {
    FileType type;
    Str content;
    FolderEntries entries;
} Member;

typedef struct {
    Tree tree;
    const Tree *below;
    const char *path;
    MapOf(Member) members;
} PackedTree;

/* ---- The tree ---- */

static const PackedTree *packed_of(const Tree *tree)
{
    return (const PackedTree *)tree;
}

static bool is_inside(const Tree *tree, const char *path)
{
    return path_is_within(path, packed_of(tree)->path);
}

static FileType packed_type(const Tree *tree, const char *path)
{
    const Member *member = typed_get(packed_of(tree)->members, KEY(path));
    errno = ENOENT;
    return member ? member->type : is_inside(tree, path) ? FILE_MISSING : tree_type(packed_of(tree)->below, path);
}

static const char *packed_read(const Tree *tree, Arena *arena, const char *path, Str *bytes)
{
    if (!is_inside(tree, path))
        return tree_read(packed_of(tree)->below, arena, path, bytes);
    if (packed_type(tree, path) != FILE_REGULAR)
        return error_text(ENOENT);
    *bytes = padded_copy(arena, typed_get(packed_of(tree)->members, KEY(path))->content);
    return NULL;
}

static const char *packed_list(const Tree *tree, Arena *arena, const char *folder, FolderEntries *entries)
{
    if (!is_inside(tree, folder))
        return tree_list(packed_of(tree)->below, arena, folder, entries);
    const Member *member = typed_get(packed_of(tree)->members, KEY(folder));
    *entries = member ? member->entries : (FolderEntries){0};
    return member && member->type == FILE_FOLDER ? NULL : error_text(ENOENT);
}

static const char *packed_real_path(const Tree *tree, Arena *arena, const char *path)
{
    const PackedTree *packed = packed_of(tree);
    if (!is_inside(tree, path))
        return tree_real_path(packed->below, arena, path);
    const char *real =
        typed_get(packed->members, KEY(path)) ? tree_real_path(packed->below, arena, packed->path) : NULL;
    return real ? format(arena, "%s%s", real, path + strlen(packed->path)) : NULL;
}

static bool packed_is_on_disk(const Tree *tree, const char *path)
{
    return !is_inside(tree, path) && tree_is_on_disk(packed_of(tree)->below, path);
}

/* With the folders above it. NULL if one of them is a file. */
static Member *add_member(Arena *arena, PackedTree *packed, const char *path, FileType type)
{
    Member *member = typed_ensure(arena, packed->members, KEY(path));
    if (member->type != FILE_MISSING)
        return member->type == type ? member : NULL;
    member->type = type;
    Member *folder = add_member(arena, packed, path_folder(arena, path), FILE_FOLDER);
    if (folder)
        vec_push(arena, folder->entries, (FolderEntry){path_name(path), type});
    return folder ? member : NULL;
}

/* ---- The archive ---- */

static struct archive *open_archive(Str bytes)
{
    struct archive *archive = archive_read_new();
    if (!archive)
        out_of_memory();
    archive_read_support_filter_gzip(archive);
    archive_read_support_format_tar(archive);
    archive_read_open_memory(archive, bytes.data, bytes.length);
    return archive;
}

/* Without the first folder, which is the chart's name. */
static const char *name_of(struct archive_entry *entry)
{
    const char *name = archive_entry_pathname(entry);
    name = name ? name : "";
    return *name == '/' ? name : text_after(name + (starts_with(name, "./") ? 2 : 0), '/');
}

static const char *read_member(Arena *arena, struct archive *archive, struct archive_entry *entry, PackedTree *packed)
{
    const char *name = path_clean(arena, name_of(entry));
    if (*name == '/' || equal(name, "..") || starts_with(name, "../"))
        return "it contains a path that points outside the chart";
    if (strlen(name) > LIMIT_NAME_BYTES)
        return format(arena, "it contains a path longer than the limit of %d bytes", LIMIT_NAME_BYTES);
    /* Helm follows no link in an archive. */
    if (archive_entry_filetype(entry) != AE_IFREG || equal(name, "."))
        return NULL;
    Member *member = add_member(arena, packed, path_join(arena, packed->path, name), FILE_REGULAR);
    if (!member)
        return "it contains a file and a folder with the same name";
    size_t size = (size_t)archive_entry_size(entry);
    char *content = arena_bytes(arena, size + 1);
    member->content = (Str){content, size};
    return archive_read_data(archive, content, size) == (la_ssize_t)size ? NULL : "it is truncated or corrupt";
}

static const char *read_members(Arena *arena, struct archive *archive, PackedTree *packed)
{
    struct archive_entry *entry;
    int64_t left = MOST_BYTES;
    for (int count = 1, status; (status = archive_read_next_header(archive, &entry)) != ARCHIVE_EOF; count++) {
        if (status < ARCHIVE_WARN)
            return "it is corrupt, or is not a gzipped tar archive";
        if (count > LIMIT_ARCHIVE_ENTRIES)
            return format(arena, "it contains more than the limit of %d entries", LIMIT_ARCHIVE_ENTRIES);
        if (archive_entry_size(entry) < 0 || archive_entry_size(entry) > left ||
            archive_filter_bytes(archive, 0) > MOST_BYTES)
            return format(arena, "it unpacks to more than the limit of %d MiB", LIMIT_ARCHIVE_MIB);
        left -= archive_entry_size(entry);
        const char *error = read_member(arena, archive, entry, packed);
        if (error)
            return error;
    }
    return NULL;
}

const char *packed_open(Arena *arena, const Tree *tree, const char *path, const Tree **unpacked)
{
    Str bytes;
    *unpacked = tree;
    const char *error = tree_read(tree, arena, path, &bytes);
    if (error)
        return error;
    PackedTree *packed = NEW(arena, PackedTree);
    *packed =
        (PackedTree){{packed_type, packed_read, packed_list, packed_real_path, packed_is_on_disk}, tree, path, {{0}}};
    typed_ensure(arena, packed->members, KEY(path))->type = FILE_FOLDER;
    struct archive *archive = open_archive(bytes);
    error = read_members(arena, archive, packed);
    archive_read_free(archive);
    if (!error && packed_type(&packed->tree, path_join(arena, path, "Chart.yaml")) != FILE_REGULAR)
        error = "it does not contain a Chart.yaml";
    *unpacked = error ? tree : &packed->tree;
    return error;
}

bool packed_is_chart(const Tree *tree, const char *path)
{
    Arena scratch = {0};
    Str bytes = {"", 0};
    bool may_go_on = !tree_read(tree, &scratch, path, &bytes), is_chart = false;
    struct archive *archive = open_archive(may_go_on ? bytes : str_of(""));
    struct archive_entry *entry;
    for (int i = 0; i < PEEKED_ENTRIES && may_go_on && !is_chart; i++) {
        int status = archive_read_next_header(archive, &entry);
        may_go_on = (status == ARCHIVE_OK || status == ARCHIVE_WARN) && archive_entry_size(entry) < PEEKED_BYTES &&
                    archive_filter_bytes(archive, 0) < PEEKED_BYTES;
        is_chart = may_go_on && equal(name_of(entry), "Chart.yaml");
    }
    archive_read_free(archive);
    arena_free(&scratch);
    return is_chart;
}
