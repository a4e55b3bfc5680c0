#include "report/report.h"

#include "base/utf8.h"
#include "report/escape.h"
#include "report/packages.h"

enum { MOST_PLACES_SHOWN = 6, MOST_ALIKE_SHOWN = 20, MOST_PAIRS_SHOWN = 20 };

typedef struct {
    Buffer *out;
    Arena *scratch;
    int gutter;
    const char *level, *frame, *bold, *reset;
} Pen;

static size_t shown_width(Arena *scratch, const char *text, size_t length)
{
    return utf8_length(str_of(plain(scratch, str_copy(scratch, (Str){text, length}))));
}

static void put_rule(const Pen *pen)
{
    put_format(pen->out, "%s%*s |%s\n", pen->frame, pen->gutter, "", pen->reset);
}

static void put_remark(const Pen *pen, const char *title, const char *text)
{
    if (*text)
        put_format(pen->out, "%s%*s =%s %s%s:%s %s\n", pen->frame, pen->gutter, "", pen->reset, pen->bold, title,
                   pen->reset, plain(pen->scratch, text));
}

static void put_place(const Pen *pen, const Place *place, bool is_primary)
{
    Buffer *out = pen->out;
    const Excerpt *excerpt = &place->excerpt;
    size_t start = shown_width(pen->scratch, excerpt->text, excerpt->mark_start),
           end = shown_width(pen->scratch, excerpt->text, excerpt->mark_end);
    put_format(out, "%s%*s%s%s %s:%u:%u%s\n", pen->frame, pen->gutter, "", is_primary ? "-->" : ":::", pen->reset,
               plain(pen->scratch, place->path), place->start.line, place->start.column,
               place->is_guess ? " (this line is a guess)" : "");
    put_rule(pen);
    put_format(out, "%s%*u |%s %s\n", pen->frame, pen->gutter, place->start.line, pen->reset,
               plain(pen->scratch, excerpt->text));
    put_format(out, "%s%*s |%s %*s%s", pen->frame, pen->gutter, "", pen->reset, (int)start, "",
               is_primary ? pen->level : pen->frame);
    put_repeated(out, is_primary ? '^' : '-', end > start ? end - start : 1);
    put_format(out, "%s%s%s\n", *place->label ? " " : "", plain(pen->scratch, place->label), pen->reset);
    Str rendered = str_trim(str_of(place->rendered.text ? place->rendered.text : ""));
    if (!str_equal(rendered, str_trim(str_of(excerpt->text))))
        put_remark(pen, "rendered as", str_copy(pen->scratch, rendered));
}

static void put_hop(const Pen *pen, const Place *hop)
{
    Str line = str_trim(str_of(hop->excerpt.text));
    put_remark(pen, hop->label,
               format(pen->scratch, "%s:%u:%u: %.*s", hop->path, hop->start.line, hop->start.column, (int)line.length,
                      line.data));
}

/* Returns how many were left out. */
static size_t put_places(Pen *pen, const Finding *finding)
{
    Vec(const Place *) ends = {0};
    for_each (const Place, place, finding->places)
        if (!place->leads_from)
            vec_push(pen->scratch, ends, place);
    size_t hidden = ends.count - MIN(ends.count, MOST_PLACES_SHOWN);
    ends.count -= hidden;
    for_each_ptr (const Place, place, ends)
        pen->gutter = MAX(pen->gutter, snprintf(NULL, 0, "%u", place->start.line));
    for_each_ptr (const Place, place, ends) {
        put_place(pen, place, place == finding->places.items);
        for_each (const Place, hop, finding->places)
            if (hop->leads_from == (size_t)(place - finding->places.items) + 1)
                put_hop(pen, hop);
        put_rule(pen);
    }
    return hidden + finding->more_places;
}

static void put_alike(const Pen *pen, Findings alike)
{
    for (size_t i = 0; i < MIN(alike.count, MOST_ALIKE_SHOWN); i++) {
        const Place *place = alike.items[i]->places.items;
        put_remark(pen, "also at",
                   format(pen->scratch, "%s:%u:%u%s%s", place->path, place->start.line, place->start.column,
                          *place->label ? ", " : "", place->label));
    }
    if (alike.count > MOST_ALIKE_SHOWN)
        put_remark(pen, "and",
                   format(pen->scratch, "%zu more; --format json lists them all", alike.count - MOST_ALIKE_SHOWN));
}

