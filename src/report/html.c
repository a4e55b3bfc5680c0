/* One page that needs nothing else: no scripts, fonts or images. */
#include "report/report.h"

#include "lint/page.h"
#include "report/escape.h"
#include "report/html_wiring.h"

static const char HEAD[] =
    "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
    "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
    "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\n"
    "<title>hooklint report</title>\n";

static const char STYLE[] =
    ":root{color-scheme:light dark;--ink:#1c2128;--faint:#57606a;--page:#fff;--panel:#f5f6f8;--line:#c9d0d8;"
    "--error:#c62828;--warning:#8a5a00;--note:#0a66b5;--made:#e7f0fb}\n"
    "@media(prefers-color-scheme:dark){:root{--ink:#e3e8ee;--faint:#9aa5b1;--page:#14181d;--panel:#1e242b;"
    "--line:#414b56;--error:#ff8a80;--warning:#e6b450;--note:#79b8ff;--made:#1b2d44}}\n"
    "body{margin:0 auto;padding:1rem 1.5rem 3rem;max-width:72rem;background:var(--page);color:var(--ink);"
    "font:15px/1.5 system-ui,sans-serif;overflow-wrap:anywhere}\n"
    "a{color:var(--note)}h2{margin-top:2rem;border-bottom:1px solid var(--line)}h3{font-size:1rem;margin:.6rem 0}\n"
    "pre,code,svg text{font-family:ui-monospace,Menlo,Consolas,monospace}\n"
    "pre{margin:.2rem 0 .6rem;padding:.4rem .6rem;background:var(--panel);overflow-x:auto;font-size:13px}\n"
    "article{margin:1rem 0;padding:.2rem 1rem;border:1px solid var(--line);"
    "border-left:4px solid var(--level,var(--line))}\n"
    ".error{--level:var(--error)}.warning{--level:var(--warning)}.note{--level:var(--note)}\n"
    ".level{color:var(--level)}.place,.legend,dt{color:var(--faint)}.place{margin:0}\n"
    "mark{background:none;color:var(--level);font-weight:bold;text-decoration:underline}\n"
    "dl{display:grid;grid-template-columns:max-content 1fr;gap:.1rem 1rem}dd{margin:0}\n"
    "svg{display:block;margin-bottom:1.5rem}svg text{font-size:11px;fill:var(--ink)}\n"
    "svg .aside{fill:var(--faint)}svg .fault{fill:var(--error);font-weight:bold}\n"
    "rect{fill:var(--panel);stroke:var(--faint)}.made rect{fill:var(--made)}path{fill:none;stroke:var(--faint)}\n"
    ".unseen rect,path.unseen{stroke-dasharray:5 3}.broken rect,path.broken{stroke:var(--error);stroke-width:2}\n";

static void put_element(Buffer *out, const char *name, const char *text)
{
    put_format(out, "<%s>", name);
    put_markup(out, text);
    put_format(out, "</%s>\n", name);
}

static void put_term(Buffer *out, const char *term, const char *text)
{
    if (!*text)
        return;
    put_element(out, "dt", term);
    put_element(out, "dd", text);
}

static void put_excerpt(Buffer *out, Arena *scratch, const Excerpt *excerpt)
{
    Str text = str_of(excerpt->text);
    put_markup(out, str_copy(scratch, str_slice(text, 0, excerpt->mark_start)));
    put(out, "<mark>");
    put_markup(out, str_copy(scratch, str_slice(text, excerpt->mark_start, excerpt->mark_end)));
    put(out, "</mark>");
    put_markup(out, excerpt->text + excerpt->mark_end);
}

static void put_place(Buffer *out, Arena *scratch, const Place *place)
{
    put(out, "<p class=\"place\">");
    put_markup(out, format(scratch, "%s:%u:%u%s%s%s", place->path, place->start.line, place->start.column,
                           place->is_guess ? " (this line is a guess)" : "", *place->label ? ": " : "", place->label));
    put(out, "</p>\n<pre>");
    put_excerpt(out, scratch, &place->excerpt);
    if (place->rendered.text &&
        !str_equal(str_trim(str_of(place->rendered.text)), str_trim(str_of(place->excerpt.text)))) {
        put(out, "\n<span class=\"place\">rendered as</span>\n");
        put_excerpt(out, scratch, &place->rendered);
    }
    put(out, "</pre>\n");
}

