#include "render/template_lines.h"

#include "base/hash.h"
#include "base/platform.h"
#include "syntax/yaml_skip.h"
#include "syntax/yaml_split.h"

#include <inttypes.h>

enum {
    NEIGHBOURS = 6,
    MOST_LINES = 1000000,
    MOST_CANDIDATES = 256,
    FEW_LINES = 8,       /* a word in no more is rare */
    LANDMARK_REACH = 64, /* in lines */
    LONGEST_WORD = 63,
    MOST_BYTES_FOR_WORDS = 256, /* of a line */
    KEY_PATH_NAME_SIZE = 17,
};

typedef Vec(size_t) Indexes;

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

static uint64_t key_path_of(const Lines *lines, const Line *line)
{
    uint64_t above = line->parent == SIZE_MAX ? 1 : lines->items[line->parent].key_path;
    const char *colon = memchr(line->text.data, ':', line->fixed_length);
    if (!above || (!colon && line->fixed_length < line->text.length))
        return 0;
    Str key = {line->text.data, colon ? (size_t)(colon - line->text.data) : line->text.length};
    return hash_str(above, key) | 1;
}

static Lines read_lines(Arena *arena, Str text, bool skips_schemas)
{
    Lines lines = {0};
    size_t first = 0, kind = SIZE_MAX;
    for (Str raw; str_next_line(&text, &raw) && lines.count < MOST_LINES;) {
        Line line = {.text = str_trim(raw), .indent = str_indent(raw), .parent = lines.count - 1};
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
        const char *action = str_find(line.text, "{{");
        line.fixed_length = action ? (size_t)(action - line.text.data) : line.text.length;
        line.key_path = key_path_of(&lines, &line);
        vec_push(arena, lines, line);
        size_t indent;
        if (skips_schemas && yaml_is_schema_key(raw, &indent))
            text = str_slice(text, yaml_skip_block(text, indent), text.length);
    }
    set_kind(&lines, first, kind);
    return lines;
}

Lines lines_read(Arena *arena, Str text)
{
    return read_lines(arena, text, false);
}

static bool ends_by(const void *line, const void *place)
{
    Str text = ((const Line *)line)->text;
    return text.data + text.length <= (const char *)place;
}

size_t lines_find(const Lines *lines, const char *place)
{
    return vec_partition(*lines, ends_by, place);
}

static const char *key_path_name(char name[KEY_PATH_NAME_SIZE], uint64_t key_path)
{
    snprintf(name, KEY_PATH_NAME_SIZE, "%" PRIx64, key_path);
    return name;
}

static Indexes *lines_with_keys(const Template *template, uint64_t key_path)
{
    char name[KEY_PATH_NAME_SIZE];
    return map_get(&template->by_key_path, KEY(key_path_name(name, key_path)));
}

Template template_read(Arena *arena, Str text, bool skips_schemas)
{
    Template template = {.lines = read_lines(arena, text, skips_schemas)};
    for (size_t i = 0; i < template.lines.count; i++) {
        uint64_t key_path = template.lines.items[i].key_path;
        Indexes *alike = lines_with_keys(&template, key_path);
        if (!alike)
            alike = map_ensure(arena, &template.by_key_path,
                               KEY(key_path_name(arena_bytes(arena, KEY_PATH_NAME_SIZE), key_path)), sizeof *alike);
        vec_push(arena, *alike, i);
    }
    return template;
}

static bool has_action(const Line *line)
{
    return line->fixed_length < line->text.length;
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
        const char *found =
            literal.length ? find_bytes(text.data, text.length, literal.data, literal.length) : text.data;
        if (!found || (anchored && found != text.data))
            return false;
        text = str_slice(text, (size_t)(found - text.data) + literal.length, text.length);
        pattern = str_slice(pattern, (size_t)(open - pattern.data), pattern.length);
        /* Only one of the branches is written. */
        if (str_starts_with(str_trim(str_slice(pattern, 2 + (open[2] == '-'), pattern.length)), "if ") &&
            (!anchored || literal.length))
            return true;
        const char *close = str_find(pattern, "}}");
        pattern = str_slice(pattern, close ? (size_t)(close - pattern.data) + 2 : pattern.length, pattern.length);
    }
}

bool line_fits(const Line *written, Str rendered)
{
    return has_action(written) ? fits(written->text, rendered) : str_equal(written->text, rendered);
}

typedef struct {
    Lines written, rendered;
} Texts;

static bool lines_fit(const Texts *texts, size_t written, size_t rendered)
{
    return written < texts->written.count && rendered < texts->rendered.count &&
           line_fits(&texts->written.items[written], texts->rendered.items[rendered].text);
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
    int points = !has_action(&ours[written]);
    /* A neighbour without actions says more than one that fits anything. */
    for (size_t i = 1; i <= NEIGHBOURS; i++) {
        points += lines_fit(texts, written - i, rendered - i) ? 2 + !has_action(&ours[written - i]) : 0;
        points += lines_fit(texts, written + i, rendered + i) ? 2 + !has_action(&ours[written + i]) : 0;
    }
    return points;
}

typedef struct {
    size_t lines[2 * MOST_CANDIDATES];
    size_t count;
} Candidates;

static void add_candidates(Candidates *candidates, const Indexes *more)
{
    for (size_t i = 0; more && i < MIN(more->count, MOST_CANDIDATES); i++)
        candidates->lines[candidates->count++] = more->items[i];
}

static int compare_indexes(const void *a, const void *b)
{
    const size_t *first = a, *second = b;
    return (*first > *second) - (*first < *second);
}

