/* JUnit XML: a failed case for each finding, and a case for each bundle that has none. */
#include "report/report.h"

#include "report/escape.h"

/* `element` is NULL for a case that passed. */
static void put_case(Buffer *out, const char *class_name, const char *name, const char *element, const char *details)
{
    put(out, "    <testcase classname=\"");
    put_markup(out, class_name);
    put(out, "\" name=\"");
    put_markup(out, name);
    put(out, "\">");
    if (element) {
        Strings lines = split(out->arena, details, '\n');
        put_format(out, "<%s message=\"", element);
        put_markup(out, text_before(out->arena, details, '\n'));
        put(out, "\">");
        for_each_ptr (const char, line, lines) {
            put_markup(out, line);
            put(out, "&#10;");
        }
        put_format(out, "</%s>", element);
    }
    put(out, "</testcase>\n");
}

void report_junit(Buffer *out, const Report *report)
{
    Arena *arena = out->arena;
    Buffer cases = buffer_new(arena);
    Map failed = {0};
    size_t failures = 0, skipped = 0, passed = 0;
    for_each_ptr (Finding, finding, report->findings) {
        if (!report_shows(report, finding))
            continue;
        const Place *place = finding->places.items;
        put_case(&cases, finding->rule->id,
                 format(arena, "%s:%u:%u", place->path, place->start.line, place->start.column), "failure",
                 finding_details(arena, report, finding));
        for_each_ptr (const char, bundle, finding->bundles)
            map_add(arena, &failed, KEY(bundle));
        failures++;
    }
    for_each (const BundleSummary, bundle, report->bundles) {
        if (map_get(&failed, KEY(bundle->name)))
            continue;
        put_case(&cases, "bundle", bundle->name, bundle->obstacle ? "skipped" : NULL, bundle->obstacle);
        ++*(bundle->obstacle ? &skipped : &passed);
    }
    for_each_ptr (const char, error, report->errors)
        put_case(&cases, "run", error, "error", error);
    put_format(out,
               "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n  <testsuite name=\"hooklint\" tests=\"%zu\" "
               "failures=\"%zu\" errors=\"%zu\" skipped=\"%zu\">\n",
               failures + skipped + passed + report->errors.count, failures, report->errors.count, skipped);
    put(out, cases.data);
    put(out, "  </testsuite>\n</testsuites>\n");
}
