/* Matches ignores against findings, in time that grows with their sum. */
#include "accept/ignore.h"

#include "base/hash.h"
#include "base/path.h"
#include "base/pattern_index.h"

/* Of one rule. Each is filed by its path, or without one by its object. */
typedef struct {
    PatternIndex by_path, by_object;
} Configured;

typedef struct {
    Arena arena;
    const Workspace *workspace;
    Map configured, annotations;
    Map comments[2]; /* by rule and file, sorted: those for lines, and those for documents */
} IgnoreIndex;

static int by_first_line(const void *a, const void *b)
{
    return COMPARE((*(Ignore *const *)a)->first_line, (*(Ignore *const *)b)->first_line);
}

static Key place_key(Arena *arena, const Ignore *ignore)
{
    return KEY(ignore->rule, ignore->written.path,
               format(arena, "%u:%u", ignore->written.start.line, ignore->written.start.column));
}

static void add_to_list(Arena *arena, Map *lists, Key key, Ignore *ignore)
{
    Ignores *list = map_ensure(arena, lists, key, sizeof *list);
    vec_push(arena, *list, ignore);
}

static void index_ignores(IgnoreIndex *index, Ignores ignores)
{
    Arena *arena = &index->arena;
    Map met = {0};
    ignores.items = arena_copy(arena, ignores.items, ignores.count * sizeof *ignores.items);
    vec_sort(ignores, by_first_line);
    for_each_ptr (Ignore, ignore, ignores) {
        if (ignore->kind == IGNORE_CONFIGURED) {
            Configured *configured = map_ensure(arena, &index->configured, KEY(ignore->rule), sizeof *configured);
            bool by_object = *ignore->object && (!*ignore->path || !strpbrk(ignore->object, "*?["));
            pattern_index_add(arena, by_object ? &configured->by_object : &configured->by_path,
                              by_object ? ignore->object : ignore->path, ignore);
        } else if (ignore->kind == IGNORE_ANNOTATION) {
            add_to_list(arena, &index->annotations, KEY(ignore->rule, ignore->bundle, ignore->object), ignore);
        } else if (map_add(arena, &met, place_key(arena, ignore))) {
            add_to_list(arena, &index->comments[ignore->kind == IGNORE_DOCUMENT], KEY(ignore->rule, ignore->path),
                        ignore);
        }
    }
}

static bool use(Ignore *ignore)
{
    return ignore->is_used = true;
}

static bool starts_by(const void *comment, const void *line)
{
    return (*(const Ignore *const *)comment)->first_line <= *(const uint32_t *)line;
}

/* Comments of one sort end in the order in which they start. */
static bool use_comments(const Ignores *comments, uint32_t line)
{
    size_t low = comments ? vec_partition(*comments, starts_by, &line) : 0;
    bool is_ignored = false;
    while (low && comments->items[--low]->last_line >= line)
        is_ignored = use(comments->items[low]);
    return is_ignored;
}

static bool use_configured(const Workspace *workspace, const Configured *configured, const Place *place)
{
    Arena scratch = {0};
    const char *path = workspace_absolute(&scratch, workspace, place->path);
    PatternValues candidates = {0};
    pattern_index_find(&scratch, &configured->by_path, path, &candidates);
    pattern_index_find(&scratch, &configured->by_object, place->object, &candidates);
    bool is_ignored = false;
    for_each_ptr (void, candidate, candidates) {
        Ignore *ignore = candidate;
        if ((!*ignore->object || path_matches(ignore->object, place->object)) &&
            (!*ignore->path || path_matches(ignore->path, path) || path_is_within(path, ignore->path)))
            is_ignored = use(ignore);
    }
    arena_free(&scratch);
    return is_ignored;
}

static bool is_ignored_at(const IgnoreIndex *index, const Finding *finding, const Place *place)
{
    const char *rule = finding->rule->id;
    const Configured *configured = map_get(&index->configured, KEY(rule));
    const Ignores *annotations = map_get(&index->annotations, KEY(rule, finding->bundles.items[0], place->object_id));
    bool is_ignored = configured && use_configured(index->workspace, configured, place);
    for (size_t i = 0; i < COUNT_OF(index->comments); i++)
        is_ignored |= use_comments(map_get(&index->comments[i], KEY(rule, place->path)), place->start.line);
    for (size_t i = 0; annotations && i < annotations->count; i++)
        is_ignored = use(annotations->items[i]);
    return is_ignored;
}

void ignores_accept(const Workspace *workspace, Ignores ignores, Findings findings)
{
    IgnoreIndex index = {.workspace = workspace};
    index_ignores(&index, ignores);
    for_each_ptr (Finding, finding, findings)
        for_each (const Place, place, finding->places)
            finding->is_accepted |= ignores.count && is_ignored_at(&index, finding, place);
    arena_free(&index.arena);
}

void ignores_report_unused(Arena *arena, Ignores ignores, const Level *levels, bool is_whole_run, Findings *findings)
{
    const Rule *own = rule_find("unused-ignore");
    Level level = rule_level(own, levels);
    /* One comment is met once for each bundle that reads its file. */
    Map settled = {0};
    for_each_ptr (Ignore, ignore, ignores)
        if (ignore->is_used)
            map_add(arena, &settled, place_key(arena, ignore));
    for_each_ptr (Ignore, ignore, ignores) {
        const Rule *rule = rule_find(ignore->rule);
        bool did_not_run = rule && rule_level(rule, levels) == LEVEL_OFF;
        bool needs_more =
            rule && (equal(rule->topic, "upgrade") || (ignore->kind == IGNORE_CONFIGURED && !is_whole_run));
        if (level == LEVEL_OFF || did_not_run || needs_more || !map_add(arena, &settled, place_key(arena, ignore)))
            continue;
        Finding *finding = NEW(arena, Finding);
        *finding = (Finding){.rule = own,
                             .level = level,
                             .symptom = "",
                             .advice = rule ? "remove it" : "name the rule to ignore",
                             .refusal = {"", "", ""},
                             .field = ignore->rule,
                             .scope = "",
                             .cause = hash_text(0, ignore->rule)};
        finding->message = rule ? format(arena, "there is no %s finding to ignore here", rule->id)
                                : rule_unknown_message(arena, ignore->rule);
        vec_push(arena, finding->places, ignore->written);
        finding->places.items[0].site = finding->cause;
        vec_push(arena, *findings, finding);
    }
}