/* Keeps those that fit best, in the template's order, and returns their score. */
static int keep_best(const Texts *texts, size_t rendered, Candidates *candidates)
{
    int best = 0;
    size_t kept = 0;
    for (size_t i = 0; i < candidates->count; i++) {
        int points = score(texts, candidates->lines[i], rendered);
        kept = points > best ? 0 : kept;
        best = MAX(best, points);
        if (points == best)
            candidates->lines[kept++] = candidates->lines[i];
    }
    candidates->count = kept;
    qsort(candidates->lines, kept, sizeof *candidates->lines, compare_indexes);
    return best;
}

/* Of equals, the nth is taken for the nth such rendered line. */
static LineMatch best_of(const Texts *texts, size_t rendered, Candidates *candidates)
{
    enum { MOST_LINES_COUNTED = 1024 };
    int best = keep_best(texts, rendered, candidates);
    if (!candidates->count)
        return (LineMatch){0};
    size_t earlier = 0;
    for (size_t i = rendered - MIN(rendered, MOST_LINES_COUNTED); candidates->count > 1 && i < rendered; i++)
        earlier += score(texts, candidates->lines[0], i) == best;
    return (LineMatch){&texts->written.items[candidates->lines[earlier % candidates->count]], candidates->count > 1};
}

static bool take_word(Str *rest, char word[LONGEST_WORD + 1])
{
    size_t start = 0, length = 0;
    while (start < rest->length && !is_alnum(rest->data[start]))
        start++;
    for (; start + length < rest->length && length < LONGEST_WORD && is_alnum(rest->data[start + length]); length++)
        word[length] = rest->data[start + length];
    word[length] = '\0';
    *rest = str_slice(*rest, start + length, rest->length);
    return length > 0;
}

static void index_words(Arena *arena, Template *template)
{
    char word[LONGEST_WORD + 1];
    for (size_t i = 0; i < template->lines.count; i++) {
        for (Str rest = str_slice(template->lines.items[i].text, 0, MOST_BYTES_FOR_WORDS); take_word(&rest, word);) {
            Indexes *lines = map_get(&template->by_word, KEY(word));
            lines = lines ? lines : map_ensure(arena, &template->by_word, KEY(copy_text(arena, word)), sizeof *lines);
            if (lines->count <= FEW_LINES)
                vec_push(arena, *lines, i);
        }
    }
}

/* The only template line that fits this one among those that share a rare word with it, or SIZE_MAX. */
static size_t landmark_for(const Template *template, const Texts *texts, size_t rendered)
{
    char word[LONGEST_WORD + 1];
    Str rest = rendered < texts->rendered.count ? texts->rendered.items[rendered].text : (Str){"", 0};
    for (rest = str_slice(rest, 0, MOST_BYTES_FOR_WORDS); take_word(&rest, word);) {
        const Indexes *lines = map_get(&template->by_word, KEY(word));
        Candidates candidates;
        candidates.count = 0;
        add_candidates(&candidates, lines && lines->count <= FEW_LINES ? lines : NULL);
        keep_best(texts, rendered, &candidates);
        if (candidates.count && candidates.lines[0] == candidates.lines[candidates.count - 1])
            return candidates.lines[0];
    }
    return SIZE_MAX;
}

/* The best line around the place at which it would be if no action added or dropped a line since the landmark. */
static LineMatch best_around(const Texts *texts, size_t rendered, size_t expected)
{
    Candidates candidates = {.count = 0};
    for (size_t i = expected - MIN(expected, LANDMARK_REACH); i <= expected + LANDMARK_REACH; i++)
        candidates.lines[candidates.count++] = i;
    keep_best(texts, rendered, &candidates);
    size_t nearest = 0;
    while (nearest + 1 < candidates.count && candidates.lines[nearest] + candidates.lines[nearest + 1] < 2 * expected)
        nearest++;
    if (!candidates.count)
        return (LineMatch){0};
    return (LineMatch){&texts->written.items[candidates.lines[nearest]],
                       candidates.count > 1 && candidates.lines[nearest] != expected};
}

static LineMatch best_near_landmark(Arena *arena, Template *template, const Texts *texts, size_t rendered)
{
    if (!template->by_word.count)
        index_words(arena, template);
    for (size_t distance = 0; distance <= LANDMARK_REACH; distance++) {
        size_t above = landmark_for(template, texts, rendered - distance);
        if (above != SIZE_MAX)
            return best_around(texts, rendered, above + distance);
        size_t below = landmark_for(template, texts, rendered + distance);
        if (below != SIZE_MAX)
            return best_around(texts, rendered, below - MIN(below, distance));
    }
    return (LineMatch){0};
}

static LineMatch find_match(Arena *arena, Template *template, const Texts *texts, size_t rendered)
{
    uint64_t key_path = texts->rendered.items[rendered].key_path;
    const Indexes *alike = key_path ? lines_with_keys(template, key_path) : NULL, *open = lines_with_keys(template, 0);
    bool are_too_many = (alike && alike->count > MOST_CANDIDATES) || (open && open->count > MOST_CANDIDATES);
    LineMatch match = are_too_many ? best_near_landmark(arena, template, texts, rendered) : (LineMatch){0};
    if (match.line)
        return match;
    Candidates candidates = {.count = 0};
    add_candidates(&candidates, alike);
    add_candidates(&candidates, open);
    match = best_of(texts, rendered, &candidates);
    match.is_guess |= are_too_many;
    return match;
}

LineMatch template_match(Arena *arena, Template *template, Lines *rendered, size_t index)
{
    Line *line = &rendered->items[index];
    if (!line->is_matched)
        line->match = find_match(arena, template, &(Texts){template->lines, *rendered}, index);
    line->is_matched = true;
    return line->match;
}
