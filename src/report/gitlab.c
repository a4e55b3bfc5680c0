/* GitLab's Code Quality report. */
#include "report/report.h"

#include "base/json_writer.h"
#include "report/escape.h"

void report_gitlab(Buffer *out, const Report *report)
{
    static const char *const severities[] = {"info", "info", "minor", "critical"};
    JsonWriter json = {.out = out};
    json_open(&json, NULL, '[');
    for_each_ptr (Finding, finding, report->findings) {
        if (!report_shows(report, finding))
            continue;
        json_open(&json, NULL, '{');
        json_string(&json, "description", finding_details(out->arena, report, finding));
        json_string(&json, "check_name", finding->rule->id);
        json_string(&json, "fingerprint", finding->fingerprint);
        json_string(&json, "severity", severities[finding->level]);
        json_open(&json, "location", '{');
        json_string(&json, "path", workspace_from_root(out->arena, report->workspace, finding->places.items->path));
        json_open(&json, "lines", '{');
        json_number(&json, "begin", finding->places.items->start.line);
        json_close(&json, '}');
        json_close(&json, '}');
        json_close(&json, '}');
    }
    json_close(&json, ']');
}
