#include "kube/bundle.h"

#include "kube/names.h"
#include "kube/namespaces.h"
#include "kube/respell.h"
#include "kube/workload.h"

/* Sorted by name on demand. */
typedef struct {
    Objects objects;
    size_t sorted_count;
} NameOrder;

static Key identity_key(const Object *object)
{
    return KEY(object->kind == KIND_OTHER ? object->group : "", object->kind_name, object->namespace, object->name);
}

/* The Secret of a Certificate that we cannot see may have any name. */
static void add_unseen(Bundle *bundle, Unseen unseen)
{
    unseen_add(bundle->arena, &bundle->unseen, unseen);
    if ((unseen.kinds & KIND_BIT(KIND_CERTIFICATE)) && (!is_variable(unseen.name) || is_variable(unseen.namespace)))
        unseen_add(bundle->arena, &bundle->unseen, (Unseen){KIND_BIT(KIND_SECRET), unseen.namespace, ""});
}

static void index_object(Bundle *bundle, const Object *object)
{
    Arena *arena = bundle->arena;
    vec_push(arena, bundle->of_kind[object->kind], object);
    /* Pods and policies are found by their labels, so a name with a variable hides nothing. */
    bool is_found_by_name = object->kind != KIND_WORKLOAD && object->kind != KIND_NETWORK_POLICY;
    bool lacks_name = !*object->name && !*text_at(object->root, "metadata.generateName");
    if (lacks_name || (is_found_by_name && is_variable(object->name)) || is_variable(object->namespace))
        add_unseen(bundle,
                   (Unseen){KIND_BIT(object->kind), object->namespace_guessed ? "" : object->namespace, object->name});
    if (object->kind == KIND_OTHER)
        return;
    const char *kind = kind_info(object->kind)->name;
    Objects *named = map_ensure(arena, &bundle->by_name, KEY(kind, object->name), sizeof *named);
    vec_push(arena, *named, object);
    NameOrder *ordered = map_ensure(arena, &bundle->by_namespace, KEY(kind, object->namespace), sizeof *ordered);
    vec_push(arena, ordered->objects, object);
}

void bundle_add(Bundle *bundle, Object *object)
{
    map_set(bundle->arena, &bundle->by_identity, identity_key(object), object);
    index_object(bundle, object);
}

void bundle_borrow(Bundle *bundle, Loan loan)
{
    if (map_get(&bundle->by_identity, identity_key(loan.object)))
        return;
    Object *object = arena_copy(bundle->arena, loan.object, sizeof *object);
    object->made_by = object->earlier = NULL;
    object->is_borrowed = true;
    bundle_add(bundle, object);
    if (!bundle_manifest_of(bundle, loan.manifest->source))
        map_set(bundle->arena, &bundle->manifest_by_path, KEY(source_key(loan.manifest->source)), loan.manifest);
}

/* These are not looked up by name, so the hooks of each phase can stand beside one another. */
static bool acts_in_own_phase(const Object *earlier, const Object *object)
{
    KindSet kinds = KIND_BIT(KIND_WORKLOAD) | KIND_BIT(KIND_ROLE_BINDING) | KIND_BIT(KIND_CLUSTER_ROLE_BINDING);
    return (kinds & KIND_BIT(object->kind)) && !object_is_server(object) && differ_as_hooks(earlier, object);
}

/* As when they are applied in order, the last definition of an object stands. */
static void index_written(Bundle *bundle)
{
    for_each_ptr (Manifest, manifest, bundle->manifests) {
        for_each_ptr (Object, object, manifest->objects) {
            Object *earlier = *object->name ? map_get(&bundle->by_identity, identity_key(object)) : NULL;
            object->earlier = earlier;
            if (earlier)
                earlier->is_replaced = !acts_in_own_phase(earlier, object);
            map_set(bundle->arena, &bundle->by_identity, identity_key(object), object);
        }
    }
    for_each_ptr (const Object, object, bundle->written)
        if (!object->is_replaced)
            index_object(bundle, object);
}

