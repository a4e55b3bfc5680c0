/* Helm says which template a document came from, and no more. A template's line fits a rendered one if its text
 * outside the actions does; among those, the keys above it, the kind and the neighbouring lines decide. */
#include "render/origin.h"

#include "base/path.h"

enum { NEIGHBOURS = 6, MOST_LINES = 200000, LONGEST_LINE = 4096 };

typedef struct {
    Str text; /* without its indentation and any `- ` */
    size_t indent;
    size_t parent; /* SIZE_MAX at the top */
    size_t kind;   /* the `kind:` line of its document, or SIZE_MAX */
} Line;

typedef Vec(Line) Lines;

static bool is_only_actions(Str text)
{
    while (str_starts_with(text, "{{")) {
        const char *end = str_find(text, "}}");
        text = str_trim(str_slice(text, end ? (size_t)(end - text.data) + 2 : text.length, text.length));
    }
    return !text.length;
}

static void set_kind(Lines *lines, size_t first, size_t kind)
{
    for (size_t i = first; i < lines->count; i++)
        lines->items[i].kind = kind;
}

static Lines read_lines(Arena *arena, Str text)
{
    Lines lines = {0};
    size_t first = 0, kind = SIZE_MAX;
    for (Str raw; str_next_line(&text, &raw) && lines.count < MOST_LINES;) {
        Line line = {str_trim(raw), str_indent(raw), lines.count - 1, SIZE_MAX};
        if (str_starts_with(raw, "---")) {
            set_kind(&lines, first, kind);
            first = lines.count;
            kind = SIZE_MAX;
        }
        if (str_starts_with(raw, "---") || str_starts_with(line.text, "#") || is_only_actions(line.text))
            continue;
        while (str_starts_with(line.text, "- ")) {
            line.text = str_trim(str_slice(line.text, 2, line.text.length));
            line.indent = (size_t)(line.text.data - raw.data);
        }
        while (line.parent != SIZE_MAX && lines.items[line.parent].indent >= line.indent)
            line.parent = lines.items[line.parent].parent;
        if (!line.indent && str_starts_with(line.text, "kind:"))
            kind = lines.count;
        vec_push(arena, lines, line);
    }
    set_kind(&lines, first, kind);
    return lines;
}

/* Each action stands for any text. */
static bool fits(Str pattern, Str text)
{
    for (bool anchored = true;; anchored = false) {
        const char *open = str_find(pattern, "{{");
        Str literal = str_trim(str_slice(pattern, 0, open ? (size_t)(open - pattern.data) : pattern.length));
        if (!open)
            return str_equal(literal,
                             anchored ? text
                                      : str_slice(text, text.length - MIN(text.length, literal.length), text.length));
        const char *found = literal.length ? memmem(text.data, text.length, literal.data, literal.length) : text.data;
        if (!found || (anchored && found != text.data))
            return false;
        text = str_slice(text, (size_t)(found - text.data) + literal.length, text.length);
        pattern = str_slice(pattern, (size_t)(open - pattern.data), pattern.length);
        const char *close = str_find(pattern, "}}");
        pattern = str_slice(pattern, close ? (size_t)(close - pattern.data) + 2 : pattern.length, pattern.length);
    }
}

typedef struct {
    Lines written, rendered;
} Texts;

static bool lines_fit(const Texts *texts, size_t written, size_t rendered)
{
    return written < texts->written.count && rendered < texts->rendered.count &&
           fits(texts->written.items[written].text, texts->rendered.items[rendered].text);
}

/* Negative if the line cannot be the one. */
static int score(const Texts *texts, size_t written, size_t rendered)
{
    const Line *ours = texts->written.items, *theirs = texts->rendered.items;
    if (!lines_fit(texts, written, rendered) || (ours[written].kind != SIZE_MAX && theirs[rendered].kind != SIZE_MAX &&
                                                 !lines_fit(texts, ours[written].kind, theirs[rendered].kind)))
        return -1;
    size_t a = ours[written].parent, b = theirs[rendered].parent;
    for (; lines_fit(texts, a, b); a = ours[a].parent)
        b = theirs[b].parent;
    if (a != SIZE_MAX || b != SIZE_MAX)
        return -1;
    int points = !str_find(ours[written].text, "{{");
    /* A neighbour without actions says more than one that fits anything. */
    for (size_t i = 1; i <= NEIGHBOURS; i++) {
        points += lines_fit(texts, written - i, rendered - i) ? 2 + !str_find(ours[written - i].text, "{{") : 0;
        points += lines_fit(texts, written + i, rendered + i) ? 2 + !str_find(ours[written + i].text, "{{") : 0;
    }
    return points;
}

