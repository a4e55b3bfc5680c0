/* Without a cluster, Helm lists no kinds, and claims every version that its own client library knows. */
#include "render/completion.h"

#include "kube/api_tables.h"

/* Since this release, a new beta API is off unless the cluster switches it on. */
enum { BETA_OFF_RELEASE = 24 };

static bool is_served(const ApiType *type, const ApiVersion *version, int release)
{
    ApiState state = api_state(type, version->name, release);
    return state == API_SERVED || state == API_DEPRECATED;
}

static bool is_on_by_default(const ApiVersion *version)
{
    return !contains(version->name, "alpha") &&
           (!contains(version->name, "beta") || version->introduced < BETA_OFF_RELEASE);
}

/* No option takes a version away, so the chart's question is changed to one that is answered with no. */
static void deny(Completion *completion, Strings absent)
{
    Arena *arena = completion->rendering->arena;
    for_each (MirrorFile, file, completion->files) {
        const char *text = is_template(file) ? completion_text(completion, file) : "";
        if (!contains(text, "Has \""))
            continue;
        for_each_ptr (const char, version, absent) {
            const char *question = format(arena, "Has \"%s\"", version);
            text = contains(text, question) ? replace_all(arena, text, question, "Has \"absent\"") : text;
        }
        completion_rewrite(completion, file, text);
    }
}

void complete_capabilities(Completion *completion, int release)
{
    Arena *arena = completion->rendering->arena;
    Strings served = {0}, all = {0}, absent = {0};
    Map is_listed = {0}, has_kinds = {0};
    for_each_ptr (const ApiType, type, api_tables(NULL)->types) {
        for (size_t i = 0; type->origin == API_BUILT_IN && i < type->versions.count; i++) {
            const ApiVersion *version = &type->versions.items[i];
            const char *name = api_version_join(arena, type->group, version->name);
            if (map_add(arena, &is_listed, KEY(name)))
                vec_push(arena, all, name);
            if (!is_served(type, version, release))
                continue;
            map_add(arena, &has_kinds, KEY(name));
            if (is_on_by_default(version) && map_add(arena, &is_listed, KEY(name, "served")))
                vec_push(arena, served, name);
            if (is_on_by_default(version))
                vec_push(arena, served, format(arena, "%s/%s", name, type->kind));
        }
    }
    for_each_ptr (const char, name, all)
        if (!map_get(&has_kinds, KEY(name)) && !strings_contain(completion->chart->helm->api_versions, name))
            vec_push(arena, absent, name);
    vec_push(arena, completion->arguments, format(arena, "--api-versions=%s", join(arena, served, ",")));
    deny(completion, absent);
}
