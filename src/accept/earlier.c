#include "accept/earlier.h"

#include "accept/fingerprint.h"

#include <inttypes.h>

typedef struct {
    Arena arena;
    const Workspace *workspace;
    MapOf(size_t) left; /* by the name of a site, and a level that it reaches */
} Sites;

/* For each site of a finding: with its file, and without. */
static void name_sites(Sites *sites, const Finding *finding, Strings *in_file, Strings *anywhere)
{
    *in_file = finding_sites(&sites->arena, sites->workspace, finding);
    *anywhere = (Strings){0};
    for_each (const Place, place, finding->places)
        if (place->site)
            vec_push(&sites->arena, *anywhere, format(&sites->arena, "%s %" PRIx64, finding->rule->id, place->site));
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
        Strings in_file, anywhere;
        name_sites(sites, twin, &in_file, &anywhere);
        for (size_t i = 0; i < in_file.count; i++) {
            for (Level level = LEVEL_NOTE; level <= twin->level; level++) {
                if (!map_add(&sites->arena, &seen, KEY(in_file.items[i], level_name(level))))
                    continue;
                ++*count_of(sites, in_file.items[i], level);
                ++*count_of(sites, anywhere.items[i], level);
            }
        }
    }
}

static bool take_sites(Sites *sites, const Finding *finding, bool may_have_moved)
{
    Strings in_file, anywhere;
    name_sites(sites, finding, &in_file, &anywhere);
    for (size_t i = 0; i < in_file.count; i++)
        if (!*count_of(sites, (may_have_moved ? anywhere : in_file).items[i], finding->level))
            return false;
    for (size_t i = 0; i < in_file.count; i++) {
        size_t *counts[] = {count_of(sites, in_file.items[i], finding->level),
                            count_of(sites, anywhere.items[i], finding->level)};
        for (size_t j = 0; j < COUNT_OF(counts); j++)
            *counts[j] -= *counts[j] > 0;
    }
    return in_file.count > 0;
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
