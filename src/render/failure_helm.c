#include "render/failure.h"

#include "base/path.h"
#include "kube/secrets.h"
#include "render/chart_index.h"
#include "render/messages.h"
#include "render/origin.h"
#include "render/template_error.h"

typedef struct {
    const char *name; /* of the template, as Helm prints it; NULL if the message names none */
    const char *path; /* NULL if the template lies in an archive */
    uint32_t line;
    const char *rest; /* of the message */
} TemplatePlace;

/* `execution error at (chart/templates/a.yaml:12:3): rest`, or the like. */
static TemplatePlace place_in(Rendering *rendering, const char *message)
{
    static const char *const openings[] = {"parse error at (", "execution error at (", "template: "};
    const char *at = message;
    for (size_t i = 0; i < COUNT_OF(openings); i++)
        at += starts_with(message, openings[i]) ? strlen(openings[i]) : 0;
    size_t length = strcspn(at, ":\n");
    const char *name = str_copy(rendering->arena, (Str){at, length}), *path = chart_file_of(rendering, name);
    if (!contains(name, "/templates/") || at[length] != ':' || (!path && message_name_length(name) < length))
        return (TemplatePlace){.rest = message};
    at += length + 1;
    return (TemplatePlace){name, path, (uint32_t)strtoul(at, NULL, 10), at + strspn(at, "0123456789:) \n")};
}

static void add_if_broken(Rendering *rendering, const char *path)
{
    if (strings_contain(rendering->broken_files, path) || !stream_first_error(rendering_parsed_file(rendering, path)))
        return;
    vec_push(rendering->arena, rendering->broken_files, path);
    if (!equal(path_name(path), "Chart.yaml"))
        secrets_hide_all_values(rendering_file(rendering, path));
}

static void find_broken_files(Rendering *rendering, const Chart *chart, const char *message)
{
    Arena *arena = rendering->arena;
    const char *subcharts = path_join(arena, chart->path, "charts");
    add_if_broken(rendering, rendering->main_file);
    add_if_broken(rendering, path_join(arena, chart->path, "values.yaml"));
    for_each_ptr (const char, path, chart->helm->values)
        add_if_broken(rendering, path);
    for_each_ptr (const char, path, chart->files)
        if (path_is_within(path, subcharts) && is_one_of(path_name(path), "Chart.yaml values.yaml") &&
            contains(message, format(arena, "cannot load %s", path_name(path))))
            add_if_broken(rendering, path);
}

/* Returns whether the line is hidden. */
static bool blame_line(Rendering *rendering, const char *path, uint32_t number)
{
    Source *source = rendering_file(rendering, path ? path : rendering->main_file);
    Range all = {0, (uint32_t)source->text.length};
    Range line = line_around(source, source_line_start(source, path ? number : 1));
    secrets_hide_unparsed(source, all);
    credentials_hide_unparsed(source, all);
    rendering->fault_at = node_at_range(source, line);
    rendering->fault_is_certain = true;
    return source_is_hidden(source, line);
}

/* Only what the template's own text holds is quoted. */
bool blame_wrong_name(Rendering *rendering, const Completion *completion, const char *message)
{
    Arena *arena = rendering->arena;
    TemplateError error = template_error_read(rendering, message);
    if (!error.path || !str_find(rendering_file(rendering, error.path)->text, error.subject))
        return false;
    Node meant = template_error_meant_key(rendering, error);
    if (node_is_set(meant)) {
        const char *dot = strrchr(error.subject, '.');
        rendering->fault = format(arena, "this template reads .Values.%s, but values.yaml has %.*s%s", error.subject,
                                  dot ? (int)(dot - error.subject) + 1 : 0, error.subject, meant.key);
        rendering->fault_meant = node_key(meant);
    } else if (error.kind == TEMPLATE_NO_HELPER && !completion->dropped.count) {
        rendering->fault = format(arena, "this template uses the helper \"%s\", which is not defined", error.subject);
        rendering->fault_meant = chart_helper_meant(rendering, error.subject);
    }
    if (rendering->fault)
        blame_line(rendering, error.path, error.line);
    return rendering->fault != NULL;
}

