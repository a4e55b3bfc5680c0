/* Fixes replace or add a line here and there, so a short look ahead finds the difference. There are no context lines:
 * they could show the values of a Secret. */
#include "run/fix.h"

#include "report/escape.h"

enum { LOOK_AHEAD = 8 };

typedef Vec(Str) Lines;

static Lines lines_of(Arena *arena, Str text)
{
    Lines lines = {0};
    for (Str line; str_next_line(&text, &line);)
        vec_push(arena, lines, (Str){line.data, (size_t)(text.data - line.data)});
    return lines;
}

static bool same_at(Lines old, size_t i, Lines new, size_t j)
{
    return i < old.count && j < new.count ? str_equal(old.items[i], new.items[j]) : i == old.count &&j == new.count;
}

static void put_lines(Buffer *out, char sign, Lines lines, size_t first, size_t count, bool has_secrets)
{
    for (size_t i = first; i < first + count && i < lines.count; i++) {
        Str line = lines.items[i];
        bool has_end = line.data[line.length - 1] == '\n',
             has_return = has_end && line.length > 1 && line.data[line.length - 2] == '\r';
        const char *text = str_copy(out->arena, str_slice(line, 0, line.length - has_end - has_return));
        put_char(out, sign);
        /* A line of flow style can hold a whole Secret beside what is fixed. */
        put_plain(out, has_secrets && strchr(text, '{') && contains_one_of(text, "data Data") ? "<hidden>" : text);
        put(out, has_return ? "\r\n" : has_end ? "\n" : "\n\\ No newline at end of file\n");
    }
}

static void put_file(Buffer *out, const FixedFile *file)
{
    Arena *arena = out->arena;
    Str before = source_from_text(arena, "", file->before)->text;
    Lines old = lines_of(arena, before), new = lines_of(arena, source_from_text(arena, "", file->after)->text);
    bool has_secrets = str_find(before, "Secret") != NULL;
    put_format(out, "--- a/%s\n+++ b/%s\n", plain(arena, file->path), plain(arena, file->path));
    for (size_t i = 0, j = 0; i < old.count || j < new.count;) {
        size_t removed = old.count - i, added = new.count - j;
        for (size_t cost = 0, found = 0; cost <= (size_t)2 * LOOK_AHEAD && !found; cost++) {
            for (size_t r = 0; r <= cost / 2 && !found; r++) {
                found = same_at(old, i + r, new, j + cost - r);
                removed = found ? r : removed;
                added = found ? cost - r : added;
            }
        }
        if (removed || added)
            put_format(out, "@@ -%zu,%zu +%zu,%zu @@\n", i + (removed > 0), removed, j + (added > 0), added);
        put_lines(out, '-', old, i, removed, has_secrets);
        put_lines(out, '+', new, j, added, has_secrets);
        i += removed + 1;
        j += added + 1;
        i = MIN(i, old.count);
        j = MIN(j, new.count);
    }
}

void fix_diff(Buffer *out, FixedFiles files)
{
    for_each_ptr (FixedFile, file, files)
        put_file(out, file);
}