static void put_article(Buffer *out, const Finding *finding)
{
    Arena scratch = {0};
    const char *level = level_name(finding->level), *id = finding->rule->id;
    put_format(out, "<article class=\"finding %s\">\n<h3><span class=\"level\">%s</span> <a href=\"#rule-%s\">%s</a>: ",
               level, level, id, id);
    put_markup(out, finding->message);
    put(out, "</h3>\n");
    for_each (const Place, place, finding->places)
        put_place(out, &scratch, place);
    put(out, "<dl>\n");
    if (finding->more_places)
        put_term(out, "Also at",
                 format(&scratch, "%zu more place%s", finding->more_places, plural_s(finding->more_places)));
    if (finding_is_rendered(finding))
        put_term(out, "Found in", join(&scratch, finding->bundles, "; "));
    put_term(out, "This assumes", finding_doubt(finding));
    put_term(out, "In the cluster", finding->symptom);
    put_term(out, finding->edits.count ? "Fix (--fix applies it)" : "Fix", finding->advice);
    put(out, "</dl>\n</article>\n");
    arena_free(&scratch);
}

static void put_gaps(Buffer *out, Arena *scratch, const Report *report)
{
    Strings gaps = {0};
    for_each_ptr (const char, error, report->errors)
        vec_push(scratch, gaps, format(scratch, "The run failed: %s", error));
    for_each (const BundleSummary, bundle, report->bundles)
        if (bundle->obstacle)
            vec_push(scratch, gaps,
                     format(scratch, "Not checked: %s: %s. Fix: %s", bundle->name, bundle->obstacle, bundle->remedy));
    for_each_ptr (const char, notice, report->notices)
        vec_push(scratch, gaps, format(scratch, "Notice: %s", notice));
    put(out, gaps.count ? "<ul>\n" : "");
    for_each_ptr (const char, gap, gaps)
        put_element(out, "li", gap);
    put(out, gaps.count ? "</ul>\n" : "");
}

static void put_wiring(Buffer *out, Arena *scratch, const Chains *chains)
{
    FoldedGraph graph = graph_fold(scratch, chains);
    if (graph.count)
        put(out,
            "<h2 id=\"wiring\">Wiring</h2>\n<p class=\"legend\">A red box is broken. A dashed box cannot be checked "
            "offline. A rounded box is made at run time. Point at a box to see its file and line.</p>\n");
    for_each_ptr (BundleRoutes, bundle, graph) {
        put_element(out, "h3", join(scratch, bundle->bundles, "; "));
        put_wiring_svg(out, bundle);
    }
}

/* A rule's page starts at the first level, which is the third here. */
static void put_help(Buffer *out, Arena *scratch, const Rule *rule)
{
    static const char *const headings[][2] = {{"h3>", "h5>"}, {"h2>", "h4>"}, {"h1>", "h3>"}};
    const char *page = page_as_html(scratch, page_markdown(rule));
    for (size_t i = 0; i < COUNT_OF(headings); i++)
        page = replace_all(scratch, page, headings[i][0], headings[i][1]);
    put_format(out, "<article id=\"rule-%s\">\n%s</article>\n", rule->id, page);
}

void report_html(Buffer *out, const Report *report)
{
    Arena scratch = {0};
    bool *is_used = NEW_ARRAY(&scratch, bool, RULE_COUNT);
    size_t shown = 0;
    put_format(out, "%s<style>\n%s</style>\n</head>\n<body>\n<h1>hooklint report</h1>\n", HEAD, STYLE);
    put_element(out, "p", report_summary(&scratch, report));
    put_gaps(out, &scratch, report);
    for_each_ptr (Finding, finding, report->findings) {
        if (!report_shows(report, finding))
            continue;
        put(out, shown++ ? "" : "<h2 id=\"findings\">Findings</h2>\n");
        put_article(out, finding);
        is_used[finding->rule - RULES] = true;
    }
    put_wiring(out, &scratch, &report->chains);
    put(out, shown ? "<h2 id=\"rules\">Rules</h2>\n" : "");
    for (size_t i = 0; i < RULE_COUNT; i++)
        if (is_used[i])
            put_help(out, &scratch, &RULES[i]);
    put(out, "</body>\n</html>\n");
    arena_free(&scratch);
}
