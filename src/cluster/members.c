#include "cluster/members.h"

#include "kube/fields.h"

/* A Certificate leads to an Issuer, and that to a Secret and another Certificate, each perhaps in another install. */
enum { MOST_ROUNDS = 6 };

/* The members that are installed into one cluster. An entry point may deploy to several. */
typedef struct {
    Arena *arena;
    Vec(Member *) members;
    MapOf(const Member) suppliers; /* by kind, namespace and name */
    MapOf(Loans) by_member;        /* by the address of its bundle and a namespace: what it can lend there */
    MapOf(Loans) for_all;          /* by namespace, or "" */
    Map unopened;
    ApiCatalog apis;
    bool has_plugin_policy;
} Destined;

Members members_of(Arena *arena, const Cluster *cluster)
{
    Members members = {0};
    for_each_ptr (Install, install, cluster->installs)
        for (size_t i = 0; !install->is_superseded && i < install->parts.count; i++)
            vec_push(arena, members,
                     (Member){.install = install,
                              .part = &install->parts.items[i],
                              .settings = install->snapshot->settings});
    return members;
}

bool members_are_neighbours(const Member *a, const Member *b)
{
    const Deployment *first = a->install->deployment, *second = b->install->deployment;
    return a->install != b->install && !(first && second && equal(first->name, second->name));
}

/* ---- What each can lend ---- */

static Key key_in(Arena *arena, const Member *member, const char *namespace)
{
    return KEY(format(arena, "%p", (const void *)member), namespace);
}

static bool is_lendable(const Object *object)
{
    static const KindSet callers = KIND_BIT(KIND_MUTATING_WEBHOOKS) | KIND_BIT(KIND_VALIDATING_WEBHOOKS) |
                                   KIND_BIT(KIND_CRD) | KIND_BIT(KIND_API_SERVICE) | KIND_BIT(KIND_EXTENSION_CONFIG) |
                                   KIND_BIT(KIND_CSV);
    if (object->kind == KIND_OTHER)
        return fields_of(object->group, object->kind_name, "made-secret").count > 0;
    return !(callers & KIND_BIT(object->kind));
}

/* Under which namespace it counts for every member, or NULL. One policy of a network plugin says enough. */
static const char *shared_in(Destined *destined, const Object *object)
{
    if (!destined->has_plugin_policy && is_plugin_policy(object)) {
        destined->has_plugin_policy = true;
        return "";
    }
    return object->kind == KIND_NAMESPACE                                               ? object->name
           : object->kind == KIND_NETWORK_POLICY || object->kind == KIND_CLUSTER_ISSUER ? object->namespace
                                                                                        : NULL;
}

static void index_member(Destined *destined, const Member *member)
{
    Arena *arena = destined->arena;
    const Bundle *bundle = member->alone->bundle;
    for_each_ptr (Manifest, manifest, bundle->manifests) {
        for_each_ptr (Object, object, manifest->objects) {
            const char *shared = object->namespace_guessed ? NULL : shared_in(destined, object);
            if (!shared && (object->namespace_guessed || !is_lendable(object)))
                continue;
            Loans *loans = shared ? typed_ensure(arena, destined->for_all, KEY(shared))
                                  : typed_ensure(arena, destined->by_member, key_in(arena, member, object->namespace));
            vec_push(arena, *loans, (Loan){object, manifest});
        }
    }
    for (Kind kind = KIND_OTHER + 1; kind < KIND_COUNT; kind++)
        for_each_ptr (const Object, object, bundle->of_kind[kind])
            typed_set(arena, destined->suppliers, KEY(kind_info(kind)->name, object->namespace, object->name), member);
    for_each_ptr (const Workload, workload, member->alone->workloads)
        for_each_entry (label, workload->labels)
            typed_set(arena, destined->suppliers,
                      KEY(kind_info(KIND_WORKLOAD)->name, workload->object->namespace, label_as_name(arena, label)),
                      member);
}

/* ---- Borrowing ---- */

static void borrow(Arena *arena, Member *member, Map *taken, const Loans *loans)
{
    if (!loans || !map_add(arena, taken, KEY(format(arena, "%p", (const void *)loans))))
        return;
    for_each (const Loan, loan, *loans)
        vec_push(arena, member->view.loans, *loan);
}

/* With a target comes all that its install has in that namespace, and the rights of its workloads. */
static void borrow_what_is_missed(Destined *destined, Member *member, const Wiring *wiring, Map *taken)
{
    Arena *arena = destined->arena;
    for_each (const Missed, missed, wiring->linker.missed) {
        const char *kind = kind_info(missed->kind)->name;
        const Member *supplier = typed_get(destined->suppliers, KEY(kind, missed->namespace, missed->name));
        if (!supplier || !members_are_neighbours(member, supplier))
            continue;
        borrow(arena, member, taken, typed_get(destined->by_member, key_in(arena, supplier, missed->namespace)));
        borrow(arena, member, taken, typed_get(destined->by_member, key_in(arena, supplier, "")));
    }
    borrow(arena, member, taken, typed_get(destined->for_all, KEY("")));
    for_each_ptr (Pod, pod, wiring->pods)
        borrow(arena, member, taken, typed_get(destined->for_all, KEY(pod->workload->object->namespace)));
}

static const Wiring *link_member(Arena *arena, const Member *member)
{
    return wiring_build(bundle_new(arena, member->part->manifests, member->settings), NULL,
                        (Surroundings){.cluster = &member->view});
}

static const Wiring *link_with_loans(Destined *destined, Member *member)
{
    const Wiring *wiring = member->alone;
    Map taken = {0};
    for (int round = 0; wiring->callers.count && round < MOST_ROUNDS; round++) {
        size_t borrowed = member->view.loans.count;
        borrow_what_is_missed(destined, member, wiring, &taken);
        if (member->view.loans.count == borrowed)
            break;
        wiring = link_member(destined->arena, member);
    }
    return wiring;
}

static void link_destined(Destined *destined)
{
    Arena *arena = destined->arena;
    for_each_ptr (Member, member, destined->members) {
        const char *namespace = member->install->unit.namespace;
        if (install_is_incomplete(member->install))
            map_add(arena, &destined->unopened, KEY(namespace));
    }
    for_each_ptr (Member, member, destined->members) {
        member->settings.unopened = &destined->unopened;
        member->alone = link_member(arena, member);
        index_member(destined, member);
    }
    PodGuards guards = {0};
    for_each_ptr (Member, member, destined->members) {
        const Wiring *wiring = link_with_loans(destined, member);
        for_each (const PodGuard, guard, wiring->guards)
            vec_push(arena, guards, *guard);
    }
    find_rivals(arena, destined->members.items, destined->members.count, &destined->apis);
    for_each_ptr (Member, member, destined->members) {
        member->view.guards = guards;
        member->view.apis = &destined->apis;
    }
}

void members_link(Arena *arena, Members members)
{
    MapOf(Destined) by_destination = {0};
    Vec(Destined *) all = {0};
    for_each (Member, member, members) {
        Destined *destined = typed_ensure(arena, by_destination, KEY(member->install->destination));
        if (!destined->arena)
            vec_push(arena, all, destined);
        destined->arena = arena;
        vec_push(arena, destined->members, member);
    }
    for_each_ptr (Destined, destined, all)
        link_destined(destined);
}
