#include "discovery/chart_variants.h"

#include "base/path.h"
#include "kube/conventions.h"
#include "render/chart_values.h"

enum { DEEPEST_SWITCH = 4 };

typedef struct {
    Strings webhook, cert_manager; /* as KEY=true */
} Switches;

static void find_switches(Arena *arena, Node values, const char *prefix, int depth, Switches *switches)
{
    for_each_entry (entry, values) {
        if (strpbrk(entry.key, ".,=[\\") || depth > DEEPEST_SWITCH)
            continue;
        if (entry.kind == NODE_MAP)
            find_switches(arena, entry, format(arena, "%s%s.", prefix, entry.key), depth + 1, switches);
        const char *subject =
            node_is_false(entry) ? switch_subject(arena, format(arena, "%s%s", prefix, entry.key)) : "";
        if (name_means(subject, MEANS_CERT_MANAGER_SWITCH))
            vec_push(arena, switches->cert_manager, format(arena, "%s%s=true", prefix, entry.key));
        else if (name_means(subject, MEANS_WEBHOOK_SWITCH))
            vec_push(arena, switches->webhook, format(arena, "%s%s=true", prefix, entry.key));
    }
}

static void add_variant(Arena *arena, Unit variant, Strings values, Strings set, Units *units)
{
    HelmOptions *helm = arena_copy(arena, variant.helm, sizeof *helm);
    helm->values = values;
    helm->set = set;
    variant.helm = helm;
    variant.name =
        format(arena, "%s (%s)", variant.name, values.count ? path_name(values.items[0]) : join(arena, set, ", "));
    variant.reason =
        values.count ? "a chart, with its own CI values" : "a chart, with features turned on that are off by default";
    variant.values_guessed = !values.count;
    variant.is_required = false;
    variant.is_variant = true;
    vec_push(arena, *units, arena_copy(arena, &variant, sizeof variant));
}

void chart_add_variants(Arena *arena, const Chart *chart, const Unit *base, bool has_callers, Units *units)
{
    Unit variant = *base;
    variant.varies = VARIES_NOTHING;
    const char *ci = path_join(arena, base->path, "ci");
    for_each_ptr (const char, path, chart->files) {
        if (!ends_with(path, "-values.yaml") || !equal(path_folder(arena, path), ci))
            continue;
        Strings values = {0};
        vec_push(arena, values, copy_text(arena, path));
        add_variant(arena, variant, values, (Strings){0}, units);
    }
    Arena scratch = {0};
    Switches switches = {0};
    find_switches(arena, tree_first_root(chart->tree, &scratch, path_join(arena, base->path, "values.yaml")), "", 0,
                  &switches);
    arena_free(&scratch);
    /* Switches and ports are varied once, from the first values that have a webhook. */
    variant.varies = has_callers ? VARIES_NAMES : VARIES_ALL;
    if (switches.webhook.count) {
        add_variant(arena, variant, (Strings){0}, switches.webhook, units);
        variant.varies = VARIES_NAMES;
    }
    if (!switches.cert_manager.count)
        return;
    strings_append(arena, &switches.cert_manager, switches.webhook);
    add_variant(arena, variant, (Strings){0}, switches.cert_manager, units);
}
