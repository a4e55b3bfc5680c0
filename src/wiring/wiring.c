#include "wiring/steps.h"
#include "wiring/versions/policies.h"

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
        find_unfilled_secret(wiring, caller);
        find_olm_certificate(wiring, caller);
        follow_certgen(wiring, caller);
        find_deadlock(wiring, caller);
    }
}

static void follow_idle_servers(Wiring *wiring)
{
    for_each_ptr (const Workload, workload, wiring->workloads) {
        Pod *pod =
            strings_contain(wiring->bundle->settings.servers, workload->object->name) ? pod_of(wiring, workload) : NULL;
        if (pod && !pod->destinations.count)
            vec_push(wiring->arena, wiring->pods, pod);
    }
}

Wiring *wiring_build(Bundle *bundle, const Wiring *previous, Surroundings around)
{
    Wiring *wiring = NEW(bundle->arena, Wiring);
    *wiring = (Wiring){
        .arena = bundle->arena, .bundle = bundle, .linker = {.bundle = bundle, .around = around}, .previous = previous};
    wiring->handover = NEW(bundle->arena, Handover);
    wiring->memo = NEW(bundle->arena, Memo);
    for (size_t i = 0; around.cluster && i < around.cluster->loans.count; i++)
        bundle_borrow(bundle, around.cluster->loans.items[i]);
    if (!bundle->settings.examples_only) {
        expand_olm(wiring);
        add_made_secrets(wiring);
        index_workloads(wiring);
        wiring->linker.rbac = rbac_new(bundle, wiring->workloads);
        read_certificate_jobs(wiring);
        link_olm_crds(wiring);
        follow_callers(wiring);
        read_health(wiring);
        find_mutual_deadlocks(wiring);
        link_policies(wiring);
        find_host_port_clashes(wiring);
        find_namespace_uses(wiring);
        follow_idle_servers(wiring);
        check_install_order(wiring);
        find_written_versions(wiring);
        compare_with_previous(wiring);
    }
    match_rules(wiring);
    find_version_uses(wiring);
    return wiring;
}

bool wiring_reaches(const Wiring *wiring, const Object *object)
{
    return map_get(&wiring->linker.reached, object_key(object)) != NULL;
}
