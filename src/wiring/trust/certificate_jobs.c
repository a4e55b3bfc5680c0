/* Jobs that make a certificate and patch its CA in. Their flags say for which names, Secret and configuration. */
#include "wiring/steps.h"

#include "kube/names.h"

/* A pod learns its namespace from a variable. Any other variable stays, and makes the value unknown. */
const char *job_flag_value(Arena *arena, const Workload *job, const Container *container, const Setting *setting)
{
    enum { MOST_VARIABLES = 64 };
    const char *text = setting->value, *namespace = job->object->namespace;
    Node variables = node_get(container->node, "env");
    for (size_t i = 0; i < MIN(variables.count, MOST_VARIABLES) && contains(text, "$("); i++) {
        Node variable = node_item(variables, i);
        if (node_is(node_at(variable, "valueFrom.fieldRef.fieldPath"), "metadata.namespace"))
            text = replace_all(arena, text, format(arena, "$(%s)", text_at(variable, "name")), namespace);
    }
    text = replace_all(arena, replace_all(arena, text, "$(POD_NAMESPACE)", namespace), "$(NAMESPACE)", namespace);
    return replace_all(arena, text, "$(", "${");
}

void promise_certificate(Wiring *wiring, const Object *secret, Strings names, Node names_at)
{
    Arena *arena = wiring->arena;
    ServingCertificate promised = {
        .secret = secret, .names = names, .common_name = "", .names_at = names_at, .is_known = true};
    typed_set(arena, wiring->handover->job_certificates, object_key(secret),
              arena_copy(arena, &promised, sizeof promised));
    for_each_ptr (const char, name, names)
        typed_set(arena, wiring->handover->secrets_by_host, KEY(name), secret);
}

static void read_job(Wiring *wiring, const Workload *job, const Container *container)
{
    Arena *arena = wiring->arena;
    const char *namespace = job->object->namespace;
    const Setting *secret = NULL;
    Strings names = {0};
    Node names_at = {0};
    bool works_elsewhere = false;
    for_each (const Setting, setting, container->settings) {
        const char *value = job_flag_value(arena, job, container, setting);
        Strings values = split(arena, value, ',');
        bool lists_hosts = name_means(setting->name, MEANS_HOSTS_FLAG);
        bool lists_configurations = name_means(setting->name, MEANS_WEBHOOK) && ends_with(setting->name, "name") &&
                                    !name_means(setting->name, MEANS_OTHER_OBJECT_FLAG);
        for_each_ptr (const char, one, values) {
            if (lists_hosts)
                vec_push(arena, names, one);
            if (lists_configurations)
                typed_set(arena, wiring->handover->patched_by_jobs, KEY(is_variable(one) ? "*" : one), setting);
        }
        if (lists_configurations && values.count)
            typed_set(arena, wiring->handover->patched_by_jobs, KEY(namespace, job->account), setting);
        names_at = lists_hosts ? setting->at : names_at;
        secret = name_means(setting->name, MEANS_SECRET_NAME_FLAG) && *value && !is_variable(value) ? setting : secret;
        works_elsewhere |= equal(setting->name, "namespace") && !equal(value, namespace);
    }
    if (!secret || !names.count || works_elsewhere ||
        bundle_find(wiring->bundle, KIND_SECRET, namespace, secret->value) ||
        !rbac_allows(wiring->linker.rbac, (Right){ACTION_CREATE, KIND_SECRET, namespace, secret->value}, job))
        return;
    Node name = node_make_scalar(secret->at, NODE_STRING, secret->value);
    promise_certificate(wiring, add_made_secret(wiring, job->object, name), names, names_at);
}

void read_certificate_jobs(Wiring *wiring)
{
    for_each_ptr (const Workload, workload, wiring->workloads) {
        Containers containers = workload->is_job ? workload_containers(wiring->arena, workload) : (Containers){0};
        for_each (const Container, container, containers)
            if (!read_certgen(wiring, workload, container))
                read_job(wiring, workload, container);
    }
    link_certgens(wiring);
}

const Setting *job_patches_other(Wiring *wiring, const Caller *caller)
{
    const Workload *patcher = caller->trust.patcher;
    const Map *patched = &wiring->handover->patched_by_jobs.map;
    const Object *owner = caller->owner;
    if (!patcher->is_job || caller->kind != CALLER_ADMISSION || !caller->route.destination ||
        is_variable(owner->name) || certgen_patch_of(wiring, owner) || map_get(patched, KEY(owner->name)) ||
        map_get(patched, KEY("*")))
        return NULL;
    for_each (const Backend, backend, caller->route.destination->backends)
        if (rbac_allows(wiring->linker.rbac, (Right){ACTION_CHANGE, owner->kind, "", owner->name},
                        backend->pod->workload))
            return NULL;
    return map_get(patched, KEY(patcher->object->namespace, patcher->account));
}
