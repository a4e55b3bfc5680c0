#include "render/variations.h"

#include "base/path.h"
#include "kube/conventions.h"
#include "kube/names.h"
#include "render/chart_index.h"
#include "render/chart_values.h"
#include "render/helm_run.h"
#include "render/origin.h"

enum { DEEPEST_HELPER = 6, FIRST_UNPRIVILEGED_PORT = 1024 };

typedef struct {
    Variation variation;
    bool is_named_for_wiring;
    size_t order;
} Candidate;

typedef struct {
    Rendering *rendering;
    VariationScope scope;
    const WiringParts *wiring;
    const char *template;
    bool is_silent; /* the template wrote nothing, so only what turns it on counts */
    Map visited, seen;
    Vec(Candidate) candidates;
} Finder;

static void add(Finder *finder, Variation variation)
{
    Arena *arena = finder->rendering->arena;
    const char *key = variation.key ? lower_case(arena, variation.key) : "";
    if (map_add(arena, &finder->seen, KEY(variation.key ? variation.key : "", variation.value)))
        vec_push(arena, finder->candidates,
                 (Candidate){variation, name_means(key, MEANS_WIRING_KEY), finder->candidates.count});
}

static Str text_in(const Source *source, Range range)
{
    return str_slice(source->text, range.start, range.end);
}

/* ---- Ports ---- */

static bool is_port_of_wiring(const Finder *finder, const char *key, const char *text)
{
    int port;
    if (!parse_count(text, &port) || !contains(lower_case(finder->rendering->arena, key), "port"))
        return false;
    for_each (const int, used, finder->wiring->ports)
        if (*used == port)
            return true;
    return false;
}

/* One that the chart does not use for anything else. */
static const char *free_port(const Rendering *rendering, const char *old)
{
    enum { FIRST = 8443, FIRST_HIGH = 10443, STEP = 1000, LAST = 29443 };
    int port = strtol(old, NULL, 10) < FIRST_UNPRIVILEGED_PORT ? FIRST : FIRST_HIGH;
    for (; port < LAST; port = MAX(port + STEP, FIRST_HIGH))
        if (!str_find(rendering->traced->text, format(rendering->arena, "%d", port)))
            break;
    return format(rendering->arena, "%d", port);
}

static bool may_pass_on(Rendering *rendering, Source *source, const Read *read)
{
    Str line = text_in(source, line_around(source, read->action.start));
    const char *field = text_before(rendering->arena, str_copy(rendering->arena, line), ':');
    return !is_one_of(field + strspn(field, "- "), "port targetPort containerPort hostPort") ||
           str_find(source->text, "kind: ConfigMap") || str_find(source->text, "kind: Secret");
}

/* By the templates, since the cache does not keep what a ConfigMap holds. */
static bool is_only_declared(Rendering *rendering, const char *key)
{
    for_each (const MirrorFile, file, rendering->helm->completion.files) {
        if (!file->original || is_crd_file(file))
            continue;
        Source *source = rendering_file(rendering, file->original);
        for_each (const Read, read, chart_reads_of(rendering, source)->reads) {
            const char *own =
                read->key && contains(key, read->key) ? chart_key_from_top(rendering, file->original, read->key) : "";
            if (*own && starts_with(key, own) && strchr(".", key[strlen(own)]) && !read_is_condition(read) &&
                may_pass_on(rendering, source, read))
                return false;
        }
    }
    return true;
}

/* ---- Names ---- */

/* One that overrides a generated name, or is all of the name of an object that the chart makes. */
static bool is_name_of_wiring(const Finder *finder, const char *key, const char *text)
{
    Rendering *rendering = finder->rendering;
    const char *lower = lower_case(rendering->arena, key);
    if (*text)
        return finder->scope == VARIES_ALL && ends_with(lower, "name") && strings_contain(finder->wiring->names, text);
    /* With `create` off, the name is that of an account which the user brings. */
    if (finder->scope == VARIES_ALL && ends_with(lower, "serviceaccount.name"))
        return !node_is_false(
            chart_value(rendering, format(rendering->arena, "%.*screate", (int)(strlen(key) - strlen("name")), key))
                .node);
    return name_means(key, MEANS_OVERRIDE_KEY);
}

/* ---- Switches and modes ---- */

static bool governs_wiring(Arena *arena, const Source *source, const Read *read)
{
    enum { REACH = 8192 };
    Str text = str_slice(text_in(source, read->governed), 0, REACH);
    return name_means(lower_case(arena, str_copy(arena, text)), MEANS_WIRING_TEXT);
}

static void add_switch(Finder *finder, const char *key, bool is_on)
{
    const Chart *chart = finder->rendering->helm->completion.chart;
    Arena *arena = finder->rendering->arena;
    const char *subject = switch_subject(arena, key);
    bool has_own_bundle = (chart->values_guessed || !helm_options_give_values(chart->helm)) &&
                          (name_means(subject, MEANS_WEBHOOK_SWITCH) || name_means(subject, MEANS_CERT_MANAGER_SWITCH));
    bool leaves_to_user =
        name_means(subject, MEANS_BROUGHT_BY_USER) || name_means(lower_case(arena, key), MEANS_ACCOUNT_KEY);
    if (is_on ? !leaves_to_user : !has_own_bundle)
        add(finder, (Variation){is_on ? VARY_SWITCH_OFF : VARY_SWITCH_ON, key, is_on ? "false" : "true", false, false});
}

