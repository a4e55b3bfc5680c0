/* One model of which group, version, kind and resource is served, deprecated or gone. It is fed by CRDs and by the
 * tables in schemas/; a CRD wins over the tables. */
#pragma once

#include "base/map.h"
#include "kube/object.h"

typedef enum { API_BUILT_IN, API_ADD_ON, API_CRD } ApiOrigin;

typedef struct {
    const char *name;
    int introduced, deprecated, removed;                                /* Kubernetes releases, or 0 */
    const char *add_on_introduced, *add_on_deprecated, *add_on_removed; /* the add-on's own releases, or "" */
    const char *replacement;                                            /* group/version/kind, or "" */
    bool is_drop_in;                         /* to move to the replacement, only the apiVersion has to change */
    bool served, storage, marked_deprecated; /* in a CRD */
    const char *warning;
    Node at; /* has no source unless the CRD is in this bundle */
} ApiVersion;

typedef struct {
    ApiOrigin origin;
    const char *group, *kind, *resource, *singular;
    const char *project; /* of an add-on */
    bool namespaced;
    Vec(ApiVersion) versions;
    const Object *crd;          /* NULL unless it is in this bundle */
    const char *add_on_release; /* at which its versions are judged; NULL for the newest */
} ApiType;

typedef Vec(const ApiType *) ApiTypes;

/* Asked before the tables. A zeroed catalog is empty. */
typedef struct {
    Map by_kind, by_resource, by_group, by_any_name;
    ApiTypes types;

} ApiCatalog;

typedef enum {
    API_UNKNOWN,
    API_SERVED,
    API_DEPRECATED,
    API_REMOVED,
    API_NOT_YET,
    API_UNSERVED, /* a CRD lists it with `served: false` */
    API_NO_SUCH_VERSION,
} ApiState;

ApiType *api_type_of_crd(Arena *arena, const Object *crd);
void api_catalog_add(Arena *arena, ApiCatalog *catalog, const ApiType *type);
/* Copies a type from another bundle. Where several define it, a version is served if any of them serves it.
 * The order of the calls does not matter. */
void api_catalog_merge(Arena *arena, ApiCatalog *catalog, const ApiType *type);

/* NULL if there is none. */
const ApiType *api_by_kind(const ApiCatalog *catalog, const char *group, const char *kind);
const ApiType *api_by_resource(const ApiCatalog *catalog, const char *group, const char *resource);
/* From the first catalog that has any. */
ApiTypes api_in_group(const ApiCatalog *catalog, const char *group);
/* In any group, by plural, singular or kind in lower case. */
ApiTypes api_by_any_name(const ApiCatalog *catalog, const char *name);
const ApiVersion *api_version(const ApiType *type, const char *name);
/* A copy of an add-on's type that is judged at one of the add-on's releases. */
const ApiType *api_in_add_on_release(Arena *arena, const ApiType *type, const char *release);

ApiState api_state(const ApiType *type, const char *version, int release);
/* The version to move to: the most stable one that is served and not deprecated. NULL if there is none. */
const ApiVersion *api_best_version(const ApiType *type, int release);
const ApiVersion *api_storage_version(const ApiType *type);
/* In the order v1alpha1, v1beta1, v1, v2alpha1. False if a name has another form. */
bool api_version_came_later(const char *version, const char *other);
/* As in "v1beta1, v1". */
const char *api_served_versions(Arena *arena, const ApiType *type, int release);
