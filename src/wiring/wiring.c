#include "wiring/steps.h"

static void follow_callers(Wiring *wiring)
{
    read_callers(wiring);
    for_each_ptr (Caller, caller, wiring->callers)
        follow_route(wiring, caller);
    for_each_ptr (Destination, destination, wiring->destinations)
        find_backends(wiring, destination);
    for_each_ptr (Caller, caller, wiring->callers) {
        find_anchor(wiring, caller);
        shake_hands(wiring, caller);
        find_deadlock(wiring, caller);
    }
}

/* An object without a name may be the one that is missed, and so may the Secret of an unread Certificate. */
static void allow_for_incomplete_objects(Bundle *bundle)
{
    for_each_ptr (const Object, object, bundle->written)
        if (object->kind != KIND_OTHER && !*object->name && !*text_at(object->root, "metadata.generateName"))
            bundle->unknown_kinds |= KIND_BIT(object->kind);
    if (!bundle->is_dump && (bundle->unknown_kinds & KIND_BIT(KIND_CERTIFICATE)))
        bundle->unknown_kinds |= KIND_BIT(KIND_SECRET);
}

Wiring *wiring_build(Bundle *bundle, const Wiring *previous)
{
    Wiring *wiring = NEW(bundle->arena, Wiring);
    *wiring = (Wiring){.arena = bundle->arena, .bundle = bundle, .linker = {.bundle = bundle}, .previous = previous};
    wiring->caches = NEW(bundle->arena, Caches);
    if (!bundle->settings.examples_only) {
        allow_for_incomplete_objects(bundle);
        expand_olm(wiring);
        add_made_secrets(wiring);
        index_workloads(wiring);
        wiring->linker.rbac = rbac_new(bundle, wiring->workloads);
        read_certificate_jobs(wiring);
        link_olm_crds(wiring);
        follow_callers(wiring);
        find_host_port_clashes(wiring);
        check_install_order(wiring);
        compare_with_previous(wiring);
    }
    match_rules(wiring);
    find_version_uses(wiring);
    identities_settle(&wiring->linker.wanted);
    return wiring;
}

Identities wiring_offers(Arena *arena, const Wiring *wiring)
{
    static const Kind sought[] = {KIND_SERVICE,     KIND_SECRET, KIND_CONFIG_MAP,    KIND_SERVICE_ACCOUNT,
                                  KIND_CERTIFICATE, KIND_ISSUER, KIND_CLUSTER_ISSUER};
    Identities offers = {0};
    for (size_t i = 0; i < COUNT_OF(sought); i++)
        for_each_ptr (const Object, object, wiring->bundle->of_kind[sought[i]])
            vec_push(arena, offers, identity_of(object->kind_name, object->name));
    for_each_ptr (const Workload, workload, wiring->workloads)
        for_each_entry (label, workload->labels)
            vec_push(arena, offers, identity_of_pod_label(label.key, node_text(label)));
    identities_settle(&offers);
    return offers;
}
