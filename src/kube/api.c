#include "kube/api.h"

#include "kube/add_ons.h"
#include "kube/api_tables.h"
#include "kube/release.h"

static ApiVersion crd_version(Node entry, Node name)
{
    return (ApiVersion){
        .name = node_text(name),
        .add_on_introduced = "",
        .add_on_deprecated = "",
        .add_on_removed = "",
        .replacement = "",
        .served = node_is_true(node_get(entry, "served")),
        .storage = node_is_true(node_get(entry, "storage")),
        .marked_deprecated = node_is_true(node_get(entry, "deprecated")),
        .warning = text_at(entry, "deprecationWarning"),
        .at = entry,
    };
}

ApiType *api_type_of_crd(Arena *arena, const Object *crd)
{
    Node spec = node_get(crd->root, "spec"), only_version = node_get(spec, "version");
    ApiType *type = NEW(arena, ApiType);
    *type = (ApiType){
        .origin = API_CRD,
        .group = text_at(spec, "group"),
        .kind = text_at(spec, "names.kind"),
        .resource = text_at(spec, "names.plural"),
        .project = "",
        .namespaced = !node_is(node_get(spec, "scope"), "Cluster"),
        .crd = crd,
    };
    type->singular = node_text_or(node_at(spec, "names.singular"), lower_case(arena, type->kind));
    for_each_item (entry, node_get(spec, "versions"))
        vec_push(arena, type->versions, crd_version(entry, node_get(entry, "name")));
    if (!type->versions.count && node_is_set(only_version)) {
        vec_push(arena, type->versions, crd_version(only_version, only_version));
        vec_last(type->versions).served = vec_last(type->versions).storage = true;
    }
    return type;
}

static void list_under(Arena *arena, Map *map, const char *key, const ApiType *type)
{
    ApiTypes *types = map_ensure(arena, map, KEY(key), sizeof *types);
    if (!types->count || vec_last(*types) != type)
        vec_push(arena, *types, type);
}

void api_catalog_add(Arena *arena, ApiCatalog *catalog, const ApiType *type)
{
    map_set(arena, &catalog->by_kind, KEY(type->group, type->kind), type);
    map_set(arena, &catalog->by_resource, KEY(type->group, type->resource), type);
    list_under(arena, &catalog->by_group, type->group, type);
    list_under(arena, &catalog->by_any_name, type->resource, type);
    list_under(arena, &catalog->by_any_name, type->singular, type);
    vec_push(arena, catalog->types, type);
}

static int compare_version_names(const void *a, const void *b)
{
    return strcmp(((const ApiVersion *)a)->name, ((const ApiVersion *)b)->name);
}

void api_catalog_merge(Arena *arena, ApiCatalog *catalog, const ApiType *type)
{
    ApiType *merged = map_get(&catalog->by_kind, KEY(type->group, type->kind));
    if (!merged) {
        merged = NEW(arena, ApiType);
        *merged = (ApiType){API_CRD,
                            copy_text(arena, type->group),
                            copy_text(arena, type->kind),
                            copy_text(arena, type->resource),
                            copy_text(arena, type->singular),
                            "",
                            type->namespaced,
                            {0},
                            NULL,
                            NULL};
        api_catalog_add(arena, catalog, merged);
    }
    for_each (const ApiVersion, version, type->versions) {
        ApiVersion *known = (ApiVersion *)api_version(merged, version->name);
        if (!known) {
            vec_push(arena, merged->versions, crd_version((Node){0}, (Node){0}));
            vec_last(merged->versions).name = copy_text(arena, version->name);
            vec_sort(merged->versions, compare_version_names);
            known = (ApiVersion *)api_version(merged, version->name);
        }
        known->served |= version->served;
        known->marked_deprecated |= version->marked_deprecated;
        if (strcmp(version->warning, known->warning) > 0)
            known->warning = copy_text(arena, version->warning);
    }
}

static void *look_up(const ApiCatalog *catalog, size_t map_offset, Key key)
{
    void *found = catalog ? map_get((const Map *)(const void *)((const char *)catalog + map_offset), key) : NULL;
    if (found)
        return found;
    const ApiCatalog *tables = api_tables(map_offset == offsetof(ApiCatalog, by_any_name) ? NULL : key.parts[0]);
    return map_get((const Map *)(const void *)((const char *)tables + map_offset), key);
}

const ApiType *api_by_kind(const ApiCatalog *catalog, const char *group, const char *kind)
{
    return look_up(catalog, offsetof(ApiCatalog, by_kind), KEY(group, kind));
}

