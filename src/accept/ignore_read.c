/* The ignores that stand in manifests. */
#include "accept/ignore.h"

#include "lint/finish.h"

static const char MARKER[] = "hooklint:ignore", ANNOTATION[] = "hooklint/ignore";

static void add_each_rule(Arena *owner, Ignore ignore, const char *rules, Ignores *ignores)
{
    Strings names = split(owner, rules, ',');
    if (!names.count)
        vec_push(owner, names, "");
    for_each_ptr (const char, name, names) {
        ignore.rule = str_copy(owner, str_trim(str_of(name)));
        vec_push(owner, *ignores, arena_copy(owner, &ignore, sizeof ignore));
    }
}

static bool is_content(Str line)
{
    line = str_trim(line);
    return line.length && *line.data != '#' && !str_starts_with(line, "---") && !str_starts_with(line, "{{");
}

static void cover_up_to(Ignores *ignores, size_t first, size_t end, uint32_t line)
{
    for (size_t i = first; i < end; i++)
        ignores->items[i]->last_line = line;
}

static void cover_document(Ignores *ignores, size_t first, size_t end, uint32_t last_line)
{
    cover_up_to(ignores, first, end, last_line);
    for (size_t i = first; i < end; i++)
        ignores->items[i]->kind = IGNORE_DOCUMENT;
}

static const char *rules_after(Arena *owner, const char *marker)
{
    const char *start = marker + strlen(MARKER), *end = start += strspn(start, " :=");
    while (is_alnum(*end) || *end == '-' || *end == ',' || (*end == ' ' && end[-1] == ','))
        end++;
    return str_copy(owner, (Str){start, (size_t)(end - start)});
}

/* After `#`, or in a template's own comment. */
static const char *marker_in(Str line)
{
    const char *marker = str_find(line, MARKER);
    Str before = marker ? str_trim((Str){line.data, (size_t)(marker - line.data)}) : (Str){"", 0};
    return before.length && (before.data[before.length - 1] == '#' || before.data[before.length - 1] == '*') ? marker
                                                                                                             : NULL;
}

static bool has_marker(Str text)
{
    /* Most files have none, and a rare character finds that out several times as fast as the whole word. */
    for (const char *at; (at = text.length ? memchr(text.data, '#', text.length) : NULL);) {
        text = str_slice(text, (size_t)(at - text.data) + 1, text.length);
        if (starts_with(text.data + strspn(text.data, " "), MARKER))
            return true;
    }
    return false;
}

static void add_comment(Arena *owner, Source *source, const char *marker, Ignores *ignores)
{
    uint32_t start = (uint32_t)(marker - source->text.data);
    const char *rules = rules_after(owner, marker);
    Place written = {.path = copy_text(owner, source->path),
                     .start = source_position(source, start),
                     .end = source_position(source, start + (uint32_t)strlen(MARKER)),
                     .excerpt = {format(owner, "%s %s", MARKER, rules), 0, strlen(MARKER)},
                     .label = "",
                     .object = ""};
    add_each_rule(
        owner, (Ignore){IGNORE_LINES, "", written.path, "", "", written.start.line, written.start.line, written, false},
        rules, ignores);
}

void ignores_from_comments(Arena *owner, Source *source, Ignores *ignores)
{
    if (!has_marker(source->text) && !(contains(source->path, "templates/") && str_find(source->text, MARKER)))
        return;
    /* Comments wait for the line that they cover; those above a document's first key wait for its end. */
    size_t first_waiting = ignores->count, first_above = ignores->count, end_above = ignores->count;
    bool has_content = false;
    uint32_t number = 0;
    for (Str rest = source->text, line; str_next_line(&rest, &line);) {
        const char *marker = marker_in(line);
        number++;
        if (str_starts_with(line, "---") && has_content) {
            cover_document(ignores, first_above, end_above, number);
            first_above = end_above = ignores->count;
            has_content = false;
        }
        if (is_content(line) && !has_content)
            end_above = ignores->count;
        if (marker)
            add_comment(owner, source, marker, ignores);
        if (is_content(line)) {
            cover_up_to(ignores, first_waiting, ignores->count, number);
            first_waiting = ignores->count;
            has_content = true;
        }
    }
    cover_document(ignores, first_above, end_above, number);
}

void ignores_from_annotations(Arena *owner, Lint *lint, const char *bundle_name, Ignores *ignores)
{
    for_each_ptr (const Object, object, lint->wiring->bundle->written) {
        Node annotation = object_annotation(object, ANNOTATION);
        if (!node_is_set(annotation))
            continue;
        Place written = lint_place(owner, lint, annotation, "");
        Ignore ignore = {.kind = IGNORE_ANNOTATION,
                         .path = "",
                         .object = lint_object_id(owner, object),
                         .bundle = bundle_name,
                         .written = written};
        add_each_rule(owner, ignore, node_text(annotation), ignores);
    }
}
