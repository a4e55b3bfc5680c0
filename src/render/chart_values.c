#include "render/chart_values.h"

#include "base/similar.h"
#include "render/chart_index.h"
#include "render/helm_run.h"

/* `a.b.` for a file in charts/a/charts/b/. */
static const char *prefix_of(Arena *arena, const char *inside, const char **rest)
{
    Buffer prefix = buffer_new(arena);
    while (starts_with(inside, "charts/") && strchr(inside + strlen("charts/"), '/')) {
        inside += strlen("charts/");
        put_format(&prefix, "%s.", text_before(arena, inside, '/'));
        inside = text_after(inside, '/');
    }
    *rest = inside;
    return prefix.data;
}

const char *chart_key_from_top(Rendering *rendering, const char *template, const char *key)
{
    const char *rest;
    for_each (const MirrorFile, file, rendering->helm->completion.files)
        if (file->original && equal(file->original, template) && !starts_with(key, "global."))
            return format(rendering->arena, "%s%s", prefix_of(rendering->arena, file->path, &rest), key);
    return key;
}

/* A chart's values replace those of its dependencies. */
static Node default_of(Rendering *rendering, const char *key)
{
    Node found = {0};
    size_t shortest = SIZE_MAX;
    for_each (const MirrorFile, file, rendering->helm->completion.files) {
        const char *rest = "",
                   *prefix = ends_with(file->path, "values.yaml") ? prefix_of(rendering->arena, file->path, &rest) : "";
        if (!equal(rest, "values.yaml") || !starts_with(key, prefix) || strlen(prefix) >= shortest)
            continue;
        Node root = rendering_file_root(rendering, file->original);
        Node node = key[strlen(prefix)] ? node_at(root, key + strlen(prefix)) : root;
        found = node.kind == NODE_ABSENT ? found : node;
        shortest = node.kind == NODE_ABSENT ? shortest : strlen(prefix);
    }
    return found;
}

static void apply_settings(Arena *arena, Strings options, const char *key, ChartValue *value)
{
    Strings settings = split(arena, join(arena, options, ","), ',');
    for_each_ptr (const char, setting, settings)
        if (equal(text_before(arena, setting, '='), key))
            *value = (ChartValue){.setting = text_after(setting, '='), .is_given = true};
}

ChartValue chart_value(Rendering *rendering, const char *key)
{
    const Chart *chart = rendering->helm->completion.chart;
    const Variation *variation = rendering->helm->variation;
    if (variation && variation->key && equal(variation->key, key))
        return (ChartValue){.setting = variation->value};
    ChartValue value = {.node = default_of(rendering, key)};
    for_each_ptr (const char, path, chart->helm->values) {
        Node given = node_at(rendering_file_root(rendering, path), key);
        if (given.kind != NODE_ABSENT)
            value = (ChartValue){.node = given, .is_given = true};
    }
    apply_settings(rendering->arena, chart->helm->set, key, &value);
    apply_settings(rendering->arena, chart->helm->set_string, key, &value);
    value.is_given &= !chart->values_guessed;
    if (strings_contain(rendering->helm->completion.arguments, format(rendering->arena, "--set=%s=false", key)))
        return (ChartValue){.setting = "false"};
    return value;
}

/* Whether templates ask the old name for the very keys that the entry has. */
static bool has_keys_of(Rendering *rendering, Node entry, const char *key)
{
    size_t wanted = 0;
    for_each_entry (inner, entry)
        wanted += chart_reads_key(rendering, format(rendering->arena, "%s.%s", key, inner.key));
    return wanted * 2 > entry.count;
}

Node chart_value_meant(Rendering *rendering, const char *key, bool is_map)
{
    const char *dot = strrchr(key, '.'), *name = dot ? dot + 1 : key;
    const char *parent = str_copy(rendering->arena, (Str){key, dot ? (size_t)(dot - key) : 0});
    Node unread = {0};
    size_t candidates = 0;
    for_each_entry (entry, default_of(rendering, parent)) {
        if ((entry.kind == NODE_MAP) != is_map || !node_is_set(entry) || equal(entry.key, name))
            continue;
        if (is_typo(entry.key, name))
            return entry;
        if (!chart_reads_key(rendering, format(rendering->arena, "%s%s%s", parent, dot ? "." : "", entry.key)) &&
            (!is_map || has_keys_of(rendering, entry, key))) {
            unread = entry;
            candidates++;
        }
    }
    return candidates == 1 ? unread : (Node){0};
}

static const char *letters_of(Arena *arena, const char *key)
{
    Buffer letters = buffer_new(arena);
    for (; *key; key++)
        if (is_alnum(*key))
            put_char(&letters, to_lower(*key));
    return letters.data;
}

const char *switch_subject(Arena *arena, const char *key)
{
    Strings parts = split(arena, key, '.');
    const char *name = parts.count ? letters_of(arena, vec_last(parts)) : "";
    if (is_one_of(name, "enabled enable create"))
        return parts.count > 1 ? letters_of(arena, parts.items[parts.count - 2]) : "";
    if (ends_with(name, "enabled"))
        return str_copy(arena, (Str){name, strlen(name) - strlen("enabled")});
    return name + (starts_with(name, "enable") ? strlen("enable") : starts_with(name, "use") ? strlen("use") : 0);
}
