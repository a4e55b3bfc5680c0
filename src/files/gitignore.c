#include "files/gitignore.h"

#include "base/file.h"
#include "base/path.h"

typedef struct {
    const char *glob;
    bool negates, folders_only, is_anchored;
} Pattern;

struct IgnoreFile {
    const IgnoreFile *above;
    size_t folder_length;
    Vec(Pattern) patterns;
};

static Pattern read_pattern(Arena *arena, Str line)
{
    Pattern pattern = {.negates = *line.data == '!'};
    line = str_slice(line, pattern.negates, line.length);
    pattern.folders_only = line.length && line.data[line.length - 1] == '/';
    const char *glob = str_copy(arena, str_slice(line, 0, line.length - pattern.folders_only));
    pattern.is_anchored = strchr(glob, '/') != NULL;
    pattern.glob = glob + (*glob == '/');
    return pattern;
}

const IgnoreFile *gitignore_enter(Arena *arena, const IgnoreFile *above, const char *folder)
{
    Str text;
    if (file_read(arena, path_join(arena, folder, ".gitignore"), &text))
        return above;
    IgnoreFile *file = NEW(arena, IgnoreFile);
    *file = (IgnoreFile){.above = above, .folder_length = equal(folder, "/") ? 0 : strlen(folder)};
    text = str_slice(text, str_starts_with(text, "\xEF\xBB\xBF") ? 3 : 0, text.length);
    for (Str line; str_next_line(&text, &line);) {
        while (line.length && line.data[line.length - 1] == ' ' &&
               (line.length == 1 || line.data[line.length - 2] != '\\'))
            line.length--;
        if (line.length && *line.data != '#')
            vec_push(arena, file->patterns, read_pattern(arena, line));
    }
    return file;
}

const IgnoreFile *gitignore_down_to(Arena *arena, const char *root, const char *folder)
{
    if (!path_is_within(folder, root))
        return NULL;
    return gitignore_enter(
        arena, equal(folder, root) ? NULL : gitignore_down_to(arena, root, path_folder(arena, folder)), folder);
}

bool gitignore_matches(const IgnoreFile *files, const char *path, bool is_folder)
{
    for (; files; files = files->above) {
        for (size_t i = files->patterns.count; i-- > 0;) {
            const Pattern *pattern = &files->patterns.items[i];
            if ((is_folder || !pattern->folders_only) &&
                path_matches(pattern->glob, pattern->is_anchored ? path + files->folder_length + 1 : path_name(path)))
                return !pattern->negates;
        }
    }
    return false;
}

bool gitignore_covers(Arena *arena, const char *root, const char *path)
{
    for (bool is_folder = false; path_is_within(path, root) && !equal(path, root); is_folder = true) {
        const char *folder = path_folder(arena, path);
        if (gitignore_matches(gitignore_down_to(arena, root, folder), path, is_folder || !strchr(path_name(path), '.')))
            return true;
        path = folder;
    }
    return false;
}
