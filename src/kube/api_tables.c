#include "kube/api_tables.h"

#include "base/table.h"
#include "kube/release.h"

#include <pthread.h>

static Arena arena;
static ApiCatalog catalog;

static int release_in(const char *cell)
{
    int release = 0;
    release_parse(cell, &release);
    return release;
}

/* For kinds that no sampled server had. */
static const char *guess_plural(const char *singular)
{
    size_t length = strlen(singular);
    if (ends_with(singular, "y"))
        return format(&arena, "%.*sies", (int)length - 1, singular);
    return format(&arena, "%s%s", singular, ends_with(singular, "s") ? "es" : "s");
}

typedef struct {
    ApiOrigin origin;
    const char *project, *group, *version, *kind, *resource, *scope;
} Entry;

static ApiVersion *ensure_version(Entry entry)
{
    const char *group = equal(entry.group, "core") ? "" : entry.group;
    ApiType *type = map_get(&catalog.by_kind, KEY(group, entry.kind));
    if (!type) {
        const char *singular = lower_case(&arena, entry.kind);
        type = NEW(&arena, ApiType);
        *type = (ApiType){entry.origin,
                          group,
                          entry.kind,
                          entry.resource ? entry.resource : guess_plural(singular),
                          singular,
                          entry.project,
                          !equal(entry.scope, "cluster"),
                          {0},
                          NULL};
        api_catalog_add(&arena, &catalog, type);
    }
    if (!api_version(type, entry.version))
        vec_push(&arena, type->versions,
                 (ApiVersion){.name = entry.version,
                              .add_on_deprecated = "",
                              .add_on_removed = "",
                              .replacement = "",
                              .warning = ""});
    return (ApiVersion *)api_version(type, entry.version);
}

static void load_resources(void)
{
    enum { GROUP, VERSION, RESOURCE, KIND, SCOPE, SUBRESOURCES, FIRST };
    Table table = table_load(&arena, "schemas/builtin-resources.tsv");
    int oldest_sample = NEWEST_KNOWN_RELEASE;
    for_each (const Row, row, table)
        oldest_sample = MIN(oldest_sample, release_in(row->cells[FIRST]));
    for_each (const Row, row, table) {
        const char *const *cells = row->cells;
        ApiVersion *version = ensure_version(
            (Entry){API_BUILT_IN, "", cells[GROUP], cells[VERSION], cells[KIND], cells[RESOURCE], cells[SCOPE]});
        version->introduced = release_in(cells[FIRST]) > oldest_sample ? release_in(cells[FIRST]) : 0;
    }
}

static void load_lifecycle(void)
{
    enum { GROUP, VERSION, KIND, INTRODUCED, DEPRECATED, REMOVED, REPLACEMENT };
    Table table = table_load(&arena, "schemas/api-lifecycle.tsv");
    for_each (const Row, row, table) {
        const char *const *cells = row->cells;
        ApiVersion *version =
            ensure_version((Entry){API_BUILT_IN, "", cells[GROUP], cells[VERSION], cells[KIND], NULL, ""});
        version->introduced = *cells[INTRODUCED] ? release_in(cells[INTRODUCED]) : version->introduced;
        version->deprecated = release_in(cells[DEPRECATED]);
        version->removed = release_in(cells[REMOVED]);
        version->replacement = cells[REPLACEMENT];
        Strings successor = split(&arena, cells[REPLACEMENT], '/');
        if (successor.count == 3)
            ensure_version(
                (Entry){API_BUILT_IN, "", successor.items[0], successor.items[1], successor.items[2], NULL, ""});
    }
}

static void load_add_ons(void)
{
    enum { PROJECT, GROUP, VERSION, KIND, RESOURCE, SCOPE, DEPRECATED, REMOVED, REPLACEMENT, GONE_BY };
    Table table = table_load(&arena, "schemas/addon-apis.tsv");
    for_each (const Row, row, table) {
        const char *const *cells = row->cells;
        ApiVersion *version = ensure_version((Entry){API_ADD_ON, cells[PROJECT], cells[GROUP], cells[VERSION],
                                                     cells[KIND], cells[RESOURCE], cells[SCOPE]});
        version->add_on_deprecated = cells[DEPRECATED];
        version->add_on_removed = cells[REMOVED];
        version->replacement = cells[REPLACEMENT];
        version->removed = release_in(cells[GONE_BY]);
    }
}

static void load(void)
{
    load_resources();
    load_lifecycle();
    load_add_ons();
}

const ApiCatalog *api_tables(void)
{
    static pthread_once_t loaded = PTHREAD_ONCE_INIT;
    pthread_once(&loaded, load);
    return &catalog;
}
