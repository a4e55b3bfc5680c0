#include "lint/ignore.h"

#include "base/path.h"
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
    Place written = {copy_text(owner, source->path),
                     source_position(source, start),
                     source_position(source, start + (uint32_t)strlen(MARKER)),
                     {format(owner, "%s %s", MARKER, rules), 0, strlen(MARKER)},
                     "",
                     "",
                     {0},
                     false};
    add_each_rule(
        owner,
        (Ignore){IGNORE_COMMENT, "", written.path, "", "", written.start.line, written.start.line, written, false},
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
            cover_up_to(ignores, first_above, end_above, number);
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
    cover_up_to(ignores, first_above, end_above, number);
}

void ignores_from_annotations(Arena *owner, Lint *lint, const char *bundle_name, Ignores *ignores)
{
    for_each_ptr (const Object, object, lint->wiring->bundle->written) {
        Node annotation = object_annotation(object, ANNOTATION);
        if (!node_is_set(annotation))
            continue;
        Place written = lint_place(owner, lint, annotation, "");
        add_each_rule(owner, (Ignore){IGNORE_ANNOTATION, "", "", written.object, bundle_name, 0, 0, written, false},
                      node_text(annotation), ignores);
    }
}

static bool covers(Arena *arena, const Workspace *workspace, const Ignore *ignore, const Finding *finding,
                   const Place *place)
{
    if (ignore->kind == IGNORE_COMMENT)
        return ignore->first_line <= place->start.line && place->start.line <= ignore->last_line;
    if (ignore->kind == IGNORE_ANNOTATION)
        return strings_contain(finding->bundles, ignore->bundle);
    const char *path = *ignore->path ? workspace_absolute(arena, workspace, place->path) : "";
    return (!*ignore->object || path_matches(ignore->object, place->object)) &&
           (!*ignore->path || path_matches(ignore->path, path) || path_is_within(path, ignore->path));
}

static Key key_of(IgnoreKind kind, const char *rule, const char *path, const char *object)
{
    return kind == IGNORE_COMMENT ? KEY(rule, path) : kind == IGNORE_ANNOTATION ? KEY(rule, "", object) : KEY(rule);
}

static bool is_ignored(Arena *arena, const Workspace *workspace, const Map *index, const Finding *finding)
{
    bool ignored = false;
    for_each (const Place, place, finding->places) {
        for (IgnoreKind kind = IGNORE_CONFIGURED; kind <= IGNORE_ANNOTATION; kind++) {
            const Ignores *candidates = map_get(index, key_of(kind, finding->rule->id, place->path, place->object));
            for (size_t i = 0; candidates && i < candidates->count; i++) {
                bool matches = covers(arena, workspace, candidates->items[i], finding, place);
                candidates->items[i]->is_used |= matches;
                ignored |= matches;
            }
        }
    }
    return ignored;
}

size_t ignores_apply(Arena *arena, const Workspace *workspace, Ignores ignores, Findings *findings)
{
    Map index = {0};
    for_each_ptr (Ignore, ignore, ignores) {
        Ignores *list =
            map_ensure(arena, &index, key_of(ignore->kind, ignore->rule, ignore->path, ignore->object), sizeof *list);
        vec_push(arena, *list, ignore);
    }
    size_t kept = 0, total = findings->count;
    for_each_ptr (Finding, finding, *findings)
        if (!ignores.count || !is_ignored(arena, workspace, &index, finding))
            findings->items[kept++] = finding;
    findings->count = kept;
    return total - kept;
}

static Key place_key(Arena *arena, const Ignore *ignore)
{
    return KEY(ignore->rule, ignore->written.path,
               format(arena, "%u:%u", ignore->written.start.line, ignore->written.start.column));
}

void ignores_report_unused(Arena *arena, Ignores ignores, const Level *levels, bool is_whole_run, Findings *findings)
{
    const Rule *own = rule_find("unused-ignore");
    Level level = levels[own - RULES] == LEVEL_UNSET ? own->level : levels[own - RULES];
    /* One comment is met once for each bundle that reads its file. */
    Map settled = {0};
    for_each_ptr (Ignore, ignore, ignores)
        if (ignore->is_used)
            map_add(arena, &settled, place_key(arena, ignore));
    for_each_ptr (Ignore, ignore, ignores) {
        const Rule *rule = rule_find(ignore->rule);
        bool did_not_run =
            rule && (levels[rule - RULES] == LEVEL_UNSET ? rule->level : levels[rule - RULES]) == LEVEL_OFF;
        bool needs_more =
            rule && (equal(rule->topic, "upgrade") || (ignore->kind == IGNORE_CONFIGURED && !is_whole_run));
        if (level == LEVEL_OFF || did_not_run || needs_more || !map_add(arena, &settled, place_key(arena, ignore)))
            continue;
        Finding *finding = NEW(arena, Finding);
        *finding = (Finding){.rule = own,
                             .level = level,
                             .symptom = "",
                             .advice = rule ? "remove it" : "name the rule to ignore",
                             .field = ignore->rule};
        finding->message = rule ? format(arena, "nothing here has the finding %s", rule->id)
                                : rule_unknown_message(arena, ignore->rule);
        vec_push(arena, finding->places, ignore->written);
        vec_push(arena, *findings, finding);
    }
}
