#include "discovery/chart_variants.h"

#include "base/path.h"

#include "discovery/search.h"

enum { DEEPEST_SWITCH = 4 };

typedef struct {
    Strings webhook, cert_manager; /* as KEY=true */
} Switches;

static const char *letters_of(Arena *arena, const char *key)
{
    Buffer letters = buffer_new(arena);
    for (; *key; key++)
        if (is_alnum(*key))
            put_char(&letters, to_lower(*key));
    return letters.data;
}

/* What a switch turns on: `webhook` for webhook.enabled, enableWebhook and webhook alike. */
static const char *subject_of(Arena *arena, const char *parent, const char *key)
{
    const char *name = letters_of(arena, key);
    if (is_one_of(name, "enabled enable create"))
        return letters_of(arena, parent);
    if (ends_with(name, "enabled"))
        return str_copy(arena, (Str){name, strlen(name) - strlen("enabled")});
    return name + (starts_with(name, "enable") ? strlen("enable") : starts_with(name, "use") ? strlen("use") : 0);
}

static void find_switches(Arena *arena, Node values, const char *prefix, int depth, Switches *switches)
{
    for_each_entry (entry, values) {
        if (strpbrk(entry.key, ".,=[\\") || depth > DEEPEST_SWITCH)
            continue;
        if (entry.kind == NODE_MAP)
            find_switches(arena, entry, format(arena, "%s%s.", prefix, entry.key), depth + 1, switches);
        const char *subject = node_is_false(entry) ? subject_of(arena, values.key, entry.key) : "";
        if (equal(subject, "certmanager"))
            vec_push(arena, switches->cert_manager, format(arena, "%s%s=true", prefix, entry.key));
        else if (is_one_of(subject, "webhook webhooks admission admissionwebhook admissionwebhooks admissioncontroller "
                                    "admissioncontrollers mutatingwebhook "
                                    "validatingwebhook conversionwebhook webhookserver"))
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
    variant.reason = values.count ? "a chart, with the values of its own CI"
                                  : "a chart, with switches turned on that are off by default";
    variant.values_guessed = !values.count;
    variant.is_required = false;
    variant.is_variant = true;
    vec_push(arena, *units, arena_copy(arena, &variant, sizeof variant));
}

void chart_add_variants(Arena *arena, const Tree *tree, const Unit *base, Units *units)
{
    const char *ci = path_join(arena, base->path, "ci");
    for_each_ptr (const char, path, base->files)
        if (ends_with(path, "-values.yaml") && equal(path_folder(arena, path), ci))
            add_variant(arena, *base, (Strings){arena_copy(arena, &path, sizeof path), 1, 1}, (Strings){0}, units);
    Arena scratch = {0};
    Switches switches = {0};
    find_switches(arena, tree_first_root(tree, &scratch, path_join(arena, base->path, "values.yaml")), "", 0,
                  &switches);
    arena_free(&scratch);
    if (switches.webhook.count)
        add_variant(arena, *base, (Strings){0}, switches.webhook, units);
    if (!switches.cert_manager.count)
        return;
    for_each_ptr (const char, setting, switches.webhook)
        vec_push(arena, switches.cert_manager, setting);
    add_variant(arena, *base, (Strings){0}, switches.cert_manager, units);
}
