#include "report/report.h"

#include "kube/release.h"
#include "report/escape.h"

size_t report_count(const Report *report, Level level)
{
    size_t count = 0;
    for_each_ptr (Finding, finding, report->findings)
        count += finding->level == level;
    return count;
}

ReportTotals report_totals(const Report *report)
{
    ReportTotals totals = {0};
    for_each (const BundleSummary, bundle, report->bundles) {
        totals.objects += bundle->objects;
        totals.callers += bundle->callers;
        totals.unknown += bundle->unknown;
        totals.in_part += bundle->is_in_part;
        totals.unopened += bundle->unopened;
        ++*(bundle->obstacle ? &totals.unchecked : &totals.checked);
    }
    for_each (const LedgerEntry, entry, report->skipped)
        totals.skipped += entry->coverage == CHECKED_NOT;
    return totals;
}

bool finding_is_rendered(const Finding *finding)
{
    size_t reported = 0;
    while (reported + 1 < finding->places.count && finding->places.items[reported].is_shown_first)
        reported++;
    return finding->places.items[reported].rendered.text != NULL;
}

const char *finding_doubt(const Finding *finding)
{
    if (is_reliable(finding->certainty))
        return "";
    return finding->certainty == CERTAINTY_WEAK ? "the usual meaning of a flag, a port or a path with this name"
                                                : "a namespace, a name or a later step that is not in the manifests";
}

bool report_shows(const Report *report, const Finding *finding)
{
    return finding->level > LEVEL_NOTE || report->show_notes;
}

static void add_count(Arena *arena, Strings *parts, size_t count, const char *noun, const char *rest)
{
    if (count)
        vec_push(arena, *parts, format(arena, "%zu %s%s%s", count, noun, plural_s(count), rest));
}

const char *report_verdict(Arena *arena, const Report *report)
{
    ReportTotals totals = report_totals(report);
    Strings found = {0};
    add_count(arena, &found, report_count(report, LEVEL_ERROR), "error", "");
    add_count(arena, &found, report_count(report, LEVEL_WARNING), "warning", "");
    if (report->show_notes)
        add_count(arena, &found, report_count(report, LEVEL_NOTE), "note", "");
    bool is_incomplete = report->errors.count || totals.unchecked || totals.in_part;
    return found.count ? join(arena, found, ", ") : is_incomplete ? "nothing found" : "no problems";
}

static const char *releases_text(Arena *arena, const Report *report)
{
    Releases releases = {0};
    for_each_ptr (const char, text, report->releases)
        release_parse_targets(arena, text, release_parse, &releases);
    return join(arena, release_spans(arena, releases, " to "), " and ");
}

const char *report_summary(Arena *arena, const Report *report)
{
    ReportTotals totals = report_totals(report);
    const char *assumed = NULL;
    for_each (const BundleSummary, bundle, report->bundles)
        if (bundle->assumed_namespace)
            assumed = !assumed || equal(assumed, bundle->assumed_namespace) ? bundle->assumed_namespace : "";
    Strings besides = {0};
    if (!report->show_notes)
        add_count(arena, &besides, report_count(report, LEVEL_NOTE), "note", " (--notes shows them)");
    add_count(arena, &besides, report->fixed, "finding", " fixed");
    add_count(arena, &besides, report->ignored, "finding", " ignored");
    add_count(arena, &besides, report->baselined, "finding", " in the baseline");
    if (report->since)
        vec_push(arena, besides, format(arena, "only what is new since %s", report->since));
    add_count(arena, &besides, report->preexisting, "existing finding", " not shown");
    add_count(arena, &besides, totals.unchecked, "bundle", " not checked");
    add_count(arena, &besides, totals.in_part, "bundle", " partly checked");
    add_count(arena, &besides, totals.unknown, "reference", " not verified");
    add_count(arena, &besides, totals.skipped, "path", " skipped (`hooklint bundles` says why)");
    if (assumed)
        vec_push(arena, besides,
                 *assumed ? format(arena, "namespace \"%s\" inferred", assumed) : "namespaces inferred");
    if (report->errors.count)
        vec_push(arena, besides, "the run is incomplete");
    return format(arena, "%s in %zu object%s and %zu webhook%s%s, checked for Kubernetes %s%s%s",
                  report_verdict(arena, report), totals.objects, plural_s(totals.objects), totals.callers,
                  plural_s(totals.callers), totals.checked > 1 ? format(arena, " of %zu bundles", totals.checked) : "",
                  releases_text(arena, report), besides.count ? "; " : "", join(arena, besides, "; "));
}

const char *finding_details(Arena *arena, const Report *report, const Finding *finding)
{
    Buffer out = buffer_new(arena);
    put_plain(&out, finding->message);
    for_each (const Place, place, finding->places) {
        put(&out, "\nat ");
        put_plain(&out, format(arena, "%s:%u%s%s%s", workspace_from_root(arena, report->workspace, place->path),
                               place->start.line, place->is_guess ? " (a guess)" : "", *place->label ? ": " : "",
                               place->label));
    }
    if (finding->command)
        put_format(&out, "\nto reproduce: %s", plain(arena, finding->command));
    if (*finding_doubt(finding))
        put_format(&out, "\nthis assumes: %s", finding_doubt(finding));
    if (*finding->symptom)
        put_format(&out, "\nin the cluster: %s", plain(arena, finding->symptom));
    if (*finding->advice)
        put_format(&out, "\nfix: %s", plain(arena, finding->advice));
    return out.data;
}
