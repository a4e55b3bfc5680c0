#include "lint/edit.h"

#include "files/names.h"
#include "render/controller_gen.h"
#include "render/derived.h"
#include "render/rewrite.h"
#include "syntax/scalar.h"

enum { HEADER_LINES = 40 };

/* By a comment before the first content. */
static bool is_generated(Arena *scratch, const Source *source)
{
    Str rest = source->text, line;
    bool is_in_comment = false; /* of a template */
    for (int i = 0; i < HEADER_LINES && str_next_line(&rest, &line); i++) {
        line = str_trim(line);
        is_in_comment |= str_starts_with(line, "{{") && str_find(line, "/*");
        if (line.length && *line.data != '#' && !str_starts_with(line, "---") && !is_in_comment)
            break;
        is_in_comment &= !str_find(line, "*/");
        const char *comment = lower_case(scratch, str_copy(scratch, line));
        if (contains(comment, "do not edit") || contains(comment, "don't edit") ||
            (contains(comment, "generated") && !contains(comment, "source:")))
            return true;
    }
    return false;
}

/* Names, hosts and numbers need no escaping in any style. */
static bool is_simple(const char *value)
{
    for (const char *at = value; *at; at++)
        if (!is_alnum(*at) && !strchr("-._/", *at))
            return false;
    return *value != '\0';
}

static const char *replacement(Arena *owner, const Correction *correction)
{
    Node old = correction->at;
    if (!node_is_scalar(old) || (old.style != STYLE_PLAIN && old.style != STYLE_QUOTED))
        return NULL;
    char quote = old.source->text.data[old.range.start];
    bool is_number = parse_count(correction->value, &(int){0});
    if (old.style == STYLE_QUOTED && !is_number)
        return format(owner, "%c%s%c", quote, correction->value, quote);
    return is_number || scalar_kind(correction->value) == NODE_STRING ? copy_text(owner, correction->value)
                                                                      : format(owner, "\"%s\"", correction->value);
}

/* The new entry goes before the last one, and is parted from it as that is from its neighbour. */
static const char *insertion(Arena *owner, const Correction *correction, Range *range)
{
    Node map = correction->at;
    if (map.kind != NODE_MAP || map.style == STYLE_INDIRECT || map.count < 2 ||
        map.children[map.count - 1].style == STYLE_INDIRECT)
        return NULL;
    const char *text = map.source->text.data;
    uint32_t key = map.children[map.count - 1].key_range.start, gap = key;
    while (gap && text[gap - 1] == ' ')
        gap--;
    if (gap && text[gap - 1] == '\n')
        gap -= gap > 1 && text[gap - 2] == '\r' ? 2U : 1U;
    const char *quote = text[key] == '"' ? "\"" : "";
    *range = (Range){key, key};
    return format(owner, "%s%s%s: %s%s%.*s", quote, correction->key, quote, correction->value,
                  text[map.range.start] == '{' ? "," : "", (int)(key - gap), text + gap);
}

static Rewrite rewrite_for(Arena *arena, Rendering *rendering, const Correction *correction);

/* A whole value of a derived file is changed where it came from. A pulled chart is never changed. */
static Rewrite rewrite_rendered(Arena *arena, Rendering *rendering, const Correction *correction)
{
    Rewrite rewrite = correction->key
                          ? rewrite_with_entry(rendering, correction->at, correction->key, correction->value)
                          : rewrite_scalar(rendering, correction->at, correction->value);
    if (!rewrite.source || !rewrite.source->derived)
        return rendering->is_foreign || is_archive_name(rendering->folder) ? (Rewrite){0} : rewrite;
    Node value = derived_origin(rewrite.source, rewrite.range.start);
    if (!value.source ||
        !str_equal(str_slice(rewrite.source->text, rewrite.range.start, rewrite.range.end), str_of(node_text(value))))
        return (Rewrite){0};
    return rewrite_for(arena, value.source->printed_by, &(Correction){value, NULL, rewrite.text});
}

static Rewrite rewrite_for(Arena *arena, Rendering *rendering, const Correction *correction)
{
    Node at = correction->at;
    if (!at.source || !is_simple(correction->value))
        return (Rewrite){0};
    if (at.source->printed_by)
        return rewrite_rendered(arena, at.source->printed_by, correction);
    Rewrite rewrite = {rendering ? NULL : at.source, at.range, NULL};
    rewrite.text = correction->key ? insertion(arena, correction, &rewrite.range) : replacement(arena, correction);
    return rewrite.text ? rewrite : (Rewrite){0};
}

static bool is_editable(Arena *arena, const Rendering *rendering, const Source *source)
{
    return source && !source->base64_at && !equal(source->path, STANDARD_INPUT_NAME) && !is_generated(arena, source) &&
           !(rendering && is_controller_gen_output(source));
}

void edits_from_draft(Arena *owner, Rendering *rendering, const Draft *draft, Finding *finding)
{
    for_each (const Correction, correction, draft->corrections) {
        Rewrite rewrite = rewrite_for(draft->arena, rendering, correction);
        Source *source = rewrite.source;
        Range range = rewrite.range;
        if (!is_editable(draft->arena, rendering, source)) {
            finding->edits.count = 0;
            return;
        }
        if (!finding->edits.count || vec_last(finding->edits).range.start != range.start ||
            !equal(vec_last(finding->edits).path, source->path))
            vec_push(owner, finding->edits,
                     (Edit){copy_text(owner, source->path), range, source_position(source, range.start),
                            source_position(source, range.end), copy_text(owner, rewrite.text)});
    }
}
