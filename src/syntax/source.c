#include "syntax/source.h"

#include "base/utf8.h"

enum {
    CHECKPOINT_BYTES = 2048, /* keeps a look-up short even in a file of one line */
    EXCERPT_BEFORE = 80,
    EXCERPT_AFTER = 100,
};

static Position advance(Position position, Str text)
{
    for (const char *feed; (feed = memchr(text.data, '\n', text.length));) {
        position = (Position){position.line + 1, 1};
        text = (Str){feed + 1, text.length - (size_t)(feed - text.data) - 1};
    }
    position.column += (uint32_t)utf8_length(text);
    return position;
}

void source_start_at(Source *source, Position start)
{
    vec_push(source->arena, source->checkpoints, start);
}

Source *source_from_base64(Arena *arena, Source *outer, Range encoded, Str text)
{
    Source *source = source_from_text(arena, outer->path, text);
    Position start = source_position(outer, encoded.start);
    source_start_at(source, start);
    source->base64_at = format(arena, "%s:%u:%u", outer->path, start.line, start.column);
    return source;
}

const char *source_key(const Source *source)
{
    return source->base64_at ? source->base64_at : source->path;
}

Position source_position(Source *source, uint32_t offset)
{
    if (source->base64_at)
        return (Position){source->checkpoints.items->line, source->checkpoints.items->column + offset * 4 / 3};
    size_t wanted = MIN(offset, source->text.length) / CHECKPOINT_BYTES;
    if (!source->checkpoints.count)
        vec_push(source->arena, source->checkpoints, (Position){1, 1});
    while (source->checkpoints.count <= wanted) {
        size_t end = source->checkpoints.count * CHECKPOINT_BYTES;
        Position next = advance(vec_last(source->checkpoints), str_slice(source->text, end - CHECKPOINT_BYTES, end));
        vec_push(source->arena, source->checkpoints, next);
    }
    return advance(source->checkpoints.items[wanted], str_slice(source->text, wanted * CHECKPOINT_BYTES, offset));
}

uint32_t source_line_start(const Source *source, uint32_t line)
{
    Str rest = source->text, skipped;
    while (line > 1 && str_next_line(&rest, &skipped))
        line--;
    return (uint32_t)(rest.data - source->text.data);
}

void source_hide(Source *source, Range secret)
{
    if (secret.end <= secret.start)
        return;
    vec_push(source->arena, source->secrets, secret);
    source->secrets_sorted = false;
}

static int compare_ranges(const void *a, const void *b)
{
    const Range *first = a, *second = b;
    return (first->start > second->start) - (first->start < second->start);
}

/* Sorts `secrets`, and joins those that touch. */
static void source_settle_secrets(Source *source)
{
    vec_sort(source->secrets, compare_ranges);
    size_t kept = 0;
    for_each (const Range, secret, source->secrets) {
        Range *last = kept ? &source->secrets.items[kept - 1] : NULL;
        if (last && secret->start <= last->end)
            last->end = MAX(last->end, secret->end);
        else
            source->secrets.items[kept++] = *secret;
    }
    source->secrets.count = kept;
    source->secrets_sorted = true;
}

static bool ends_by(const void *range, const void *offset)
{
    return ((const Range *)range)->end <= *(const uint32_t *)offset;
}

/* The first secret that overlaps the range, or NULL. */
static const Range *first_secret(Source *source, Range range)
{
    if (!source->secrets_sorted)
        source_settle_secrets(source);
    size_t low = vec_partition(source->secrets, ends_by, &range.start);
    bool overlaps = low < source->secrets.count && source->secrets.items[low].start < range.end;
    return overlaps ? &source->secrets.items[low] : NULL;
}

bool source_is_hidden(Source *source, Range range)
{
    return first_secret(source, range) != NULL;
}

static void put_without_nul(Buffer *out, Str text)
{
    size_t at = out->length;
    for (put_str(out, text); at < out->length; at++)
        if (!out->data[at])
            out->data[at] = ' ';
}

static void put_visible(Buffer *out, Source *source, Range range)
{
    static const char stand_in[] = "<hidden>";
    while (range.start < range.end) {
        const Range *secret = first_secret(source, range);
        put_without_nul(out, str_slice(source->text, range.start, secret ? secret->start : range.end));
        if (!secret)
            return;
        put(out, ends_with(out->data, stand_in) ? "" : stand_in);
        range.start = secret->end;
    }
}

static bool ends_line(Str text, uint32_t offset)
{
    return offset == text.length || text.data[offset] == '\n' || text.data[offset] == '\r';
}

Excerpt source_excerpt(Arena *arena, Source *source, Range range)
{
    const char *text = source->text.data;
    uint32_t start = (uint32_t)MIN(range.start, source->text.length), first = start, last = start;
    while (first && text[first - 1] != '\n' && (start - first < EXCERPT_BEFORE || utf8_is_continuation(text[first])))
        first--;
    while (!ends_line(source->text, last) && (last - start < EXCERPT_AFTER || utf8_is_continuation(text[last])))
        last++;
    uint32_t end = MIN(MAX(range.end, start), last);

    Buffer line = buffer_new(arena);
    Excerpt excerpt;
    put(&line, first && text[first - 1] != '\n' ? "..." : "");
    put_visible(&line, source, (Range){first, start});
    excerpt.mark_start = source_is_hidden(source, (Range){start - (start > 0), start}) ? 0 : line.length;
    put_visible(&line, source, (Range){start, end});
    excerpt.mark_end = line.length;
    put_visible(&line, source, (Range){end, last});
    put(&line, ends_line(source->text, last) ? "" : "...");
    excerpt.text = line.data;
    return excerpt;
}
