/* A server that makes its own certificate needs the right to write the CA, and the Secret that it mounts. */
#include "wiring/steps.h"

static Node rule_to_change(const Object *role, Kind kind)
{
    for_each_item (rule, node_get(role->root, "rules")) {
        Node verbs = node_get(rule, "verbs");
        if (node_lists(node_get(rule, "resources"), kind_info(kind)->resource) &&
            (node_lists(verbs, "update") || node_lists(verbs, "patch") || node_lists(verbs, "*")))
            return rule;
    }
    return (Node){0};
}

static Node binding_of(const Bundle *bundle, const Object *role, Kind changed)
{
    static const Kind kinds[] = {KIND_CLUSTER_ROLE_BINDING, KIND_ROLE_BINDING};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        for_each_ptr (const Object, binding, bundle->of_kind[kinds[i]]) {
            Node name = node_at(binding->root, "roleRef.name"),
                 subject = node_item(node_get(binding->root, "subjects"), 0);
            if (node_is(name, role->name) && node_is(node_at(binding->root, "roleRef.kind"), role->kind_name))
                return i && !kind_info(changed)->namespaced ? node_get(binding->root, "kind")
                                                            : node_or(node_get(subject, "namespace"), subject);
        }
    }
    return (Node){0};
}

static UnusedRight first_right(const Bundle *bundle, Kind role_kind, Kind changed)
{
    for_each_ptr (const Object, role, bundle->of_kind[role_kind]) {
        Node rule = rule_to_change(role, changed);
        if (node_is_set(rule))
            return (UnusedRight){node_or(node_get(rule, "resourceNames"), node_get(rule, "resources")),
                                 binding_of(bundle, role, changed)};
    }
    return (UnusedRight){0};
}

const UnusedRight *find_unused_right(Wiring *wiring, Kind kind)
{
    Key key = KEY(kind_info(kind)->name);
    UnusedRight *right = typed_get(wiring->memo->unused_rights, key);
    if (right)
        return right;
    right = typed_ensure(wiring->arena, wiring->memo->unused_rights, key);
    if (kind_info(kind)->namespaced)
        *right = first_right(wiring->bundle, KIND_ROLE, kind);
    if (!node_is_set(right->rule))
        *right = first_right(wiring->bundle, KIND_CLUSTER_ROLE, kind);
    return right;
}

static void find_unfilled_in(Wiring *wiring, Caller *caller, const Backend *backend)
{
    for_each (const Mount, mount, backend->pod->mounts) {
        const Need *need = mount->secrets.count == 1 ? mount->secrets.items[0] : NULL;
        const Object *secret = need ? need->link.target : NULL;
        if (!secret || mount->container != backend->container || !holds_certificate(backend, mount, need) ||
            !secret_is_blank(secret) || secret_may_be_filled(wiring, secret))
            continue;
        Right to_create = {ACTION_CREATE, KIND_SECRET, secret->namespace, secret->name};
        bool is_certain = caller->trust.anchor == ANCHOR_PATCHED && mount == backend->certificate_mount &&
                          is_reliable(backend->path_certainty) && !rbac_holder(wiring->linker.rbac, to_create, NULL);
        caller->trust.unfilled =
            (UnfilledSecret){need, backend->pod, is_certain, find_unused_right(wiring, KIND_SECRET)};
    }
}

void find_unfilled_secret(Wiring *wiring, Caller *caller)
{
    const Trust *trust = &caller->trust;
    const UnseenIndex *unseen = &wiring->bundle->unseen;
    if ((trust->anchor != ANCHOR_PATCHED && trust->anchor != ANCHOR_INLINE) || patcher_may_be_unseen(wiring, caller))
        return;
    const char *namespace = caller->route.destination->service->namespace;
    if (unseen_could_be(unseen, KIND_ROLE, namespace, "") || unseen_could_be(unseen, KIND_ROLE_BINDING, namespace, ""))
        return;
    for_each (const Handshake, handshake, trust->handshakes)
        if (handshake->backend && handshake->result == HANDSHAKE_UNKNOWN &&
            !(handshake->served && handshake->served->is_known))
            find_unfilled_in(wiring, caller, handshake->backend);
}
