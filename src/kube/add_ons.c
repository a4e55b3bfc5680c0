#include "kube/add_ons.h"

#include "base/similar.h"
#include "base/table.h"
#include "kube/release.h"

const char *add_on_name_fault(Arena *arena, const char *project)
{
    Strings known = {0};
    Table table = table_load(arena, "schemas/addon-apis.tsv");
    for_each (const Row, row, table)
        if (!strings_contain(known, row->cells[0]))
            vec_push(arena, known, row->cells[0]);
    if (strings_contain(known, project))
        return NULL;
    const char *close = closest_word(arena, project, join(arena, known, " "));
    return close ? format(arena, "unknown add-on \"%s\"; did you mean \"%s\"?", project, close)
                 : format(arena, "unknown add-on \"%s\"; the add-ons are %s", project, join(arena, known, ", "));
}

const char *add_on_version_fault(Arena *arena, const char *version)
{
    return release_is_one_version(version, release_parse_add_on)
               ? NULL
               : format(arena, "expected one version such as 1.16 or v1.16.2, not \"%s\"", version);
}

const char *add_on_target(AddOnTargets targets, const char *project)
{
    for_each (const AddOnTarget, target, targets)
        if (equal(target->project, project))
            return target->version;
    return NULL;
}

bool add_on_has_reached(const char *version, const char *since)
{
    int release, first;
    return release_parse_add_on(version, &release) && release_parse_add_on(since, &first) && release >= first;
}