static void put_group(Buffer *out, const Finding *finding, Findings alike, bool color)
{
    static const char *const level_colors[] = {"", "\x1b[1;36m", "\x1b[1;33m", "\x1b[1;31m"};
    Arena scratch = {0};
    Pen pen = color ? (Pen){out, &scratch, 1, level_colors[finding->level], "\x1b[1;34m", "\x1b[1m", "\x1b[0m"}
                    : (Pen){out, &scratch, 1, "", "", "", ""};
    put_format(out, "%s%s[%s]%s%s: %s%s\n", pen.level, level_name(finding->level), finding->rule->id, pen.reset,
               pen.bold, plain(&scratch, finding->message), pen.reset);
    size_t hidden = put_places(&pen, finding);
    if (hidden)
        put_remark(&pen, "and", format(&scratch, "%zu more place%s", hidden, plural_s(hidden)));
    put_alike(&pen, alike);
    if (finding_is_rendered(finding))
        put_remark(&pen, "in", join(&scratch, finding->bundles, "; "));
    put_remark(&pen, "to reproduce", finding->command ? finding->command : "");
    put_remark(&pen, "this assumes", finding_doubt(finding));
    put_remark(&pen, "in the cluster", finding->symptom);
    put_remark(&pen, finding->edits.count ? "fix (or use --fix)" : "fix", finding->advice);
    put_remark(&pen, "help", format(&scratch, "hooklint explain %s", finding->rule->id));
    arena_free(&scratch);
}

void put_finding(Buffer *out, const Finding *finding, bool color)
{
    put_group(out, finding, (Findings){0}, color);
}

/* Equal for findings that would be printed the same, but for their first place. */
static Key appearance_of(Arena *arena, const Finding *finding)
{
    Buffer rest = buffer_new(arena);
    put_format(&rest, "%d %d %s", finding->level, finding->edits.count > 0,
               finding_is_rendered(finding) ? join(arena, finding->bundles, ";") : "");
    for (size_t i = 1; i < finding->places.count; i++)
        put_format(&rest, " %s:%u", finding->places.items[i].path, finding->places.items[i].start.line);
    return KEY(finding->rule->id, finding->message, finding->advice, rest.data);
}

/* Places that each need the same edit are separate findings, and are printed as one group. */
static void put_findings(Buffer *out, const Report *report)
{
    Arena scratch = {0};
    Map by_appearance = {0};
    Vec(Findings *) groups = {0};
    for_each_ptr (Finding, finding, report->findings) {
        if (!report_shows(report, finding))
            continue;
        Findings *group = map_ensure(&scratch, &by_appearance, appearance_of(&scratch, finding), sizeof *group);
        if (!group->count)
            vec_push(&scratch, groups, group);
        vec_push(&scratch, *group, finding);
    }
    for_each_ptr (Findings, group, groups) {
        put_group(out, group->items[0], (Findings){group->items + 1, group->count - 1, 0}, report->color);
        put_char(out, '\n');
    }
    arena_free(&scratch);
}

static void put_pairs(Buffer *out, const Report *report, bool are_paired)
{
    Arena *arena = out->arena;
    const char *title = are_paired ? "compared" : "not compared";
    size_t count = 0;
    for_each (const BundleSummary, bundle, report->bundles)
        if (bundle->previous && !bundle->obstacle && !*bundle->previous != are_paired && ++count <= MOST_PAIRS_SHOWN)
            put_format(out, "%s: %s%s%s\n", title, plain(arena, bundle->name),
                       are_paired ? " with " : ", which has no previous release", plain(arena, bundle->previous));
    if (count > MOST_PAIRS_SHOWN)
        put_format(out, "%s: %zu more; --format json lists them all\n", title, count - MOST_PAIRS_SHOWN);
}

typedef struct {
    const char *remedy;
    Strings lines;
} Unchecked;

/* The bundles of one catalog that are not checked for one reason share a line. Each remedy is given once. */
static void put_unchecked(Buffer *out, BundleSummaries bundles)
{
    Arena *arena = out->arena;
    if (!bundles.count)
        return;
    MapOf(Unchecked) by_remedy = {0};
    Vec(Unchecked *) groups = {0};
    const BundleSummary *end = bundles.items + bundles.count;
    for (const BundleSummary *first = bundles.items, *next; first < end; first = next) {
        size_t more = 0;
        for (next = first + 1; first->obstacle && *first->package && next < end && next->path == first->path &&
                               (!next->obstacle || equal(next->obstacle, first->obstacle));
             next++)
            more += next->obstacle != NULL;
        if (!first->obstacle)
            continue;
        Unchecked *group = typed_ensure(arena, by_remedy, KEY(first->remedy));
        if (!group->remedy)
            vec_push(arena, groups, group);
        group->remedy = first->remedy;
        vec_push(arena, group->lines,
                 format(arena, "not checked: %s%s: %s\n", plain(arena, first->name),
                        more ? format(arena, " and %zu more", more) : "", plain(arena, first->obstacle)));
    }
    for_each_ptr (Unchecked, group, groups)
        put_format(out, "%s  fix: %s\n", join(arena, group->lines, ""), plain(arena, group->remedy));
}

void report_text(Buffer *out, const Report *report)
{
    Arena *arena = out->arena;
    put_findings(out, report);
    put_pairs(out, report, true);
    put_pairs(out, report, false);
    put_unchecked(out, report->bundles);
    for_each_ptr (const char, notice, report->notices)
        put_format(out, "notice: %s\n", plain(arena, notice));
    put_package_table(out, report);
    put_format(out, "%s\n", plain(arena, report_summary(arena, report)));
}
