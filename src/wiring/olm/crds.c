/* Links the CRDs that a ClusterServiceVersion owns and converts. */
#include "wiring/steps.h"

static OlmCrd link_crd(Wiring *wiring, const OlmPackage *package, Node entry, Node name)
{
    OlmCrd linked = {.entry = entry};
    linked.crd = link_resolve(
        &wiring->linker,
        (Reference){
            .kind = KIND_CRD, .namespace = "", .name = node_text(name), .from = name, .referrer = package->csv});
    if (linked.crd.target)
        linked.type = bundle_crd_type(wiring->bundle, linked.crd.target);
    else if (!wiring->bundle->settings.is_olm_layout && !wiring->bundle->of_kind[KIND_CRD].count)
        linked.crd.state = LINK_UNKNOWN; /* a CSV on its own */
    return linked;
}

/* The CRD that a misspelt name meant is not to be reported as forgotten too. */
static const Object *meant(const OlmCrd *linked)
{
    return linked->crd.target ? linked->crd.target : linked->crd.near;
}

static void link_package(Wiring *wiring, OlmPackage *package)
{
    static const Node no_conversion = {.key = ""};
    Arena *arena = wiring->arena;
    Map owned = {0}, converted = {0};
    for_each_item (entry, node_at(package->root, "spec.customresourcedefinitions.owned")) {
        vec_push(arena, package->owned, link_crd(wiring, package, entry, node_get(entry, "name")));
        const Object *crd = meant(&vec_last(package->owned));
        map_add(arena, &owned, KEY(crd ? crd->name : text_at(entry, "name")));
    }
    for_each (const OlmDefinition, definition, package->definitions) {
        package->has_aimless_conversion |=
            equal(definition->type, "ConversionWebhook") && !node_get(definition->node, "conversionCRDs").count;
        for_each_item (name, equal(definition->type, "ConversionWebhook") ? node_get(definition->node, "conversionCRDs")
                                                                          : no_conversion) {
            OlmCrd linked = link_crd(wiring, package, definition->node, name);
            linked.is_owned = map_get(&owned, KEY(node_text(name))) != NULL;
            Node *first = map_ensure(arena, &converted, KEY(node_text(name)), sizeof *first);
            linked.listed_before_in = *first;
            *first = node_or(*first, definition->node);
            if (linked.crd.near && !typed_get(wiring->handover->olm_converted, KEY(linked.crd.near->name)))
                typed_set(arena, wiring->handover->olm_converted, KEY(linked.crd.near->name), &no_conversion);
            package->has_aimless_conversion |= linked.crd.state == LINK_MISSING && !linked.crd.near;
            vec_push(arena, package->converted, linked);
        }
    }
    for_each_ptr (const Object, crd, wiring->bundle->of_kind[KIND_CRD])
        if (wiring->bundle->settings.is_olm_layout && !map_get(&owned, KEY(crd->name)))
            vec_push(arena, package->unowned_crds, crd);
    package->may_grant_rights =
        rbac_holder(wiring->linker.rbac, (Right){ACTION_CREATE, KIND_CLUSTER_ROLE_BINDING, "", ""}, NULL) != NULL;
}

void link_olm_crds(Wiring *wiring)
{
    for_each_ptr (OlmPackage, package, wiring->packages)
        link_package(wiring, package);
}
