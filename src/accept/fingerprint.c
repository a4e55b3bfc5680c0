#include "accept/fingerprint.h"

#include "base/hash.h"
#include "base/path.h"
#include "lint/cause.h"

#include <inttypes.h>

static const char *release_of(Arena *arena, const Place *place)
{
    return release_in_name(text_before(arena, place->object, '/'), text_after(place->object, '/'));
}

/* A CSV's file is often named after its release. A folder that is holds other releases' neighbours, so it stays. */
static uint64_t hash_file(Arena *arena, const Workspace *workspace, const Finding *finding, const Place *place,
                          const char *release)
{
    const char *path = workspace_from_root(arena, workspace, place->path), *name = path_name(path);
    if (*release)
        path = format(arena, "%.*s%s", (int)(name - path), path, replace_all(arena, name, release, ""));
    return hash_text(hash_text(0, finding->rule->id), path);
}

static const char *digits_of(Arena *arena, const Workspace *workspace, const Finding *finding, bool keep_release)
{
    const Place *place = finding->places.items;
    const char *release = keep_release ? "" : release_of(arena, place);
    uint64_t hash = hash_file(arena, workspace, finding, place, release);
    hash = hash_text(hash, *release ? replace_all(arena, place->object, release, "") : place->object);
    return format(arena, "%016" PRIx64, hash_text(hash, finding->field));
}

/* Repeats are numbered last: they were once part of the finding that they repeat, which keeps its number. */
static Strings numbered(Arena *arena, const Workspace *workspace, Findings findings, bool keep_release)
{
    Arena scratch = {0};
    Map counts = {0};
    Strings fingerprints = {NEW_ARRAY(arena, const char *, findings.count), findings.count, findings.count};
    for (int repeats = 0; repeats <= 1; repeats++) {
        for (size_t i = 0; i < findings.count; i++) {
            if (findings.items[i]->is_repeat != repeats)
                continue;
            const char *digits = digits_of(&scratch, workspace, findings.items[i], keep_release);
            size_t *count = map_ensure(&scratch, &counts, KEY(digits), sizeof *count);
            fingerprints.items[i] = format(arena, "%s:%zu", digits, ++*count);
        }
    }
    arena_free(&scratch);
    return fingerprints;
}

void findings_fingerprint(Arena *arena, const Workspace *workspace, Findings findings)
{
    Strings fingerprints = numbered(arena, workspace, findings, false);
    for (size_t i = 0; i < findings.count; i++)
        findings.items[i]->fingerprint = fingerprints.items[i];
}

Strings findings_first_fingerprints(Arena *arena, const Workspace *workspace, Findings findings)
{
    return numbered(arena, workspace, findings, true);
}

Strings finding_sites(Arena *arena, const Workspace *workspace, const Finding *finding)
{
    Strings sites = {0};
    for_each (const Place, place, finding->places)
        if (place->site)
            vec_push(arena, sites,
                     format(arena, "%016" PRIx64,
                            hash_file(arena, workspace, finding, place, release_of(arena, place)) ^ place->site));
    return sites;
}
