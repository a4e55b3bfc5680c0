/* The format of schemas/report.schema.json. */
#include "report/report.h"

#include "base/json_writer.h"
#include "report/packages.h"

enum { REPORT_VERSION = 1 };

static void write_place(JsonWriter *json, const Place *place)
{
    json_open(json, NULL, '{');
    json_string(json, "path", place->path);
    json_number(json, "line", place->start.line);
    json_number(json, "column", place->start.column);
    json_number(json, "endLine", place->end.line);
    json_number(json, "endColumn", place->end.column);
    json_string(json, "label", place->label);
    json_string(json, "object", place->object);
    json_string(json, "excerpt", place->excerpt.text);
    if (place->rendered.text) {
        json_string(json, "rendered", place->rendered.text);
        json_bool(json, "guess", place->is_guess);
    }
    json_close(json, '}');
}

static void write_finding(JsonWriter *json, const Finding *finding)
{
    json_open(json, NULL, '{');
    json_string(json, "rule", finding->rule->id);
    json_string(json, "level", level_name(finding->level));
    json_string(json, "certainty", certainty_name(finding->certainty));
    json_string(json, "message", finding->message);
    json_string(json, "symptom", finding->symptom);
    json_string(json, "advice", finding->advice);
    if (finding->variation) {
        json_string(json, "variation", finding->variation);
        json_string(json, "command", finding->command);
    }
    json_string(json, "fingerprint", finding->fingerprint);
    json_bool(json, "fixable", finding->edits.count > 0);
    json_strings(json, "bundles", finding->bundles);
    json_open(json, "locations", '[');
    for_each (const Place, place, finding->places)
        write_place(json, place);
    json_close(json, ']');
    json_close(json, '}');
}

static void write_bundle(JsonWriter *json, const BundleSummary *bundle)
{
    json_open(json, NULL, '{');
    json_string(json, "name", bundle->name);
    json_string(json, "kind", bundle->kind);
    if (*bundle->package)
        json_string(json, "package", bundle->package);
    json_bool(json, "checked", !bundle->obstacle);
    json_number(json, "objects", bundle->objects);
    json_number(json, "webhooks", bundle->callers);
    json_number(json, "unknownReferences", bundle->unknown);
    if (bundle->assumed_namespace)
        json_string(json, "inferredNamespace", bundle->assumed_namespace);
    if (bundle->previous)
        json_string(json, "upgradeFrom", bundle->previous);
    if (bundle->assumptions.count) {
        json_strings(json, "assumed", bundle->assumptions);
        json_bool(json, "inPart", bundle->is_in_part);
    }
    if (bundle->obstacle) {
        json_string(json, "reason", bundle->obstacle);
        json_string(json, "remedy", bundle->remedy);
    }
    json_close(json, '}');
}

void json_skipped(JsonWriter *json, Ledger skipped)
{
    json_open(json, "skipped", '[');
    for_each (const LedgerEntry, entry, skipped) {
        json_open(json, NULL, '{');
        json_string(json, "path", entry->path);
        json_string(json, "reason", entry->reason);
        json_string(json, "checked", coverage_name(entry->coverage));
        json_close(json, '}');
    }
    json_close(json, ']');
}

void report_json(Buffer *out, const Report *report)
{
    ReportTotals totals = report_totals(report);
    JsonWriter json = {.out = out};
    json_open(&json, NULL, '{');
    json_number(&json, "version", REPORT_VERSION);
    json_open(&json, "findings", '[');
    for_each_ptr (Finding, finding, report->findings)
        write_finding(&json, finding);
    json_close(&json, ']');
    json_open(&json, "bundles", '[');
    for_each (const BundleSummary, bundle, report->bundles)
        write_bundle(&json, bundle);
    json_close(&json, ']');
    json_packages(&json, report);
    json_skipped(&json, report->skipped);
    json_strings(&json, "errors", report->errors);
    json_strings(&json, "notices", report->notices);
    json_open(&json, "summary", '{');
    json_strings(&json, "kubernetesVersions", report->releases);
    json_number(&json, "errors", report_count(report, LEVEL_ERROR));
    json_number(&json, "warnings", report_count(report, LEVEL_WARNING));
    json_number(&json, "notes", report_count(report, LEVEL_NOTE));
    json_number(&json, "ignored", report->ignored);
    json_number(&json, "baselined", report->baselined);
    if (report->since)
        json_number(&json, "preexisting", report->preexisting);
    json_number(&json, "fixed", report->fixed);
    json_number(&json, "unopened", totals.unopened);
    json_number(&json, "unchecked", totals.unchecked);
    json_number(&json, "checkedInPart", totals.in_part);
    json_number(&json, "unknownReferences", totals.unknown);
    json_number(&json, "skipped", totals.skipped);
    json_close(&json, '}');
    json_close(&json, '}');
}
