#include "accept/merge.h"

#include "base/map.h"

#include <inttypes.h>

/* Bounds the search among the findings of one rule at one place. */
enum { MOST_COMPARED = 16 };

typedef struct {
    Finding *finding;
    size_t order;
} Entry;

/* The findings of one cause. */
typedef struct {
    Finding *head; /* the one that says the most */
    Strings bundles;
} Twins;

typedef Vec(Twins *) TwinsList;

static int compare_positions(const Place *a, const Place *b)
{
    int order = strcmp(a->path, b->path);
    order = order ? order : COMPARE(a->start.line, b->start.line);
    return order ? order : COMPARE(a->start.column, b->start.column);
}

/* The order of their first places, then of their rules. */
static int findings_compare_places(const Finding *a, const Finding *b)
{
    int order = compare_positions(a->places.items, b->places.items);
    return order ? order : strcmp(a->rule->id, b->rule->id);
}

static const char *bundle_of(const Finding *finding)
{
    return finding->bundles.count ? finding->bundles.items[0] : "";
}

static int by_place_and_bundle(const void *first, const void *second)
{
    const Entry *a = first, *b = second;
    int order = findings_compare_places(a->finding, b->finding);
    order = order ? order : strcmp(bundle_of(a->finding), bundle_of(b->finding));
    return order ? order : COMPARE(a->order, b->order);
}

static int by_message(const void *first, const void *second)
{
    const Finding *a = (*(Twins *const *)first)->head, *b = (*(Twins *const *)second)->head;
    int order = strcmp(a->message, b->message);
    return order ? order : COMPARE(a->cause, b->cause);
}

static bool has_place(const Finding *finding, const Place *wanted)
{
    for_each (const Place, place, finding->places)
        if (!compare_positions(place, wanted))
            return true;
    return false;
}

/* Overlays give the objects of a base other names and namespaces, and still one edit repairs them all. A line that a
 * chart's values fill in may need one edit for each set of values. */
static bool has_same_places(const Finding *a, const Finding *b)
{
    if (a->places.count > b->places.count)
        return has_same_places(b, a);
    for_each (const Place, place, a->places)
        if (!has_place(b, place))
            return false;
    return !contains(a->places.items[0].excerpt.text, "{{");
}

static bool says_more(const Finding *a, const Finding *b)
{
    if (a->level != b->level)
        return a->level > b->level;
    return !a->variation != !b->variation ? !a->variation : a->places.count > b->places.count;
}

static Twins *twins_by_places(TwinsList causes, const Finding *finding)
{
    for (size_t i = 0; i < MIN(causes.count, MOST_COMPARED); i++) {
        Twins *twins = causes.items[i];
        if (twins->bundles.count && !equal(vec_last(twins->bundles), bundle_of(finding)) &&
            twins->head->is_accepted == finding->is_accepted && has_same_places(twins->head, finding))
            return twins;
    }
    return NULL;
}

static void add_twin(Arena *arena, Twins *twins, Finding *finding)
{
    if (!twins->head || says_more(finding, twins->head)) {
        finding->next_twin = twins->head;
        twins->head = finding;
    } else {
        finding->next_twin = twins->head->next_twin;
        twins->head->next_twin = finding;
    }
    if (finding->bundles.count && (!twins->bundles.count || !equal(vec_last(twins->bundles), bundle_of(finding))))
        vec_push(arena, twins->bundles, bundle_of(finding));
}

/* The entries have one rule and one first place. */
static void merge_at_one_place(Arena *arena, const Entry *entries, size_t count, Findings *merged)
{
    Arena scratch = {0};
    Map by_cause = {0};
    TwinsList causes = {0};
    for (size_t i = 0; i < count; i++) {
        Finding *finding = entries[i].finding;
        Key key = KEY(format(&scratch, "%" PRIx64 " %d", finding->cause, finding->is_accepted));
        Twins *twins = map_get(&by_cause, key);
        twins = twins ? twins : twins_by_places(causes, finding);
        if (!twins) {
            twins = NEW(&scratch, Twins);
            vec_push(&scratch, causes, twins);
        }
        map_set(&scratch, &by_cause, key, twins);
        add_twin(arena, twins, finding);
    }
    vec_sort(causes, by_message);
    for_each_ptr (Twins, twins, causes) {
        twins->head->bundles = twins->bundles;
        vec_push(arena, *merged, twins->head);
    }
    arena_free(&scratch);
}

/* With several targets, an API is deprecated in some and removed in the later ones. One edit fixes both. The findings
 * are sorted by place. */
static void drop_deprecations_of_removed(Findings *findings)
{
    size_t kept = 0;
    for (size_t i = 0; i < findings->count; i++) {
        Finding *finding = findings->items[i];
        bool is_covered = false;
        if (equal(finding->rule->id, "api-deprecated") && !finding->is_accepted) {
            for (size_t j = i + 1; j < MIN(findings->count, i + MOST_COMPARED); j++) {
                const Finding *other = findings->items[j];
                is_covered |= equal(other->rule->id, "api-removed") && other->level >= finding->level &&
                              !compare_positions(other->places.items, finding->places.items) &&
                              equal(other->refusal.api_version, finding->refusal.api_version);
            }
        }
        if (!is_covered)
            findings->items[kept++] = finding;
    }
    findings->count = kept;
}

void findings_merge(Arena *arena, Findings *findings)
{
    Arena scratch = {0};
    Vec(Entry) entries = {0};
    for_each_ptr (Finding, finding, *findings)
        vec_push(&scratch, entries, (Entry){finding, entries.count});
    vec_sort(entries, by_place_and_bundle);
    findings->count = 0;
    for (size_t first = 0, end; first < entries.count; first = end) {
        for (end = first + 1;
             end < entries.count && !findings_compare_places(entries.items[first].finding, entries.items[end].finding);)
            end++;
        merge_at_one_place(arena, entries.items + first, end - first, findings);
    }
    drop_deprecations_of_removed(findings);
    arena_free(&scratch);
}
