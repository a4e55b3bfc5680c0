/* Objects of the whole cluster that two of its installs both have. */
#include "cluster/members.h"
#include "kube/crd_schema.h"
#include "kube/names.h"

typedef struct {
    const Member *member;
    const Object *object;
    bool is_contested;
} Owner;

static const ApiType *type_in(const Member *member, const Object *crd)
{
    return bundle_crd_type(member->alone->bundle, crd);
}

static bool differ_at(Rival *rival, Node own, Node other)
{
    rival->own_at = own;
    rival->other_at = other;
    return !node_equal(own, other);
}

static bool differ_in(Rival *rival, const char *path)
{
    return differ_at(rival, node_at(rival->own->root, path), node_at(rival->other->root, path));
}

static bool serves_alike(const ApiType *type, const ApiType *other)
{
    for_each (const ApiVersion, version, type->versions) {
        const ApiVersion *same = api_version(other, version->name);
        if (!same || same->served != version->served || same->storage != version->storage)
            return false;
    }
    return type->versions.count == other->versions.count;
}

/* Descriptions, labels and the like differ between the copies of one CRD, and do no harm. */
static bool crds_differ(Rival *rival, const ApiType *own, const ApiType *other)
{
    if ((differ_in(rival, "spec.versions") && !serves_alike(own, other)) || differ_in(rival, "spec.scope") ||
        differ_in(rival, "spec.conversion.webhook.clientConfig.service"))
        return true;
    rival->differs_in_schema = true;
    for_each (const ApiVersion, version, own->versions) {
        const ApiVersion *same = api_version(other, version->name);
        if (same && differ_at(rival, node_get(version->at, "schema"), node_get(same->at, "schema")) &&
            crd_schemas_differ(version, same))
            return true;
    }
    return false;
}

/* In Argo CD, a later source of one Application replaces an object on purpose. */
static bool are_one_owner(const Member *a, const Member *b)
{
    const Deployment *first = a->install->deployment, *second = b->install->deployment;
    return !members_are_neighbours(a, b) || (first && second && equal(first->owner, second->owner));
}

static void compare(Arena *arena, Member *member, const Object *object, Owner *owner)
{
    const Install *other = owner->member->install;
    Rival rival = {.own = object,
                   .other = owner->object,
                   .other_install = other->deployment ? other->deployment->name : other->unit.name};
    bool differs = object->kind == KIND_CRD
                       ? crds_differ(&rival, type_in(member, object), type_in(owner->member, owner->object))
                       : differ_in(&rival, object->kind == KIND_API_SERVICE ? "spec.service" : "webhooks");
    owner->is_contested |= differs && !rival.differs_in_schema;
    if (differs && !are_one_owner(member, owner->member))
        vec_push(arena, member->view.rivals, rival);
}

void find_rivals(Arena *arena, Member *const *members, size_t count, ApiCatalog *apis)
{
    static const Kind kinds[] = {KIND_CRD, KIND_MUTATING_WEBHOOKS, KIND_VALIDATING_WEBHOOKS, KIND_API_SERVICE};
    MapOf(Owner) owners = {0};
    Vec(Owner *) crds = {0};
    for (size_t i = 0; i < count * COUNT_OF(kinds); i++) {
        Member *member = members[i / COUNT_OF(kinds)];
        for_each_ptr (const Object, object, member->alone->bundle->of_kind[kinds[i % COUNT_OF(kinds)]]) {
            if (object->made_by || !*object->name || is_variable(object->name))
                continue;
            Owner *owner = typed_ensure(arena, owners, KEY(object->kind_name, object->name));
            if (owner->member) {
                compare(arena, member, object, owner);
                continue;
            }
            *owner = (Owner){member, object, false};
            if (object->kind == KIND_CRD)
                vec_push(arena, crds, owner);
        }
    }
    for_each_ptr (Owner, owner, crds)
        if (!owner->is_contested)
            api_catalog_add(arena, apis, type_in(owner->member, owner->object));
}