/* SIZE_MAX if none fits. Of equals, the nth is taken for the nth such rendered line. */
static size_t best_line(const Texts *texts, size_t rendered, bool *is_tied)
{
    int best = 0;
    size_t ties = 0, first = SIZE_MAX, earlier = 0;
    for (size_t i = 0; i < texts->written.count; i++) {
        int points = score(texts, i, rendered);
        ties = points > best ? 0 : ties;
        first = points >= best && !ties ? i : first;
        ties += points >= best;
        best = MAX(best, points);
    }
    if (ties <= 1)
        return first;
    *is_tied = true;
    for (size_t i = 0; i < rendered; i++)
        earlier += score(texts, first, i) == best;
    for (size_t i = first; i < texts->written.count; i++)
        if (score(texts, i, rendered) == best && earlier-- % ties == 0)
            return i;
    return first;
}

const char *chart_file_of(Rendering *rendering, const char *helm_path)
{
    /* Some releases of Helm leave the chart's name off a path in crds/. */
    const char *path = path_join(rendering->arena, rendering->folder,
                                 starts_with(helm_path, "crds/") ? helm_path : text_after(helm_path, '/'));
    return strings_contain(rendering->inputs, path) ? path : NULL;
}

/* A file of crds/ has one comment for all its documents. */
static const char *template_of(Rendering *rendering, const Document *document)
{
    static const char comment[] = "# Source: ";
    Str before = str_slice(rendering->output->text, 0, MIN(document->range.end, document->range.start + LONGEST_LINE));
    for (;; document--) {
        Str text = str_slice(before, document == rendering->stream.documents.items ? 0 : document[-1].range.end,
                             before.length),
            line = {"", 0};
        for (const char *found; (found = str_find(text, comment));) {
            text = str_slice(text, (size_t)(found - text.data) + strlen(comment), text.length);
            str_next_line(&text, &line);
        }
        if (line.length)
            return chart_file_of(rendering, str_copy(rendering->arena, line));
        if (document == rendering->stream.documents.items)
            return NULL;
        before.length = document->range.start;
    }
}

static Range part_of_line(const Source *source, Str written, Str rendered, size_t start, size_t length)
{
    uint32_t from = (uint32_t)(written.data - source->text.data);
    const char *action = str_find(written, "{{");
    size_t same = action ? (size_t)(action - written.data) : written.length;
    if (start + length <= same || str_equal(written, rendered))
        return (Range){from + (uint32_t)MIN(start, written.length),
                       from + (uint32_t)MIN(start + length, written.length)};
    return (Range){from + (uint32_t)MIN(start, same), from + (uint32_t)written.length};
}

static const Lines *lines_of(Rendering *rendering, const char *name, const char *part, Str text)
{
    Lines *lines = map_ensure(rendering->arena, &rendering->files, KEY(name, part), sizeof *lines);
    if (!lines->count)
        *lines = read_lines(rendering->arena, text);
    return lines;
}

Origin locate_in_chart(Rendering *rendering, const Document *document, Range range)
{
    const char *path = template_of(rendering, document);
    if (!path)
        return (Origin){0};
    Source *source = rendering_file(rendering, path);
    Str output = rendering->output->text;
    Texts texts = {*lines_of(rendering, path, "lines", source->text),
                   *lines_of(rendering, "", format(rendering->arena, "%u", document->range.start),
                             str_slice(output, document->range.start, document->range.end))};
    size_t wanted = 0;
    while (wanted < texts.rendered.count &&
           texts.rendered.items[wanted].text.data + texts.rendered.items[wanted].text.length <=
               output.data + range.start)
        wanted++;
    /* What a helper or toYaml wrote has no line here: take the key that it stands under. */
    bool is_guess = false;
    for (size_t line = wanted; line < texts.rendered.count; line = texts.rendered.items[line].parent) {
        size_t found = best_line(&texts, line, &is_guess);
        Str rendered = texts.rendered.items[line].text;
        size_t offset = (size_t)(rendered.data - output.data),
               start = line == wanted ? range.start - MIN(range.start, offset) : 0;
        if (found != SIZE_MAX)
            return origin_at(source,
                             part_of_line(source, texts.written.items[found].text, rendered, start,
                                          line == wanted ? range.end - range.start : rendered.length),
                             is_guess);
        is_guess = true;
    }
    return origin_at(source, line_around(source, 0), true);
}
