#include "render/template_error.h"

#include "base/path.h"
#include "render/chart_values.h"
#include "render/origin.h"
#include "render/template_reads.h"

static const char *find_last(const char *text, const char *part)
{
    const char *last = NULL;
    for (const char *at = text; (at = strstr(at, part)); at++)
        last = at;
    return last;
}

/* The last `chart/templates/a.yaml:12:3` that names a file. */
static void read_place(Rendering *rendering, const char *message, TemplateError *error)
{
    for (const char *at = message; (at = strstr(at, "/templates/")); at++) {
        const char *start = at, *end = at + strcspn(at, ":\"\n");
        while (start > message && !strchr(" \n(\"", start[-1]))
            start--;
        if (*end != ':' || !is_digit(end[1]))
            continue;
        error->path = chart_file_of(rendering, str_copy(rendering->arena, (Str){start, (size_t)(end - start)}));
        error->line = (uint32_t)strtoul(end + 1, NULL, 10);
    }
}

/* Of `at <.Values.a.b>:`, this is `a.b`. */
static const char *key_in(Arena *arena, const char *message)
{
    const char *at = find_last(message, "at <");
    at = at ? at + strlen("at <") + (at[strlen("at <")] == '$') : "";
    if (!starts_with(at, ".Values."))
        return NULL;
    at += strlen(".Values.");
    return at[values_key_length(at)] == '>' ? str_copy(arena, (Str){at, values_key_length(at)}) : NULL;
}

static const char *helper_in(Arena *arena, const char *message)
{
    bool is_missing = contains(message, "no template \"") || contains(message, "\" not defined");
    const char *at =
        contains(message, "no template \"") ? find_last(message, "no template \"") : find_last(message, "template \"");
    return is_missing && at ? text_before(arena, text_after(at, '"'), '"') : NULL;
}

TemplateError template_error_read(Rendering *rendering, const char *message)
{
    static const char no_map[] = "nil pointer evaluating interface {}.";
    Arena *arena = rendering->arena;
    TemplateError error = {.subject = ""};
    if (starts_with(message, "execution error")) {
        read_place(rendering, text_before(arena, message, ')'), &error);
        error.kind = TEMPLATE_REFUSAL;
        return error;
    }
    read_place(rendering, message, &error);
    const char *key = key_in(arena, message), *helper = helper_in(arena, message), *field = strstr(message, no_map);
    const char *end =
        key && field ? find_last(key, format(arena, ".%s", text_before(arena, field + strlen(no_map), '\n'))) : NULL;
    if (helper)
        return (TemplateError){helper, error.path, error.line, TEMPLATE_NO_HELPER};
    if (end)
        return (TemplateError){str_copy(arena, (Str){key, (size_t)(end - key)}), error.path, error.line,
                               TEMPLATE_NO_MAP};
    if (key && contains(message, "; expected string") && !node_is_set(chart_value(rendering, key).node))
        return (TemplateError){key, error.path, error.line, TEMPLATE_NO_STRING};
    return error;
}

const char *template_error_summary(Rendering *rendering, TemplateError error)
{
    size_t input = 0;
    while (input < rendering->inputs.count && !(error.path && equal(rendering->inputs.items[input], error.path)))
        input++;
    /* A helper's name may be computed from a value. */
    return format(rendering->arena, "%d %zu %u %s", error.kind, input, error.line,
                  error.kind == TEMPLATE_NO_HELPER ? "" : error.subject);
}

TemplateError template_error_from_summary(Rendering *rendering, const char *summary)
{
    char *rest;
    TemplateErrorKind kind = (TemplateErrorKind)strtoul(summary, &rest, 10);
    size_t input = strtoul(rest, &rest, 10);
    uint32_t line = (uint32_t)strtoul(rest, &rest, 10);
    return (TemplateError){rest + (*rest == ' '),
                           input < rendering->inputs.count ? rendering->inputs.items[input] : NULL, line, kind};
}

Node template_error_meant_key(Rendering *rendering, TemplateError error)
{
    bool is_own = error.path && path_is_within(error.path, path_join(rendering->arena, rendering->folder, "templates"));
    return error.kind == TEMPLATE_NO_MAP && is_own ? chart_value_meant(rendering, error.subject, true) : (Node){0};
}
