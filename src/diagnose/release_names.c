#include "diagnose/release_names.h"

#include "kube/names.h"

static void add_release(Arena *arena, Strings *releases, Str name)
{
    const char *text = str_copy(arena, name);
    if (!name_fault(arena, text, NAME_LABEL))
        vec_push(arena, *releases, text);
}

/* Charts call an object RELEASE-rest, or RELEASE-CHART-rest unless the release name holds the chart's. */
static Strings releases_for(Arena *arena, const Chain *chain, const char *called)
{
    Strings releases = {0};
    const char *guess = chain->guessed_release, *at = strstr(chain->service, guess), *rest = at + strlen(guess);
    size_t before = (size_t)(at - chain->service);
    if (strncmp(called, chain->service, before) != 0 || !ends_with(called + before, rest))
        return releases;
    Str name = str_slice(str_of(called), before, strlen(called) - strlen(rest));
    if (ends_with(str_copy(arena, name), format(arena, "-%s", guess)))
        add_release(arena, &releases, str_slice(name, 0, name.length - strlen(guess) - 1));
    add_release(arena, &releases, name);
    return releases;
}

ReleaseNames release_names_in(Arena *arena, Diagnoses diagnoses)
{
    ReleaseNames names = {0};
    for (size_t i = 0; i < diagnoses.count && !names.namespace && !names.releases.count; i++) {
        const LogError *error = &diagnoses.items[i].error;
        const Chain *chain = diagnoses.items[i].chain;
        if (chain && chain->namespace_is_guessed && !equal(error->namespace, chain->namespace) &&
            !name_fault(arena, error->namespace, NAME_LABEL))
            names.namespace = error->namespace;
        if (chain && chain->service_is_guessed && *error->service && !equal(error->service, chain->service))
            names.releases = releases_for(arena, chain, error->service);
    }
    return names;
}

bool diagnoses_name_service(Diagnoses diagnoses)
{
    for_each (const Diagnosis, diagnosis, diagnoses)
        if (diagnosis->chain && equal(diagnosis->error.service, diagnosis->chain->service))
            return true;
    return false;
}
