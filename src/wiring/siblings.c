#include "wiring/siblings.h"

#include "base/hash.h"
#include "base/path.h"
#include "kube/conventions.h"
#include "kube/names.h"

/* Thousands of overlays may offer one name. Trying them all for each would take quadratic time. */
enum { MOST_TRIED = 64 };

/* Each offer is listed under its own namespace, and under this one for askers that do not know theirs. */
static const char ANY_NAMESPACE[] = "*";

typedef struct {
    uint64_t identity;
    size_t order;
    const Inventory *inventory;
    const Identities *labels; /* NULL unless pods are offered */
} Offer;

struct Siblings {
    Vec(Offer) offers; /* sorted */
};

static uint64_t in_namespace(uint64_t identity, const char *namespace)
{
    return hash_text(identity, namespace);
}

static void add_offer(Arena *arena, Identities *offers, uint64_t identity, const Object *object)
{
    bool is_open = object->namespace_guessed || is_variable(object->namespace);
    vec_push(arena, *offers, in_namespace(identity, is_open ? "" : object->namespace));
    vec_push(arena, *offers, in_namespace(identity, ANY_NAMESPACE));
}

static uint64_t identity_of_label(Node label)
{
    return hash_text(hash_text(1, label.key), node_text(label));
}

/* An image's own name: mirrors and releases of a program differ in the rest. */
static void add_programs(Arena *arena, Identities *programs, const Workload *workload)
{
    for_each_item (container, node_get(workload->spec, "containers")) {
        const char *image = path_name(text_before(arena, text_at(container, "image"), '@'));
        if (*image && !workload->is_job && !name_means(text_at(container, "name"), MEANS_PROXY))
            vec_push(arena, *programs, hash_text(0, text_before(arena, image, ':')));
    }
}

static Identities settled_copy(Arena *owner, Identities identities)
{
    identities_settle(&identities);
    return (Identities){arena_copy(owner, identities.items, identities.count * sizeof *identities.items),
                        identities.count, identities.count};
}

Inventory *inventory_take(Arena *owner, const Bundle *bundle, Workloads workloads)
{
    static const Kind sought[] = {KIND_SERVICE,     KIND_SECRET, KIND_CONFIG_MAP,    KIND_SERVICE_ACCOUNT,
                                  KIND_CERTIFICATE, KIND_ISSUER, KIND_CLUSTER_ISSUER};
    Arena *arena = bundle->arena;
    Inventory *inventory = NEW(owner, Inventory);
    Identities objects = {0}, programs = {0}, offers = {0};
    /* CRDs are often shipped both alone and with their operator. */
    for_each_ptr (const Object, object, bundle->written)
        if (object->kind != KIND_NAMESPACE && object->kind != KIND_CRD)
            vec_push(arena, objects, identity_of(object->kind_name, object->name));
    for (size_t i = 0; i < COUNT_OF(sought); i++)
        for_each_ptr (const Object, object, bundle->of_kind[sought[i]])
            add_offer(arena, &offers, identity_of(object->kind_name, object->name), object);
    for_each_ptr (const Workload, workload, workloads) {
        Identities labels = {0};
        for_each_entry (label, workload->labels)
            add_offer(arena, &labels, identity_of_label(label), workload->object);
        if (!workload->is_job)
            vec_push(owner, inventory->pods, settled_copy(owner, labels));
        add_programs(arena, &programs, workload);
    }
    inventory->has_admission_webhooks =
        bundle->of_kind[KIND_MUTATING_WEBHOOKS].count || bundle->of_kind[KIND_VALIDATING_WEBHOOKS].count;
    inventory->objects = settled_copy(owner, objects);
    inventory->programs = settled_copy(owner, programs);
    inventory->offers = settled_copy(owner, offers);
    return inventory;
}

static int compare_offers(const void *a, const void *b)
{
    const Offer *first = a, *second = b;
    return first->identity != second->identity ? COMPARE(first->identity, second->identity)
                                               : COMPARE(first->order, second->order);
}

static void index_offers(Arena *arena, Siblings *siblings, const Inventory *inventory, const Identities *labels)
{
    for_each (const uint64_t, identity, *(labels ? labels : &inventory->offers))
        vec_push(arena, siblings->offers, (Offer){*identity, siblings->offers.count, inventory, labels});
}

Siblings *siblings_index(Arena *arena, Inventories inventories)
{
    Siblings *siblings = NEW(arena, Siblings);
    for_each_ptr (const Inventory, inventory, inventories) {
        index_offers(arena, siblings, inventory, NULL);
        for_each (const Identities, labels, inventory->pods)
            index_offers(arena, siblings, inventory, labels);
    }
    vec_sort(siblings->offers, compare_offers);
    return siblings;
}

/* Running the same images is not enough: an add-on may run more copies of its operator. It tells where two bundles
 * could not be expected to name their objects alike, and where each brings the webhooks too. */
static bool are_alternatives(const Inventory *a, const Inventory *b)
{
    bool images_tell = !a->format || a->format != b->format || (a->has_admission_webhooks && b->has_admission_webhooks);
    return identities_are_alternatives(&a->objects, &b->objects) ||
           (images_tell && identities_are_alternatives(&a->programs, &b->programs));
}

static bool is_sibling(const Inventory *asker, const Inventory *other)
{
    /* As staging is to production. */
    if (asker->cluster && other->cluster && asker->cluster != other->cluster &&
        identities_are_alternatives(asker->cluster, other->cluster))
        return false;
    return asker->source != other->source &&
           ((asker->is_fragment && asker->whole == other->whole) || !are_alternatives(asker, other));
}

static bool has_labels(const Offer *offer, Node selector)
{
    for_each_entry (label, selector)
        if (!offer->labels || !identities_hold(offer->labels, in_namespace(identity_of_label(label), ANY_NAMESPACE)))
            return false;
    return true;
}

static bool has_lower_identity(const void *offer, const void *identity)
{
    return ((const Offer *)offer)->identity < *(const uint64_t *)identity;
}

static bool is_offered(const Siblings *siblings, const Inventory *asker, uint64_t identity, Node selector)
{
    size_t low = vec_partition(siblings->offers, has_lower_identity, &identity);
    for (size_t i = low; i < MIN(siblings->offers.count, low + MOST_TRIED); i++) {
        const Offer *offer = &siblings->offers.items[i];
        if (offer->identity == identity && has_labels(offer, selector) && is_sibling(asker, offer->inventory))
            return true;
    }
    return false;
}

static bool is_offered_in(const Siblings *siblings, const Inventory *asker, uint64_t identity, const char *namespace,
                          Node selector)
{
    return is_offered(siblings, asker, in_namespace(identity, *namespace ? namespace : ANY_NAMESPACE), selector) ||
           is_offered(siblings, asker, in_namespace(identity, ""), selector);
}

bool siblings_have_object(const Siblings *siblings, const Inventory *asker, Kind kind, const char *namespace,
                          const char *name)
{
    return is_offered_in(siblings, asker, identity_of(kind_info(kind)->name, name), namespace, (Node){0});
}

bool siblings_have_pods(const Siblings *siblings, const Inventory *asker, const char *namespace, Node selector)
{
    for_each_entry (label, selector)
        if (is_offered_in(siblings, asker, identity_of_label(label), namespace, selector))
            return true;
    return false;
}
