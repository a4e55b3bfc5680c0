#include "wiring/versions/policies.h"

#include "base/similar.h"
#include "kube/names.h"
#include "wiring/steps.h"

enum { MOST_CONSIDERED = 64 };

static const char *policy_kind_of(Arena *arena, const Object *binding)
{
    return str_copy(arena, (Str){binding->kind_name, strlen(binding->kind_name) - strlen("Binding")});
}

/* One with nearly that name, else the only one. */
static const Object *policy_meant(Objects unbound, const char *kind_name, const char *name)
{
    for (size_t i = 0; i < MIN(unbound.count, MOST_CONSIDERED); i++) {
        const Object *policy = unbound.items[i];
        if (equal(policy->kind_name, kind_name) &&
            (unbound.count == 1 || is_typo(name, policy->name) || differs_by_affix(name, policy->name)))
            return policy;
    }
    return NULL;
}

void link_policies(Wiring *wiring)
{
    Arena *arena = wiring->arena;
    Objects policies = {0}, bindings = {0}, unbound = {0};
    Map defined = {0}, bound = {0};
    for_each_ptr (const Object, object, wiring->bundle->of_kind[KIND_OTHER]) {
        if (!equal(object->group, "admissionregistration.k8s.io") || inspect_shape(wiring, object))
            continue;
        if (ends_with(object->kind_name, "PolicyBinding")) {
            vec_push(arena, bindings, object);
            map_add(arena, &bound, KEY(policy_kind_of(arena, object), text_at(object->root, "spec.policyName")));
        } else {
            vec_push(arena, policies, object);
            map_add(arena, &defined, KEY(object->kind_name, object->name));
        }
    }
    for_each_ptr (const Object, policy, policies)
        if (!map_get(&bound, KEY(policy->kind_name, policy->name)) && !is_variable(policy->name))
            vec_push(arena, unbound, policy);
    for_each_ptr (const Object, binding, bindings) {
        Node name = node_at(binding->root, "spec.policyName");
        const char *kind_name = policy_kind_of(arena, binding);
        if (name.kind == NODE_STRING && !name_fault(arena, name.text, NAME_SUBDOMAIN) &&
            !map_get(&defined, KEY(kind_name, name.text)))
            vec_push(arena, wiring->dangling_bindings,
                     (DanglingBinding){binding, name, policy_meant(unbound, kind_name, name.text)});
    }
}
