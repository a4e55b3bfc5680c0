/* A short summary for a pull request's comment or a job page. All that may hold the user's text is in code spans. */
#include "report/report.h"

#include "report/escape.h"

/* A comment on GitHub holds 65,536 characters. A report has three lists, and under 3,000 bytes besides. */
enum { FINDINGS_BYTES = 40000, OTHER_LIST_BYTES = 10000 };
enum { MOST_FINDINGS = 25, MOST_OTHER_ITEMS = 15, MOST_PLACES = 4 };

/* Once an item does not fit, the rest are only counted. */
typedef struct {
    Buffer text;
    size_t most_items, most_bytes;
    size_t shown, left_out;
} List;

static void add_item(List *list, Buffer *item)
{
    if (list->left_out || list->shown == list->most_items || list->text.length + item->length > list->most_bytes) {
        list->left_out++;
        return;
    }
    put_str(&list->text, buffer_str(item));
    list->shown++;
}

static void put_list(Buffer *out, const char *heading, List *list, const char *full_report)
{
    if (list->shown || list->left_out)
        put_format(out, "\n### %s\n\n", heading);
    put_str(out, buffer_str(&list->text));
    if (list->left_out)
        put_format(out, "- And %zu more. %s them all.\n", list->left_out, full_report);
}

/* `lead` is our own Markdown. */
static void put_line(Buffer *out, const char *lead, const char *text, const char *explanation)
{
    put(out, lead);
    put_code_span(out, text);
    if (explanation && *explanation) {
        put(out, ": ");
        put_code_span(out, explanation);
    }
    put_char(out, '\n');
}

static void put_remark(Buffer *out, const char *title, const char *text)
{
    if (text && *text)
        put_line(out, format(out->arena, "  - %s: ", title), text, NULL);
}

static void put_finding_item(Buffer *out, const Report *report, const Finding *finding)
{
    Arena *arena = out->arena;
    put_line(out, format(arena, "- **%s** ", level_name(finding->level)), finding->rule->id, finding->message);
    size_t shown = MIN(finding->places.count, MOST_PLACES),
           hidden = finding->places.count - shown + finding->more_places;
    for (const Place *place = finding->places.items; place < finding->places.items + shown; place++)
        put_line(out, place->is_guess ? "  - Probably at " : "  - At ",
                 format(arena, "%s:%u", workspace_from_root(arena, report->workspace, place->path), place->start.line),
                 place->label);
    if (hidden)
        put_format(out, "  - And %zu more place%s.\n", hidden, plural_s(hidden));
    put_remark(out, "To reproduce", finding->command);
    put_remark(out, "This assumes", finding_doubt(finding));
    put_remark(out, "To fix it", finding->advice);
}

static void put_findings(Buffer *out, const Report *report)
{
    List list = {.text = buffer_new(out->arena), .most_items = MOST_FINDINGS, .most_bytes = FINDINGS_BYTES};
    for (int level = LEVEL_ERROR; level >= LEVEL_NOTE; level--) {
        for_each_ptr (Finding, finding, report->findings) {
            if ((int)finding->level != level || !report_shows(report, finding))
                continue;
            Arena scratch = {0};
            Buffer item = buffer_new(&scratch);
            put_finding_item(&item, report, finding);
            add_item(&list, &item);
            arena_free(&scratch);
        }
    }
    put_list(out, "Findings", &list, "`--format text` shows");
}

static void add_entry(List *list, const char *lead, const char *text, const char *explanation, const char *remedy)
{
    Arena scratch = {0};
    Buffer item = buffer_new(&scratch);
    put_line(&item, lead, text, explanation);
    put_remark(&item, "To fix it", remedy);
    add_item(list, &item);
    arena_free(&scratch);
}

static void put_unchecked(Buffer *out, const Report *report)
{
    Arena *arena = out->arena;
    List list = {.text = buffer_new(arena), .most_items = MOST_OTHER_ITEMS, .most_bytes = OTHER_LIST_BYTES};
    for_each_ptr (const char, error, report->errors)
        add_entry(&list, "- **The run is incomplete:** ", error, NULL, NULL);
    for_each (const BundleSummary, bundle, report->bundles)
        if (bundle->obstacle)
            add_entry(&list, "- The bundle ", bundle->name, bundle->obstacle, bundle->remedy);
    for_each (const BundleSummary, bundle, report->bundles)
        if (bundle->is_in_part)
            add_entry(&list, "- A part of ", bundle->name, join(arena, bundle->assumptions, "; "), NULL);
    for_each (const LedgerEntry, entry, report->skipped)
        if (entry->coverage == CHECKED_NOT)
            add_entry(&list, "- The path ", workspace_from_root(arena, report->workspace, entry->path), entry->reason,
                      NULL);
    put_list(out, "Not checked", &list, "`--format json` lists");
}

static void put_notices(Buffer *out, const Report *report)
{
    List list = {.text = buffer_new(out->arena), .most_items = MOST_OTHER_ITEMS, .most_bytes = OTHER_LIST_BYTES};
    for_each_ptr (const char, notice, report->notices)
        add_entry(&list, "- Notice: ", notice, NULL, NULL);
    put_list(out, "Notices", &list, "`--format text` shows");
}

void report_markdown(Buffer *out, const Report *report)
{
    put_format(out, "## hooklint: %s%s%s\n\n", report_verdict(out->arena, report),
               report->since ? " in this change" : "", report->errors.count ? ", and the run is incomplete" : "");
    put_line(out, "Summary: ", report_summary(out->arena, report), NULL);
    put_findings(out, report);
    put_unchecked(out, report);
    put_notices(out, report);
}