const ApiType *api_by_resource(const ApiCatalog *catalog, const char *group, const char *resource)
{
    return look_up(catalog, offsetof(ApiCatalog, by_resource), KEY(group, resource));
}

ApiTypes api_in_group(const ApiCatalog *catalog, const char *group)
{
    const ApiTypes *types = look_up(catalog, offsetof(ApiCatalog, by_group), KEY(group));
    return types ? *types : (ApiTypes){0};
}

ApiTypes api_by_any_name(const ApiCatalog *catalog, const char *name)
{
    const ApiTypes *types = look_up(catalog, offsetof(ApiCatalog, by_any_name), KEY(name));
    return types ? *types : (ApiTypes){0};
}

const ApiVersion *api_version(const ApiType *type, const char *name)
{
    for_each (const ApiVersion, version, type->versions)
        if (equal(version->name, name))
            return version;
    return NULL;
}

const ApiType *api_in_add_on_release(Arena *arena, const ApiType *type, const char *release)
{
    ApiType *copy = arena_copy(arena, type, sizeof *type);
    copy->add_on_release = release;
    return copy;
}

static ApiState add_on_state(const ApiVersion *version, const char *release)
{
    if (!release)
        return *version->add_on_removed ? API_REMOVED : *version->add_on_deprecated ? API_DEPRECATED : API_SERVED;
    if (add_on_has_reached(release, version->add_on_removed))
        return API_REMOVED;
    if (*version->add_on_introduced && !add_on_has_reached(release, version->add_on_introduced))
        return API_NOT_YET;
    return add_on_has_reached(release, version->add_on_deprecated) ? API_DEPRECATED : API_SERVED;
}

static ApiState version_state(const ApiType *type, const ApiVersion *version, int release)
{
    if (type->origin == API_CRD)
        return !version->served ? API_UNSERVED : version->marked_deprecated ? API_DEPRECATED : API_SERVED;
    if (type->origin == API_ADD_ON)
        return add_on_state(version, type->add_on_release);
    if (version->removed && release >= version->removed)
        return API_REMOVED;
    if (release < version->introduced)
        return API_NOT_YET;
    return version->deprecated && release >= version->deprecated ? API_DEPRECATED : API_SERVED;
}

static bool has_stable_version(const ApiType *type)
{
    for_each (const ApiVersion, version, type->versions)
        if (!contains_one_of(version->name, "alpha beta"))
            return true;
    return false;
}

ApiState api_state(const ApiType *type, const char *version, int release)
{
    if (!type)
        return API_UNKNOWN;
    const ApiVersion *known = api_version(type, version);
    if (known)
        return version_state(type, known, release);
    /* An add-on, or a release after the tables, may have versions that we never heard of. */
    bool all_known = type->origin == API_CRD ? type->versions.count > 0
                                             : type->origin == API_BUILT_IN &&
                                                   (release <= NEWEST_KNOWN_RELEASE || has_stable_version(type));
    return all_known ? API_NO_SUCH_VERSION : API_UNKNOWN;
}

/* Kubernetes' order: stable before beta before alpha, then the higher numbers. */
static long priority(const char *version)
{
    char *rest;
    long major = *version == 'v' ? strtol(version + 1, &rest, 10) : 0;
    if (major <= 0 || major > 999)
        return 0;
    long stage = !*rest ? 3 : starts_with(rest, "beta") ? 2 : 1;
    long minor = strtol(rest + strcspn(rest, "0123456789"), NULL, 10);
    return stage * 1000000 + major * 1000 + MIN(minor, 999);
}

bool api_version_came_later(const char *version, const char *other)
{
    long first = priority(version), second = priority(other);
    long first_major = first / 1000 % 1000, second_major = second / 1000 % 1000;
    return first && second && (first_major != second_major ? first_major > second_major : first > second);
}

const ApiVersion *api_best_version(const ApiType *type, int release)
{
    const ApiVersion *best = NULL;
    for_each (const ApiVersion, version, type->versions)
        if (version_state(type, version, release) == API_SERVED &&
            (!best || priority(version->name) > priority(best->name)))
            best = version;
    return best;
}

const ApiVersion *api_storage_version(const ApiType *type)
{
    for_each (const ApiVersion, version, type->versions)
        if (version->storage)
            return version;
    return NULL;
}

const char *api_served_versions(Arena *arena, const ApiType *type, int release)
{
    Strings names = {0};
    for_each (const ApiVersion, version, type->versions) {
        ApiState state = version_state(type, version, release);
        if (state == API_SERVED || state == API_DEPRECATED)
            vec_push(arena, names, version->name);
    }
    return names.count ? join(arena, names, ", ") : "no version";
}
