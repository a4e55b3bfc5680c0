#include "kube/bundle.h"

#include "kube/names.h"
#include "kube/namespaces.h"

typedef struct {
    Objects objects;
    size_t sorted_count;
} Shelf;

static Key identity_key(const Object *object)
{
    return KEY(object->kind == KIND_OTHER ? object->group : "", object->kind_name, object->namespace, object->name);
}

static void shelve(Bundle *bundle, const Object *object)
{
    Arena *arena = bundle->arena;
    vec_push(arena, bundle->of_kind[object->kind], object);
    if (is_variable(object->name) || is_variable(object->namespace))
        bundle->unknown_kinds |= KIND_BIT(object->kind);
    if (object->kind == KIND_OTHER)
        return;
    const char *kind = kind_info(object->kind)->name;
    Objects *named = map_ensure(arena, &bundle->by_name, KEY(kind, object->name), sizeof *named);
    vec_push(arena, *named, object);
    Shelf *shelf = map_ensure(arena, &bundle->by_namespace, KEY(kind, object->namespace), sizeof *shelf);
    vec_push(arena, shelf->objects, object);
}

void bundle_add(Bundle *bundle, Object *object)
{
    map_set(bundle->arena, &bundle->by_identity, identity_key(object), object);
    shelve(bundle, object);
}

/* As when they are applied in order, the last definition of an object stands. */
static void index_written(Bundle *bundle)
{
    for_each_ptr (Manifest, manifest, bundle->manifests) {
        for_each_ptr (Object, object, manifest->objects) {
            Object *earlier = *object->name ? map_get(&bundle->by_identity, identity_key(object)) : NULL;
            object->earlier = earlier;
            if (earlier)
                earlier->is_replaced = true;
            map_set(bundle->arena, &bundle->by_identity, identity_key(object), object);
        }
    }
    for_each_ptr (const Object, object, bundle->written)
        if (!object->is_replaced)
            shelve(bundle, object);
}

Bundle *bundle_new(Arena *arena, Manifests manifests, BundleSettings settings)
{
    Bundle *bundle = NEW(arena, Bundle);
    *bundle = (Bundle){.arena = arena, .settings = settings, .manifests = manifests, .inferred_namespace = ""};
    bundle->apis.fallback = settings.siblings.apis;
    size_t live = 0;
    for_each_ptr (Manifest, manifest, manifests) {
        map_set(arena, &bundle->manifest_by_path, KEY(manifest->source->path), manifest);
        bundle->unknown_kinds |= manifest->unread_kinds;
        for_each_ptr (Object, object, manifest->objects) {
            vec_push(arena, bundle->written, object);
            live += object->is_live;
        }
    }
    bundle->is_dump = live * 2 > bundle->written.count;
    namespaces_assign(bundle);
    index_written(bundle);
    for (Kind kind = KIND_OTHER; kind < KIND_COUNT && bundle->is_dump; kind++)
        bundle->unknown_kinds |= bundle->of_kind[kind].count ? 0 : KIND_BIT(kind);
    /* Examples often carry a cut-down CRD, which must not hide the real one. */
    if (!settings.examples_only)
        for_each_ptr (const Object, crd, bundle->of_kind[KIND_CRD])
            api_catalog_add(arena, &bundle->apis, api_type_of_crd(arena, crd));
    return bundle;
}

Object *bundle_find(const Bundle *bundle, Kind kind, const char *namespace, const char *name)
{
    const KindInfo *info = kind_info(kind);
    return map_get(&bundle->by_identity, KEY("", info->name, info->namespaced ? namespace : "", name));
}

const Object *bundle_counterpart(const Bundle *bundle, const Object *other)
{
    const Object *same = map_get(&bundle->by_identity, identity_key(other));
    Objects named = same ? (Objects){0} : bundle_named(bundle, other->kind, other->name);
    for_each_ptr (const Object, object, named)
        if (equal(object->kind_name, other->kind_name) && (object->namespace_guessed || other->namespace_guessed))
            return object;
    return same;
}

Objects bundle_named(const Bundle *bundle, Kind kind, const char *name)
{
    const Objects *named = map_get(&bundle->by_name, KEY(kind_info(kind)->name, name));
    return named ? *named : (Objects){0};
}

static int compare_names(const void *a, const void *b)
{
    const Object *first = *(const Object *const *)a, *second = *(const Object *const *)b;
    int order = strcmp(first->name, second->name);
    return order ? order : strcmp(first->kind_name, second->kind_name);
}

Objects bundle_in_namespace(const Bundle *bundle, Kind kind, const char *namespace)
{
    const KindInfo *info = kind_info(kind);
    Shelf *shelf = map_get(&bundle->by_namespace, KEY(info->name, info->namespaced ? namespace : ""));
    if (!shelf)
        return (Objects){0};
    if (shelf->sorted_count != shelf->objects.count)
        vec_sort(shelf->objects, compare_names);
    shelf->sorted_count = shelf->objects.count;
    return shelf->objects;
}

const Manifest *bundle_manifest_of(const Bundle *bundle, const Source *source)
{
    return source ? map_get(&bundle->manifest_by_path, KEY(source->path)) : NULL;
}

const Object *bundle_object_at(const Bundle *bundle, Node node)
{
    const Manifest *manifest = bundle_manifest_of(bundle, node.source);
    return manifest ? manifest_object_at(manifest, node.range.start) : NULL;
}
