/* Workflow commands, which GitHub Actions shows as annotations. */
#include "report/report.h"

#include "report/escape.h"

static void put_encoded(Buffer *out, const char *text, const char *special)
{
    for (; *text; text++) {
        if (strchr(special, *text))
            put_format(out, "%%%02X", (unsigned char)*text);
        else
            put_char(out, *text);
    }
}

void report_github(Buffer *out, const Report *report)
{
    Arena *arena = out->arena;
    for_each_ptr (Finding, finding, report->findings) {
        const Place *place = finding->places.items;
        if (!report_shows(report, finding))
            continue;
        put_format(out, "::%s file=", finding->level == LEVEL_NOTE ? "notice" : level_name(finding->level));
        put_encoded(out, plain(arena, workspace_from_root(arena, report->workspace, place->path)), "%:,");
        put_format(out, ",line=%u,endLine=%u,col=%u,endColumn=%u,title=%s::", place->start.line, place->end.line,
                   place->start.column, place->end.column, finding->rule->id);
        put_encoded(out, finding_details(arena, report, finding), "%\r\n");
        put_char(out, '\n');
    }
    for_each (const BundleSummary, bundle, report->bundles) {
        if (!bundle->obstacle)
            continue;
        put(out, "::warning title=not checked::");
        put_encoded(out, plain(arena, format(arena, "%s: %s; %s", bundle->name, bundle->obstacle, bundle->remedy)),
                    "%");
        put_char(out, '\n');
    }
    put_format(out, "%s\n", plain(arena, report_summary(arena, report)));
}
