#include "report/report.h"

#include "report/escape.h"

size_t report_count(const Report *report, Level level)
{
    size_t count = 0;
    for_each_ptr (Finding, finding, report->findings)
        count += finding->level == level;
    return count;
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

const char *report_summary(Arena *arena, const Report *report)
{
    size_t objects = 0, callers = 0, checked = 0;
    const char *assumed = NULL;
    for_each (const BundleSummary, bundle, report->bundles) {
        objects += bundle->objects;
        callers += bundle->callers;
        checked += !bundle->obstacle;
        if (bundle->assumed_namespace)
            assumed = !assumed || equal(assumed, bundle->assumed_namespace) ? bundle->assumed_namespace : "";
    }
    Strings found = {0}, besides = {0};
    add_count(arena, &found, report_count(report, LEVEL_ERROR), "error", "");
    add_count(arena, &found, report_count(report, LEVEL_WARNING), "warning", "");
    add_count(arena, report->show_notes ? &found : &besides, report_count(report, LEVEL_NOTE), "note",
              report->show_notes ? "" : " (--notes shows them)");
    add_count(arena, &besides, report->fixed, "finding", " fixed");
    add_count(arena, &besides, report->ignored, "finding", " ignored");
    add_count(arena, &besides, report->baselined, "finding", " in the baseline");
    add_count(arena, &besides, report->bundles.count - checked, "bundle", " not checked");
    if (report->unopened)
        vec_push(arena, besides,
                 format(arena, "%zu HelmRelease%s or Application%s not opened", report->unopened,
                        plural_s(report->unopened), plural_s(report->unopened)));
    if (assumed)
        vec_push(arena, besides,
                 *assumed ? format(arena, "namespace \"%s\" inferred", assumed) : "namespaces inferred");
    if (report->errors.count)
        vec_push(arena, besides, "the run is incomplete");
    return format(arena, "%s in %zu object%s and %zu webhook%s%s, checked for Kubernetes %s%s%s",
                  found.count            ? join(arena, found, ", ")
                  : report->errors.count ? "nothing found"
                                         : "no problems",
                  objects, plural_s(objects), callers, plural_s(callers),
                  checked > 1 ? format(arena, " of %zu bundles", checked) : "", join(arena, report->releases, " and "),
                  besides.count ? "; " : "", join(arena, besides, "; "));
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
    if (*finding->symptom)
        put_format(&out, "\nin the cluster: %s", plain(arena, finding->symptom));
    if (*finding->advice)
        put_format(&out, "\nto mend it: %s", plain(arena, finding->advice));
    return out.data;
}