static void blame_template(Rendering *rendering, TemplatePlace place, Strings command)
{
    Arena *arena = rendering->arena;
    bool is_hidden = blame_line(rendering, place.path, place.line);

    const char *cause = message_quote(arena, "template", place.rest).text;
    /* In a hidden line, what Helm takes for a name may be part of a password. */
    if (cause && strchr(cause, '"') && is_hidden)
        cause = NULL;
    rendering->fault =
        format(arena, "this template cannot be parsed: %s", cause ? cause : message_withheld(arena, command));
}

/* The text of `required` or `fail`, into which a chart may print any value. */
static const char *quote_chart(Rendering *rendering, const Chart *chart, const char *message)
{
    Vec(Str) templates = {0};
    for_each_ptr (const char, path, chart->files)
        if (contains(path, "templates/"))
            vec_push(rendering->arena, templates, rendering_file(rendering, path)->text);
    const char *hint = strstr(message, "\n\nUse --debug");
    message = hint ? str_copy(rendering->arena, (Str){message, (size_t)(hint - message)}) : message;
    return message_written_parts(rendering->arena, message, templates.items, templates.count);
}

static const char *quote_schema_violations(Arena *arena, const char *message)
{
    enum { MOST_READ = 1000, MOST_SHOWN = 5 };
    Strings violations = {0}, lines = split(arena, message, '\n');
    lines.count = MIN(lines.count, MOST_READ);
    for_each_ptr (const char, line, lines) {
        const char *text = message_quote(arena, "schema", line).text;
        if (text)
            vec_push(arena, violations, text + strspn(text, "- "));
    }
    vec_sort(violations, compare_strings); /* Helm's order changes from run to run */
    const char *more = violations.count > MOST_SHOWN ? "; ..." : "";
    violations.count = MIN(violations.count, MOST_SHOWN);
    return violations.count
               ? format(arena, "the values do not match values.schema.json: %s%s", join(arena, violations, "; "), more)
               : NULL;
}

static const char *remedy_for(Arena *arena, const Chart *chart, const char *cause)
{
    if (equal(cause, "dependency"))
        return format(arena, "run `helm dependency build` in %s; hooklint does not download anything", chart->path);
    if (equal(cause, "old-helm"))
        return "use Helm 3.16 or later, which can skip downloading a remote schema";
    if (equal(cause, "kube-version"))
        return "set --kubernetes-version to a version that the chart supports";
    if (equal(cause, "files"))
        return format(arena, "fix the files of %s, so that `helm template` works", chart->path);
    return format(arena, "set its values in .hooklint.yaml: bundles: [{path: %s, values: [FILE], set: [KEY=VALUE]}]",
                  chart->path);
}

void explain_helm_failure(Rendering *rendering, const Completion *completion, const char *message, Strings command)
{
    Arena *arena = rendering->arena;
    const Chart *chart = completion->chart;
    find_broken_files(rendering, chart, message);
    if (rendering->broken_files.count || blame_wrong_name(rendering, completion, message))
        return;
    TemplatePlace place = place_in(rendering, message);
    if (place.name && starts_with(message, "parse error")) {
        blame_template(rendering, place, command);
        return;
    }
    Quote quote = {NULL, ""};
    if (starts_with(message, "execution error"))
        quote.text = quote_chart(rendering, chart, place.rest);
    else if (starts_with(message, "values don't meet"))
        quote.text = quote_schema_violations(arena, message);
    else
        quote = message_quote(arena, "helm", rendering_shorten_paths(rendering, place.rest));
    const char *where = place.name ? format(arena, "%s:%u: ", place.path ? place.path : place.name, place.line) : "";
    rendering->obstacle =
        format(arena, "helm: %s%s", where, quote.text ? quote.text : message_withheld(arena, command));
    rendering->remedy = remedy_for(arena, chart, completion->dropped.count ? "dependency" : quote.cause);
    if (rendering->missing_charts.count)
        rendering->remedy = format(arena, "run `helm dependency build` in %s, or " PULL_ADVICE, chart->path);
}
