/* SARIF 2.1.0, within what GitHub code scanning takes. */
#include "report/report.h"

#include "base/json_writer.h"
#include "lint/page.h"
#include "report/escape.h"

enum { MOST_RESULTS = 25000 };

typedef struct {
    JsonWriter json;
    Arena scratch;
    const Report *report;
} Sarif;

static void write_text(JsonWriter *json, const char *key, const char *text)
{
    json_open(json, key, '{');
    json_string(json, "text", text);
    json_close(json, '}');
}

/* Brackets make links and braces make arguments, so a name must make neither. */
static const char *literal(Arena *arena, const char *text)
{
    Buffer out = buffer_new(arena);
    for (text = plain(arena, text); *text; text++) {
        if (strchr("[]\\<{}", *text))
            put_char(&out, (char)(*text == '{' || *text == '}' ? *text : '\\'));
        put_char(&out, *text);
    }
    return out.data;
}

static void write_artifact(Sarif *sarif, const char *shown_path)
{
    const char *path = workspace_from_root(&sarif->scratch, sarif->report->workspace, shown_path);
    Buffer uri = buffer_new(&sarif->scratch);
    put(&uri, *path == '/' ? "file://" : "");
    for (; *path; path++) {
        if (is_alnum(*path) || strchr("/-._~", *path))
            put_char(&uri, *path);
        else
            put_format(&uri, "%%%02X", (unsigned char)*path);
    }
    json_open(&sarif->json, "artifactLocation", '{');
    json_string(&sarif->json, "uri", uri.data);
    json_close(&sarif->json, '}');
}

static void write_region(JsonWriter *json, const char *key, Position start, Position end)
{
    json_open(json, key, '{');
    json_number(json, "startLine", start.line);
    json_number(json, "startColumn", start.column);
    json_number(json, "endLine", end.line);
    json_number(json, "endColumn", end.column);
    json_close(json, '}');
}

static void write_location(Sarif *sarif, const Place *place, size_t id)
{
    JsonWriter *json = &sarif->json;
    json_open(json, NULL, '{');
    if (id)
        json_number(json, "id", id);
    json_open(json, "physicalLocation", '{');
    write_artifact(sarif, place->path);
    write_region(json, "region", place->start, place->end);
    json_close(json, '}');
    if (*place->label)
        write_text(json, "message", literal(&sarif->scratch, place->label));
    json_close(json, '}');
}

static void write_fix(Sarif *sarif, const Finding *finding)
{
    JsonWriter *json = &sarif->json;
    json_open(json, "fixes", '[');
    json_open(json, NULL, '{');
    write_text(json, "description", literal(&sarif->scratch, *finding->advice ? finding->advice : finding->message));
    json_open(json, "artifactChanges", '[');
    for_each (const Edit, edit, finding->edits) {
        json_open(json, NULL, '{');
        write_artifact(sarif, edit->path);
        json_open(json, "replacements", '[');
        json_open(json, NULL, '{');
        write_region(json, "deletedRegion", edit->start, edit->end);
        write_text(json, "insertedContent", edit->text);
        json_close(json, '}');
        json_close(json, ']');
        json_close(json, '}');
    }
    json_close(json, ']');
    json_close(json, '}');
    json_close(json, ']');
}

/* GitHub shows a related location only if the message links to it. */
static const char *message_of(Arena *arena, const Finding *finding)
{
    enum { MOST_LINKS = 8 };
    const Place *places = finding->places.items;
    Buffer text = buffer_new(arena);
    put_format(&text, "%s.", literal(arena, finding->message));
    for (size_t i = 1; i < MIN(finding->places.count, MOST_LINKS); i++)
        put_format(&text, "\n[%s](%zu)", *places[i].label ? literal(arena, places[i].label) : "also here", i);
    if (places->rendered.text)
        put_format(&text, "\nRendered as: %s%s",
                   literal(arena, str_copy(arena, str_trim(str_of(places->rendered.text)))),
                   places->is_guess ? " (this line is a guess)" : "");
    if (*finding_doubt(finding))
        put_format(&text, "\nThis assumes: %s", finding_doubt(finding));
    if (*finding->symptom)
        put_format(&text, "\nIn the cluster: %s", literal(arena, finding->symptom));
    if (*finding->advice)
        put_format(&text, "\nFix: %s", literal(arena, finding->advice));
    return text.data;
}

