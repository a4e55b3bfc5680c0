/* Fixes replace or add a line here and there, so a short look ahead finds the difference. A hunk's context stops short
 * of a line that holds a secret, or that cannot be printed as the file has it. */
#include "run/fix.h"

#include "kube/manifest.h"
#include "kube/secrets.h"
#include "report/escape.h"

enum { LOOK_AHEAD = 8, CONTEXT = 3 };

typedef struct {
    Source *source;
    Vec(Str) lines;       /* with their ends */
    Vec(Str) saved_lines; /* the same with their stray bytes, if the file has any */
} Side;

/* Half-open ranges of lines. */
typedef struct {
    size_t old_start, old_end, new_start, new_end;
} LineChange;

typedef Vec(LineChange) LineChanges;

static Side read_side(Arena *arena, Str bytes)
{
    Side side = {.source = source_from_text(arena, "", bytes)};
    Stream stream = stream_parse(arena, side.source, (ParseOptions){.fast_path = true});
    manifest_read(arena, side.source, stream, true); /* hides its Secrets */
    for_each (const Document, document, stream.documents)
        credentials_hide(arena, document->root);
    for (Str text = side.source->text, line; str_next_line(&text, &line);)
        vec_push(arena, side.lines, (Str){line.data, (size_t)(text.data - line.data)});
    for (Str text = side.source->with_stray_bytes, line; text.length && str_next_line(&text, &line);)
        vec_push(arena, side.saved_lines, (Str){line.data, (size_t)(text.data - line.data)});
    return side;
}

static bool same_at(const Side *old, size_t i, const Side *new, size_t j)
{
    if (i < old->lines.count && j < new->lines.count)
        return str_equal(old->lines.items[i], new->lines.items[j]);
    return i == old->lines.count && j == new->lines.count;
}

static LineChange change_at(const Side *old, size_t i, const Side *new, size_t j)
{
    for (size_t cost = 0; cost <= (size_t)2 * LOOK_AHEAD; cost++)
        for (size_t removed = 0; removed <= cost / 2; removed++)
            if (same_at(old, i + removed, new, j + cost - removed))
                return (LineChange){i, i + removed, j, j + cost - removed};
    return (LineChange){i, old->lines.count, j, new->lines.count};
}

static LineChanges changes_between(Arena *arena, const Side *old, const Side *new)
{
    LineChanges changes = {0};
    for (size_t i = 0, j = 0; i < old->lines.count || j < new->lines.count;) {
        LineChange change = change_at(old, i, new, j);
        if (change.old_end > i || change.new_end > j)
            vec_push(arena, changes, change);
        i = MIN(change.old_end + 1, old->lines.count);
        j = MIN(change.new_end + 1, new->lines.count);
    }
    return changes;
}

static const char *printed_line(Arena *arena, const Side *side, size_t index)
{
    Str line = side->lines.items[index];
    bool has_end = line.data[line.length - 1] == '\n';
    bool has_return = has_end && line.length > 1 && line.data[line.length - 2] == '\r';
    Str content = str_slice(line, 0, line.length - has_end - has_return);
    uint32_t start = (uint32_t)(line.data - side->source->text.data);
    bool is_hidden = source_is_hidden(side->source, (Range){start, start + (uint32_t)content.length});
    Strings between_tabs = split(arena, is_hidden ? "<hidden>" : str_copy(arena, content), '\t');
    for (size_t i = 0; i < between_tabs.count; i++)
        between_tabs.items[i] = plain(arena, between_tabs.items[i]);
    return format(arena, "%s%s", join(arena, between_tabs, "\t"), has_return ? "\r\n" : has_end ? "\n" : "");
}

/* Counts lines from `first` on, forwards or backwards. */
static size_t context_lines(Arena *arena, const Side *side, size_t first, bool backwards, size_t most)
{
    size_t count = 0;
    for (size_t i = first; count < most && i < side->lines.count; i = backwards ? i - 1 : i + 1, count++)
        if ((!i && side->source->has_byte_order_mark) ||
            !str_equal(str_of(printed_line(arena, side, i)), side->lines.items[i]))
            break;
    return count;
}

static void put_lines(Buffer *out, char sign, const Side *side, size_t start, size_t end)
{
    for (size_t i = start; i < end; i++) {
        const char *line = printed_line(out->arena, side, i);
        if (side->saved_lines.count == side->lines.count && str_equal(str_of(line), side->lines.items[i]))
            line = str_copy(out->arena, side->saved_lines.items[i]);
        put_format(out, "%c%s%s", sign, line, ends_with(line, "\n") ? "" : "\n\\ No newline at end of file\n");
    }
}

static void put_hunk(Buffer *out, const Side *old, const Side *new, const LineChange *first, const LineChange *last)
{
    size_t before = context_lines(out->arena, old, first->old_start - 1, true, CONTEXT);
    size_t after = context_lines(out->arena, old, last->old_end, false, CONTEXT);
    size_t at = first->old_start - before, old_count = last->old_end + after - at;
    size_t new_start = first->new_start - before, new_count = last->new_end + after - new_start;
    put_format(out, "@@ -%zu,%zu +%zu,%zu @@\n", at + (old_count > 0), old_count, new_start + (new_count > 0),
               new_count);
    for (const LineChange *change = first; change <= last; at = change->old_end, change++) {
        put_lines(out, ' ', old, at, change->old_start);
        put_lines(out, '-', old, change->old_start, change->old_end);
        put_lines(out, '+', new, change->new_start, change->new_end);
    }
    put_lines(out, ' ', old, at, at + after);
}

static bool shares_context_with_next(Arena *arena, const Side *old, const LineChange *change)
{
    size_t gap = change[1].old_start - change->old_end;
    return context_lines(arena, old, change->old_end, false, MIN(gap, (size_t)2 * CONTEXT)) == gap;
}

static void put_file(Buffer *out, const FixedFile *file)
{
    Arena *arena = out->arena;
    Side old = read_side(arena, file->before), new = read_side(arena, file->after);
    /* patch needs a tab to find the end of a name with spaces. */
    const char *name = format(arena, "%s%s", plain(arena, file->path), strchr(file->path, ' ') ? "\t" : "");
    put_format(out, "--- a/%s\n+++ b/%s\n", name, name);
    LineChanges changes = changes_between(arena, &old, &new);
    for (size_t first = 0, last; first < changes.count; first = last + 1) {
        for (last = first; last + 1 < changes.count && shares_context_with_next(arena, &old, &changes.items[last]);)
            last++;
        put_hunk(out, &old, &new, &changes.items[first], &changes.items[last]);
    }
}

void fix_diff(Buffer *out, FixedFiles files)
{
    for_each_ptr (FixedFile, file, files)
        put_file(out, file);
}
