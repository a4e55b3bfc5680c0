/* Stand-ins for the values and helpers without which a chart does not render. Each reads as a variable, so as unknown.
 * No change adds or removes a line, so Helm's messages still name the user's lines. */
#include "render/completion.h"

#include "kube/conventions.h"
#include "render/chart_index.h"
#include "render/chart_values.h"

#define UNKNOWN_VALUE "${VALUE}"

static void assume(Completion *completion, const char *assumption)
{
    Rendering *rendering = completion->rendering;
    if (!strings_contain(rendering->assumptions, assumption))
        vec_push(rendering->arena, rendering->assumptions, assumption);
}

static bool stand_in(Completion *completion, const char *assumption)
{
    assume(completion, assumption);
    return completion->rendering->has_stand_ins = true;
}

/* ---- Text of templates ---- */

/* Past one argument: a string, an expression in parentheses, or a word. */
static const char *after_argument(const char *at)
{
    for (int depth = 0; *at && (depth || (!is_space(*at) && !strchr(")}", *at))); at++) {
        depth += (*at == '(') - (*at == ')');
        if (*at != '"' && *at != '`')
            continue;
        for (char quote = *at++; *at && *at != quote; at++)
            at += quote == '"' && *at == '\\' && at[1];
        if (!*at)
            break;
    }
    return at;
}

static bool is_call(const char *text, const char *at, const char *function)
{
    const char *before = at;
    while (before > text && is_space(before[-1]))
        before--;
    return before > text && strchr("{-(|=", before[-1]) && is_space(at[strlen(function)]);
}

/* A helper that gives a name or the like has to write something, and other text has to stay as it is. */
static const char *in_place_of_failure(Arena *arena, const char *text, const char *at)
{
    const char *helper = NULL;
    for (const char *next = text; (next = strstr(next, "define \"")) && next < at;)
        helper = next += strlen("define \"");
    return helper && name_means(text_before(arena, helper, '"'), MEANS_VALUE_HELPER) ? "print \"" UNKNOWN_VALUE "\""
                                                                                     : "print";
}

/* Each call gets another function and first argument. Without a replacement, it prints at most a stand-in. */
static const char *with_calls_replaced(Arena *arena, const char *text, const char *function, const char *replacement)
{
    Buffer out = buffer_new(arena);
    const char *copied = text;
    for (const char *action = text; (action = strstr(action, "{{"));) {
        const char *end = strstr(action, "}}");
        Str rest = {action, end && action >= copied ? (size_t)(end - action) : 0};
        for (const char *at; (at = str_find(rest, function));) {
            const char *next = at + strlen(function);
            if (is_call(text, at, function)) {
                next = after_argument(next + strspn(next, " \t\r\n"));
                put_format(&out, "%.*s%s", (int)(at - copied), copied,
                           replacement ? replacement : in_place_of_failure(arena, text, at));
                for (copied = at; copied < next; copied++)
                    put(&out, *copied == '\n' ? "\n" : "");
            }
            rest = str_slice(rest, MIN(rest.length, (size_t)(next - rest.data)), rest.length);
        }
        action = end ? end : action + strlen(action);
    }
    put(&out, copied);
    return out.data;
}

static bool replace_calls(Completion *completion, const char *function, const char *replacement)
{
    bool has_changed = false;
    for_each (MirrorFile, file, completion->files)
        if (is_template(file) && contains(completion_text(completion, file), function))
            has_changed |=
                completion_rewrite(completion, file,
                                   with_calls_replaced(completion->rendering->arena, completion_text(completion, file),
                                                       function, replacement));
    return has_changed;
}

/* ---- Switches ---- */

