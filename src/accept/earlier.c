#include "accept/earlier.h"

#include "accept/fingerprint.h"

#include <inttypes.h>

typedef struct {
    Arena arena;
    const Workspace *workspace;
    MapOf(size_t) left; /* by the name of a site, and a level that it reaches */
} Sites;

typedef struct {
    const char *in_file, *anywhere;
} SiteName;

typedef Vec(SiteName) SiteNames;

static SiteNames name_sites(Sites *sites, const Finding *finding)
{
    Strings in_file = finding_sites(&sites->arena, sites->workspace, finding);
    SiteNames names = {0};
    for_each (const Place, place, finding->places) {
        if (!place->site)
            continue;
        SiteName name = {in_file.items[names.count],
                         format(&sites->arena, "%s %" PRIx64, finding->rule->id, place->site)};
        vec_push(&sites->arena, names, name);
    }
    return names;
}

static size_t *count_of(Sites *sites, const char *name, Level level)
{
    return typed_ensure(&sites->arena, sites->left, KEY(name, level_name(level)));
}

/* Twins often have the same sites, and those count once. */
static void add_sites(Sites *sites, const Finding *finding)
{
    Map seen = {0};
    for (const Finding *twin = finding; twin; twin = twin->next_twin) {
        SiteNames names = name_sites(sites, twin);
        for_each (const SiteName, name, names) {
            for (Level level = LEVEL_NOTE; level <= twin->level; level++) {
                if (!map_add(&sites->arena, &seen, KEY(name->in_file, level_name(level))))
                    continue;
                ++*count_of(sites, name->in_file, level);
                ++*count_of(sites, name->anywhere, level);
            }
        }
    }
}

static bool take_sites(Sites *sites, const Finding *finding, bool may_have_moved)
{
    SiteNames names = name_sites(sites, finding);
    for_each (const SiteName, name, names)
        if (!*count_of(sites, may_have_moved ? name->anywhere : name->in_file, finding->level))
            return false;
    for_each (const SiteName, name, names) {
        size_t *counts[] = {count_of(sites, name->in_file, finding->level),
                            count_of(sites, name->anywhere, finding->level)};
        for (size_t j = 0; j < COUNT_OF(counts); j++)
            *counts[j] -= *counts[j] > 0;
    }
    return names.count > 0;
}

void earlier_accept(const Workspace *workspace, Findings earlier, Findings findings)
{
    Sites sites = {.workspace = workspace};
    for_each_ptr (Finding, finding, earlier)
        add_sites(&sites, finding);
    for (int may_have_moved = 0; may_have_moved <= 1; may_have_moved++)
        for_each_ptr (Finding, finding, findings)
            for (const Finding *twin = finding; twin && !finding->is_accepted; twin = twin->next_twin)
                finding->is_accepted = twin->level == finding->level && take_sites(&sites, twin, may_have_moved);
    arena_free(&sites.arena);
}
