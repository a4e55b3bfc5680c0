#include "kube/api_tables.h"

#include "base/compiled_in.h"
#include "base/table.h"
#include "kube/release.h"

#include <pthread.h>

/* All under `lock`. A catalog does not change once it is loaded. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static Arena arena;
static Map catalogs;

typedef struct {
    ApiCatalog *catalog;
    const char *group; /* as the tables write it; "" for all */
} Loader;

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

/* NULL for an entry of another group. */
static ApiVersion *ensure_version(Loader loader, Entry entry)
{
    if (*loader.group && !equal(loader.group, entry.group))
        return NULL;
    const char *group = equal(entry.group, "core") ? "" : entry.group;
    ApiType *type = map_get(&loader.catalog->by_kind, KEY(group, entry.kind));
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
                          NULL,
                          NULL};
        api_catalog_add(&arena, loader.catalog, type);
    }
    if (!api_version(type, entry.version))
        vec_push(&arena, type->versions,
                 (ApiVersion){.name = entry.version,
                              .add_on_introduced = "",
                              .add_on_deprecated = "",
                              .add_on_removed = "",
                              .replacement = "",
                              .warning = ""});
    return (ApiVersion *)api_version(type, entry.version);
}

static void load_resources(Loader loader)
{
    enum { GROUP, VERSION, RESOURCE, KIND, SCOPE, SUBRESOURCES, FIRST };
    Table table = table_load_rows_with(&arena, "schemas/builtin-resources.tsv", loader.group);
    /* The table opens with `# sampled: 1.17 ...`. What was there in the oldest sample may be older still. */
    const char *samples = text_after(compiled_in_file("schemas/builtin-resources.tsv").data, ':') + 1;
    int oldest_sample = release_in(text_before(&arena, samples, ' '));
    for_each (const Row, row, table) {
        const char *const *cells = row->cells;
        ApiVersion *version = ensure_version(loader, (Entry){API_BUILT_IN, "", cells[GROUP], cells[VERSION],
                                                             cells[KIND], cells[RESOURCE], cells[SCOPE]});
        if (version)
            version->introduced = release_in(cells[FIRST]) > oldest_sample ? release_in(cells[FIRST]) : 0;
    }
}

static void load_lifecycle(Loader loader)
{
    enum { GROUP, VERSION, KIND, INTRODUCED, DEPRECATED, REMOVED, REPLACEMENT, DROP_IN };
    Table table = table_load_rows_with(&arena, "schemas/api-lifecycle.tsv", loader.group);
    for_each (const Row, row, table) {
        const char *const *cells = row->cells;
        ApiVersion *version =
            ensure_version(loader, (Entry){API_BUILT_IN, "", cells[GROUP], cells[VERSION], cells[KIND], NULL, ""});
        if (version) {
            version->introduced = *cells[INTRODUCED] ? release_in(cells[INTRODUCED]) : version->introduced;
            version->deprecated = release_in(cells[DEPRECATED]);
            version->removed = release_in(cells[REMOVED]);
            version->replacement = cells[REPLACEMENT];
            version->is_drop_in = equal(cells[DROP_IN], "yes");
        }
        Strings successor = split(&arena, cells[REPLACEMENT], '/');
        if (successor.count == 3)
            ensure_version(loader, (Entry){API_BUILT_IN, "", successor.items[0], successor.items[1], successor.items[2],
                                           NULL, ""});
    }
}

static void load_add_ons(Loader loader)
{
    enum {
        PROJECT,
        GROUP,
        VERSION,
        KIND,
        RESOURCE,
        SCOPE,
        INTRODUCED,
        DEPRECATED,
        REMOVED,
        REPLACEMENT,
        DROP_IN,
        GONE_BY
    };
    Table table = table_load_rows_with(&arena, "schemas/addon-apis.tsv", loader.group);
    for_each (const Row, row, table) {
        const char *const *cells = row->cells;
        ApiVersion *version = ensure_version(loader, (Entry){API_ADD_ON, cells[PROJECT], cells[GROUP], cells[VERSION],
                                                             cells[KIND], cells[RESOURCE], cells[SCOPE]});
        if (!version)
            continue;
        version->add_on_introduced = cells[INTRODUCED];
        version->add_on_deprecated = cells[DEPRECATED];
        version->add_on_removed = cells[REMOVED];
        version->replacement = cells[REPLACEMENT];
        version->is_drop_in = equal(cells[DROP_IN], "yes");
        version->removed = release_in(cells[GONE_BY]);
    }
}

const ApiCatalog *api_tables(const char *group)
{
    static const ApiCatalog empty;
    if (group && equal(group, "core")) /* that is only how the tables write the group without a name */
        return &empty;
    const char *written = !group ? "" : *group ? group : "core";
    pthread_mutex_lock(&lock);
    ApiCatalog *catalog = map_get(&catalogs, KEY(written));
    if (!catalog) {
        Loader loader = {NEW(&arena, ApiCatalog), copy_text(&arena, written)};
        load_resources(loader);
        load_lifecycle(loader);
        load_add_ons(loader);
        map_set(&arena, &catalogs, KEY(loader.group), catalog = loader.catalog);
    }
    pthread_mutex_unlock(&lock);
    return catalog;
}