static void add_manifest(Bundle *bundle, const Manifest *shared)
{
    Arena *arena = bundle->arena;
    Manifest *manifest = arena_copy(arena, shared, sizeof *shared);
    manifest->objects.items = NEW_ARRAY(arena, Object *, shared->objects.count);
    for (size_t i = 0; i < shared->objects.count; i++) {
        manifest->objects.items[i] = arena_copy(arena, shared->objects.items[i], sizeof(Object));
        if (shared->objects.items[i]->kind == KIND_CRD)
            object_respell(arena, manifest->objects.items[i]);
        vec_push(arena, bundle->written, manifest->objects.items[i]);
    }
    for_each (const Unseen, unread, shared->unread)
        add_unseen(bundle, *unread);
    vec_push(arena, bundle->manifests, manifest);
    map_set(arena, &bundle->manifest_by_path, KEY(source_key(manifest->source)), manifest);
}

static bool is_dump(const Bundle *bundle)
{
    size_t live = 0;
    for_each_ptr (const Object, object, bundle->written)
        live += object->is_live;
    return live * 2 > bundle->written.count;
}

static KindSet open_kinds(const Bundle *bundle)
{
    KindSet kinds = bundle->settings.has_unread_file ? EVERY_KIND : 0;
    for (Kind kind = KIND_OTHER; kind < KIND_COUNT; kind++)
        if (!bundle->of_kind[kind].count && bundle->is_dump)
            kinds |= KIND_BIT(kind);
    if (bundle->settings.may_lack_pods && !objects_hold_server(bundle->written))
        kinds |= KIND_BIT(KIND_WORKLOAD);
    return kinds;
}

Bundle *bundle_new(Arena *arena, Manifests manifests, BundleSettings settings)
{
    Bundle *bundle = NEW(arena, Bundle);
    bundle->arena = arena;
    bundle->settings = settings;
    bundle->inferred_namespace = "";
    for_each_ptr (Manifest, manifest, manifests)
        add_manifest(bundle, manifest);
    bundle->is_dump = is_dump(bundle);
    namespaces_assign(bundle);
    index_written(bundle);
    bundle->unseen.unopened = settings.unopened;
    bundle->unseen.open_kinds = open_kinds(bundle);
    for_each_ptr (const Object, crd, bundle->of_kind[KIND_CRD]) {
        const ApiType *type = api_type_of_crd(arena, crd);
        map_set(arena, &bundle->type_by_crd, KEY(crd->name), type);
        /* Examples often carry a cut-down CRD, which must not hide the real one. */
        if (!settings.examples_only)
            api_catalog_add(arena, &bundle->apis, type);
    }
    return bundle;
}

const ApiType *bundle_crd_type(const Bundle *bundle, const Object *crd)
{
    return map_get(&bundle->type_by_crd, KEY(crd->name));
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
    NameOrder *ordered = map_get(&bundle->by_namespace, KEY(info->name, info->namespaced ? namespace : ""));
    if (!ordered)
        return (Objects){0};
    if (ordered->sorted_count != ordered->objects.count)
        vec_sort(ordered->objects, compare_names);
    ordered->sorted_count = ordered->objects.count;
    return ordered->objects;
}

const Manifest *bundle_manifest_of(const Bundle *bundle, const Source *source)
{
    return source ? map_get(&bundle->manifest_by_path, KEY(source_key(source))) : NULL;
}

const Object *bundle_object_at(const Bundle *bundle, Node node)
{
    const Manifest *manifest = bundle_manifest_of(bundle, node.source);
    return manifest ? manifest_object_at(manifest, node.range.start) : NULL;
}

const ApiType *bundle_type_at_target(const Bundle *bundle, const ApiType *type)
{
    if (!type || !bundle->settings.add_ons.count)
        return type;
    /* A cluster shows the release that it has now, and the target is the one that it will have. */
    const ApiType *listed = type->crd && type->crd->is_live ? api_by_kind(NULL, type->group, type->kind) : type;
    const char *release = listed ? add_on_target(bundle->settings.add_ons, listed->project) : NULL;
    return release ? api_in_add_on_release(bundle->arena, listed, release) : type;
}
