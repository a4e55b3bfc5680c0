#include "base/path.h"

#include "base/buffer.h"

#include <fnmatch.h>
#include <limits.h>

const char *path_clean(Arena *arena, const char *path)
{
    Buffer clean = buffer_new(arena);
    bool absolute = *path == '/';
    put(&clean, absolute ? "/" : "");
    size_t fixed = clean.length; /* the root, or leading `..` names */
    for (size_t length; *path; path += length + (path[length] == '/')) {
        length = strcspn(path, "/");
        bool up = length == 2 && starts_with(path, "..");
        if (!length || (length == 1 && *path == '.'))
            continue;
        if (up && clean.length > fixed) {
            const char *slash = strrchr(clean.data, '/');
            buffer_truncate(&clean, MAX(slash ? (size_t)(slash - clean.data) : 0, fixed));
        } else if (!up || !absolute) {
            put(&clean, clean.length > absolute ? "/" : "");
            put_str(&clean, (Str){path, length});
            fixed = up ? clean.length : fixed;
        }
    }
    return clean.length ? clean.data : ".";
}

const char *path_join(Arena *arena, const char *folder, const char *name)
{
    Arena scratch = {0};
    const char *joined = *name == '/' || !*folder ? name : format(&scratch, "%s/%s", folder, name);
    joined = copy_text(arena, path_clean(&scratch, joined));
    arena_free(&scratch);
    return joined;
}

const char *path_folder(Arena *arena, const char *path)
{
    const char *slash = strrchr(path, '/');
    return !slash ? "." : slash == path ? "/" : str_copy(arena, (Str){path, (size_t)(slash - path)});
}

const char *path_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

bool path_has_extension(const char *path, const char *extensions)
{
    const char *dot = strrchr(path_name(path), '.');
    char lower[16] = {0};
    if (!dot || strlen(dot) > sizeof lower)
        return false;
    for (size_t i = 0; dot[i + 1]; i++)
        lower[i] = to_lower(dot[i + 1]);
    return is_one_of(lower, extensions);
}

bool path_is_within(const char *path, const char *folder)
{
    if (equal(folder, "."))
        return *path != '/' && !equal(path, "..") && !starts_with(path, "../");
    size_t length = strlen(folder);
    return starts_with(path, folder) && (!path[length] || path[length] == '/' || equal(folder, "/"));
}

const char *path_relative(Arena *arena, const char *path, const char *folder)
{
    Buffer way = buffer_new(arena);
    for (; !path_is_within(path, folder) && *folder == '/' && folder[1]; folder = path_folder(arena, folder))
        put(&way, "../");
    const char *rest = starts_with(path, folder) ? path + strlen(folder) : path;
    put(&way, rest + (*rest == '/'));
    return path_clean(arena, way.data);
}

static const char *next_name(const char *path)
{
    const char *slash = strchr(path, '/');
    return slash ? slash + 1 : NULL;
}

static void copy_name(char name[NAME_MAX + 1], const char *path)
{
    size_t length = MIN(strcspn(path, "/"), NAME_MAX);
    memcpy(name, path, length);
    name[length] = '\0';
}

static bool name_matches(const char *pattern, const char *path)
{
    if (is_alnum(*pattern) && *pattern != *path)
        return false;
    char wanted[NAME_MAX + 1], name[NAME_MAX + 1];
    copy_name(wanted, pattern);
    copy_name(name, path);
    return fnmatch(wanted, name, 0) == 0;
}

/* Only the latest `**` is ever retried, so a hostile pattern cannot take exponential time. */
bool path_matches(const char *pattern, const char *path)
{
    const char *retry_pattern = NULL, *retry_path = NULL;
    while (path) {
        if (pattern && equal(pattern, "**"))
            return true;
        if (pattern && starts_with(pattern, "**/")) {
            retry_pattern = pattern += 3;
            retry_path = path;
        } else if (pattern && name_matches(pattern, path)) {
            pattern = next_name(pattern);
            path = next_name(path);
        } else if (retry_path) {
            pattern = retry_pattern;
            path = retry_path = next_name(retry_path);
        } else {
            return false;
        }
    }
    return !pattern;
}

const char *path_below(const char *path, const char *folder)
{
    return equal(folder, ".") ? path : path + strlen(folder) + !equal(folder, "/");
}