static void consider_value(Finder *finder, const Read *read, bool governs)
{
    Rendering *rendering = finder->rendering;
    const char *key = chart_key_from_top(rendering, finder->template, read->key);
    ChartValue value = chart_value(rendering, key);
    const char *text = node_text(value.node), *port = *text || !read->fallback ? text : read->fallback;
    bool is_on = node_is_true(value.node) || (value.setting && equal(value.setting, "true"));
    if (value.is_given)
        return;
    if (!finder->is_silent && is_name_of_wiring(finder, key, text))
        add(finder, (Variation){VARY_OVERRIDE, key, "custom", false, false});
    if (finder->scope != VARIES_ALL)
        return;
    if (!finder->is_silent && is_port_of_wiring(finder, key, port))
        add(finder,
            (Variation){VARY_PORT, key, free_port(rendering, port), *text && value.node.kind == NODE_STRING, false});
    else if (governs && (node_is_false(value.node) || (is_on && !finder->is_silent)))
        add_switch(finder, key, is_on);
    else if ((governs || !finder->is_silent) && value.node.kind == NODE_STRING && read->compared &&
             !equal(read->compared, text) &&
             !name_fault(rendering->arena, lower_case(rendering->arena, read->compared), NAME_LABEL_WITH_LETTER))
        add(finder, (Variation){VARY_MODE, key, read->compared, is_one_of(read->compared, "true false null"), false});
}

static void visit(Finder *finder, Source *source, Range range, bool governs, int depth)
{
    Rendering *rendering = finder->rendering;
    Reads reads = chart_reads_in(rendering, source, range);
    for_each (const Read, read, reads) {
        /* Of a template that wrote nothing, only the conditions around an object can change that. */
        bool is_relevant = governs || (finder->is_silent ? str_find(text_in(source, read->governed), "\nkind:") != NULL
                                                         : governs_wiring(rendering->arena, source, read));
        const Definition *called = depth < DEEPEST_HELPER ? chart_definition(rendering, source, read) : NULL;
        if (read->key)
            consider_value(finder, read, is_relevant);
        else if (called && map_add(rendering->arena, &finder->visited,
                                   KEY(finder->template, called->name, is_relevant ? "governs" : "")))
            visit(finder, called->source, called->body, is_relevant, depth + 1);
    }
}

static void visit_template(Finder *finder, const char *path, bool is_silent)
{
    Source *source = rendering_file(finder->rendering, path);
    finder->template = path;
    finder->is_silent = is_silent;
    visit(finder, source, (Range){0, (uint32_t)source->text.length}, false, 0);
}

static bool could_write_wiring(const Source *source)
{
    static const char *const kinds[] = {"WebhookConfiguration", "kind: APIService", "kind: Certificate", "kind: Issuer",
                                        "kind: NetworkPolicy"};
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        if (str_find(source->text, kinds[i]))
            return true;
    return false;
}

static void visit_templates(Finder *finder)
{
    Rendering *rendering = finder->rendering;
    for_each_ptr (const char, name, finder->wiring->templates) {
        const char *path = chart_file_of(rendering, name);
        if (path && map_add(rendering->arena, &finder->visited, KEY(path)))
            visit_template(finder, path, false);
    }
    Strings all = chart_templates(rendering);
    for_each_ptr (const char, path, all)
        if (*path_name(path) != '_' && !chart_template_wrote(rendering, path, "") &&
            could_write_wiring(rendering_file(rendering, path)))
            visit_template(finder, path, true);
}

static int likeliest_first(const void *first, const void *second)
{
    const Candidate *a = first, *b = second;
    int order = COMPARE(MIN(a->variation.kind, VARY_MODE), MIN(b->variation.kind, VARY_MODE));
    order = order ? order : COMPARE(b->is_named_for_wiring, a->is_named_for_wiring);
    return order ? order : COMPARE(a->order, b->order);
}

Variations variations_find(Rendering *base, VariationScope scope, const WiringParts *wiring)
{
    const HelmRun *run = base->helm;
    Finder finder = {.rendering = base, .scope = scope, .wiring = wiring};
    if (wiring->templates.count && !*run->completion.chart->helm->release_name)
        add(&finder, (Variation){.kind = VARY_RELEASE, .value = equal(run->release_name, "prod") ? "test" : "prod"});
    if (wiring->templates.count && !*run->options.namespace)
        add(&finder, (Variation){.kind = VARY_NAMESPACE, .value = equal(run->namespace, "ops") ? "apps" : "ops"});
    visit_templates(&finder);
    vec_sort(finder.candidates, likeliest_first);
    Variations variations = {0};
    for_each (Candidate, candidate, finder.candidates) {
        Variation *variation = &candidate->variation;
        variation->is_only_declared = variation->kind == VARY_PORT && is_only_declared(base, variation->key);
        vec_push(base->arena, variations, *variation);
    }
    return variations;
}

const char *variation_title(Arena *arena, const Variation *variation)
{
    if (variation->key)
        return format(arena, "%s=%s", variation->key, variation->value);
    return format(arena, "the %s \"%s\"", variation->kind == VARY_RELEASE ? "release name" : "namespace",
                  variation->value);
}