/* A chart refuses the switches that we turned on. The conditions around its `fail` name those that are in the way. */
static bool switch_off_conflicts(Completion *completion, TemplateError error)
{
    Rendering *rendering = completion->rendering;
    Source *source = rendering_file(rendering, error.path);
    Range line = line_around(source, source_line_start(source, error.line));
    const char *call = str_find(str_slice(source->text, line.start, line.end), "fail");
    uint32_t offset = call ? (uint32_t)(call - source->text.data) : 0;
    const TemplateReads *template = chart_reads_of(rendering, source);
    uint32_t taken = UINT32_MAX; /* the innermost condition with such a switch */
    for (size_t i = template->reads.count; call && i-- > 0;) {
        const Read *read = &template->reads.items[i];
        if (!read->key || !read_governs(read, offset) || (taken != UINT32_MAX && read->action.start != taken))
            continue;
        const char *argument = format(rendering->arena, "--set=%s=false", read->key);
        if (!node_is_true(chart_value(rendering, read->key).node) || strings_contain(completion->arguments, argument))
            continue;
        taken = read->action.start;
        vec_push(rendering->arena, completion->arguments, argument);
        assume(completion, format(rendering->arena, "%s is false with %s, because the chart does not allow both",
                                  read->key, join(rendering->arena, completion->chart->helm->set, ", ")));
    }
    return taken != UINT32_MAX;
}

/* ---- Helpers ---- */

static void find_names(Arena *arena, const char *text, const char *opening, Strings *names)
{
    for (const char *at = text; (at = strstr(at, opening));) {
        at += strlen(opening);
        if (at[strcspn(at, "\"\\\n")] == '"')
            vec_push(arena, *names, text_before(arena, at, '"'));
    }
}

/* A helper that writes lines of YAML has to write none. */
static bool define_helpers(Completion *completion)
{
    Arena *arena = completion->rendering->arena;
    Strings defined = {0}, used = {0};
    for_each (const MirrorFile, file, completion->files) {
        const char *text = is_template(file) ? completion_text(completion, file) : "";
        find_names(arena, text, "define \"", &defined);
        find_names(arena, text, "include \"", &used);
        find_names(arena, text, "template \"", &used);
    }
    Map known = {0};
    for_each_ptr (const char, helper, defined)
        map_add(arena, &known, KEY(helper));
    Buffer text = buffer_new(arena);
    for_each_ptr (const char, helper, used)
        if (map_add(arena, &known, KEY(helper)))
            put_format(&text, "{{ define \"%s\" }}%s{{ end }}\n", helper,
                       name_means(helper, MEANS_VALUE_HELPER) ? UNKNOWN_VALUE : "");
    if (text.length)
        completion_add(completion, "templates/_hooklint-stand-ins.tpl", text.data);
    return text.length > 0;
}

/* ---- Values ---- */

static bool set_value(Completion *completion, const char *option, const char *key, const char *value)
{
    Arena *arena = completion->rendering->arena;
    const char *argument = format(arena, "%s=%s=%s", option, key, value);
    if (strings_contain(completion->arguments, argument))
        return false;
    vec_push(arena, completion->arguments, argument);
    return stand_in(completion, "placeholders replace its missing values");
}

bool complete_after_failure(Completion *completion, TemplateError error)
{
    Rendering *rendering = completion->rendering;
    const Chart *chart = completion->chart;
    if (error.kind == TEMPLATE_NO_HELPER)
        return completion->dropped.count && !completion_has_archives(completion) && define_helpers(completion) &&
               stand_in(completion, "placeholders replace the output of its dependencies' helpers");
    /* Values that the user gives say how the chart is installed, and so it fails. */
    if (helm_options_give_values(chart->helm) && !chart->values_guessed)
        return false;
    switch (error.kind) {
    case TEMPLATE_REFUSAL:
        if (chart->values_guessed && error.path && switch_off_conflicts(completion, error))
            return true;
        if (replace_calls(completion, "required", "default \"" UNKNOWN_VALUE "\""))
            return stand_in(completion, "placeholders replace its missing values");
        return !chart->values_guessed && replace_calls(completion, "fail", NULL) &&
               stand_in(completion, "the chart's own checks of the values pass");
    case TEMPLATE_NO_MAP:
        return !node_is_set(template_error_meant_key(rendering, error)) &&
               set_value(completion, "--set-json", error.subject, "{}");
    case TEMPLATE_NO_STRING:
        return set_value(completion, "--set-string", error.subject, UNKNOWN_VALUE);
    default:
        return false;
    }
}