static void write_result(Sarif *sarif, const Finding *finding)
{
    JsonWriter *json = &sarif->json;
    json_open(json, NULL, '{');
    json_string(json, "ruleId", finding->rule->id);
    json_number(json, "ruleIndex", (size_t)(finding->rule - RULES));
    json_string(json, "level", level_name(finding->level));
    write_text(json, "message", message_of(&sarif->scratch, finding));
    json_open(json, "locations", '[');
    write_location(sarif, finding->places.items, 0);
    json_close(json, ']');
    json_open(json, "relatedLocations", '[');
    for (size_t i = 1; i < finding->places.count; i++)
        write_location(sarif, &finding->places.items[i], i);
    json_close(json, ']');
    json_open(json, "partialFingerprints", '{');
    json_string(json, "primaryLocationLineHash", finding->fingerprint); /* the only key that GitHub reads */
    json_close(json, '}');
    if (finding->edits.count)
        write_fix(sarif, finding);
    json_close(json, '}');
    arena_free(&sarif->scratch);
}

/* Every log lists all rules, so only those with results carry their example. */
static void write_rule(Sarif *sarif, const Rule *rule, bool has_results)
{
    JsonWriter *json = &sarif->json;
    const char *page = has_results ? page_markdown(rule) : page_without_example(&sarif->scratch, rule);
    json_open(json, NULL, '{');
    json_string(json, "id", rule->id);
    write_text(json, "shortDescription", rule->summary);
    write_text(json, "fullDescription", rule->summary);
    json_open(json, "help", '{');
    json_string(json, "text", page_as_text(&sarif->scratch, page));
    json_string(json, "markdown", page);
    json_close(json, '}');
    json_open(json, "defaultConfiguration", '{');
    json_string(json, "level", level_name(rule->level == LEVEL_OFF ? LEVEL_WARNING : rule->level));
    json_bool(json, "enabled", rule->level != LEVEL_OFF);
    json_close(json, '}');
    json_open(json, "properties", '{');
    json_strings(json, "tags", (Strings){(const char *[]){rule->topic}, 1, 1});
    json_close(json, '}');
    json_close(json, '}');
}

static void write_notification(Sarif *sarif, const char *level, const char *text)
{
    json_open(&sarif->json, NULL, '{');
    json_string(&sarif->json, "level", level);
    write_text(&sarif->json, "message", literal(&sarif->scratch, text));
    json_close(&sarif->json, '}');
}

static void write_invocation(Sarif *sarif)
{
    JsonWriter *json = &sarif->json;
    const Report *report = sarif->report;
    json_open(json, "invocations", '[');
    json_open(json, NULL, '{');
    json_bool(json, "executionSuccessful", !report->errors.count);
    json_open(json, "toolExecutionNotifications", '[');
    for_each_ptr (const char, error, report->errors)
        write_notification(sarif, "error", error);
    for_each (const BundleSummary, bundle, report->bundles)
        if (bundle->obstacle)
            write_notification(sarif, "warning",
                               format(&sarif->scratch, "not checked: %s: %s", bundle->name, bundle->obstacle));
    for_each_ptr (const char, notice, report->notices)
        write_notification(sarif, "note", notice);
    if (report->findings.count > MOST_RESULTS)
        write_notification(sarif, "warning",
                           format(&sarif->scratch, "only the first %d findings are listed", MOST_RESULTS));
    json_close(json, ']');
    json_close(json, '}');
    json_close(json, ']');
}

void report_sarif(Buffer *out, const Report *report)
{
    Sarif sarif = {.json = {.out = out}, .report = report};
    JsonWriter *json = &sarif.json;
    json_open(json, NULL, '{');
    json_string(json, "$schema",
                "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json");
    json_string(json, "version", "2.1.0");
    json_open(json, "runs", '[');
    json_open(json, NULL, '{');
    json_open(json, "tool", '{');
    json_open(json, "driver", '{');
    json_string(json, "name", "hooklint");
    json_string(json, "semanticVersion", HOOKLINT_VERSION);
    json_open(json, "rules", '[');
    bool *has_results = NEW_ARRAY(&sarif.scratch, bool, RULE_COUNT);
    for_each_ptr (Finding, finding, report->findings)
        has_results[finding->rule - RULES] = true;
    for (size_t i = 0; i < RULE_COUNT; i++)
        write_rule(&sarif, &RULES[i], has_results[i]);
    json_close(json, ']');
    json_close(json, '}');
    json_close(json, '}');
    json_string(json, "columnKind", "unicodeCodePoints");
    write_invocation(&sarif);
    json_open(json, "results", '[');
    for (size_t i = 0; i < MIN(report->findings.count, MOST_RESULTS); i++)
        write_result(&sarif, report->findings.items[i]);
    json_close(json, ']');
    json_close(json, '}');
    json_close(json, ']');
    json_close(json, '}');
    arena_free(&sarif.scratch);
}
