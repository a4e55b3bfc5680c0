#include "kube/namespaces.h"

#include "kube/names.h"

typedef struct {
    Map votes;
    const char *leader;
    size_t leader_votes;
} Ballot;

typedef struct {
    Arena *arena;
    Map homeless; /* kind and name of the objects without a namespace, to their manifest's ballot */
    Ballot by_reference, by_company;
} Election;

static void vote(Arena *arena, Ballot *ballot, const char *namespace)
{
    size_t *votes = map_ensure(arena, &ballot->votes, KEY(namespace), sizeof *votes);
    ++*votes;
    if (!ballot->leader || *votes > ballot->leader_votes ||
        (*votes == ballot->leader_votes && strcmp(namespace, ballot->leader) < 0)) {
        ballot->leader = namespace;
        ballot->leader_votes = *votes;
    }
}

static void count_reference(Election *election, const char *kind_name, const char *namespace, const char *name)
{
    Ballot *ballot = map_get(&election->homeless, KEY(kind_name, name));
    if (!ballot || !*namespace || is_placeholder(namespace))
        return;
    vote(election->arena, ballot, namespace);
    vote(election->arena, &election->by_reference, namespace);
}

static void count_references(Election *election, const Object *object)
{
    static const char *const service_paths[] = {
        "webhooks.*.clientConfig.service", "spec.conversion.webhook.clientConfig.service",
        "spec.conversion.webhookClientConfig.service", "spec.clientConfig.service", "spec.service"};
    Arena *arena = election->arena;
    Nodes services = {0};
    for (size_t i = 0; i < COUNT_OF(service_paths) && !kind_info(object->kind)->namespaced; i++)
        node_collect(arena, object->root, service_paths[i], &services);
    for_each (const Node, service, services)
        count_reference(election, "Service", text_at(*service, "namespace"), text_at(*service, "name"));
    for_each_item (subject, node_get(object->root, "subjects"))
        count_reference(election, text_at(subject, "kind"), text_at(subject, "namespace"), text_at(subject, "name"));
    const char *injected = node_text(object_annotation(object, "cert-manager.io/inject-ca-from"));
    count_reference(election, "Certificate", text_before(arena, injected, '/'), text_after(injected, '/'));
    for_each_item (host, node_at(object->root, "spec.dnsNames"))
        if (ends_with(node_text(host), ".svc"))
            count_reference(election, "Service", text_before(arena, text_after(host.text, '.'), '.'),
                            text_before(arena, host.text, '.'));
    if (*object->namespace || object->kind == KIND_NAMESPACE)
        vote(arena, &election->by_company, object->kind == KIND_NAMESPACE ? object->name : object->namespace);
}

static bool is_namespaced(const Object *object)
{
    const ApiType *type = object->kind == KIND_OTHER ? api_by_kind(NULL, object->group, object->kind_name) : NULL;
    return type ? type->namespaced : kind_info(object->kind)->namespaced;
}

static bool is_homeless(const Object *object)
{
    return !*object->namespace && !object->is_live && is_namespaced(object);
}

/* Each file has a ballot of its own, since a folder may hold the output of several releases. */
static void infer(Bundle *bundle)
{
    Election election = {.arena = bundle->arena};
    Ballot *ballots = NEW_ARRAY(bundle->arena, Ballot, bundle->manifests.count);
    for (size_t i = 0; i < bundle->manifests.count; i++)
        for_each_ptr (Object, object, bundle->manifests.items[i]->objects)
            if (is_homeless(object))
                map_set(bundle->arena, &election.homeless, KEY(object->kind_name, object->name), &ballots[i]);
    if (!election.homeless.count)
        return;
    for_each_ptr (const Object, object, bundle->written)
        count_references(&election, object);
    const char *overall = election.by_reference.leader ? election.by_reference.leader : election.by_company.leader;
    for (size_t i = 0; i < bundle->manifests.count; i++) {
        for_each_ptr (Object, object, bundle->manifests.items[i]->objects) {
            if (!is_homeless(object))
                continue;
            object->namespace = ballots[i].leader ? ballots[i].leader : overall ? overall : "";
            object->namespace_guessed = true;
            if (object->kind != KIND_OTHER && overall)
                bundle->inferred_namespace = overall;
        }
    }
}

/* OLM puts every object of a bundle into the namespace that the user subscribes in. */
static void assign_for_olm(Bundle *bundle)
{
    const char *namespace = bundle->settings.namespace;
    for_each_ptr (const Object, object, bundle->written)
        if (object->kind == KIND_CSV && !*namespace)
    namespace = node_text(object_annotation(object, "operatorframework.io/suggested-namespace"));
    for_each_ptr (Manifest, manifest, bundle->manifests) {
        for_each_ptr (Object, object, manifest->objects) {
            if (!is_namespaced(object))
                continue;
            object->namespace = *namespace ? namespace : "operators";
            object->namespace_guessed = !*bundle->settings.namespace;
        }
    }
}

void namespaces_assign(Bundle *bundle)
{
    const BundleSettings *settings = &bundle->settings;
    if (settings->is_olm_layout) {
        assign_for_olm(bundle);
    } else if (!*settings->namespace) {
        infer(bundle);
    } else {
        for_each_ptr (Manifest, manifest, bundle->manifests) {
            for_each_ptr (Object, object, manifest->objects) {
                object->namespace = is_homeless(object) ? settings->namespace : object->namespace;
                object->namespace_guessed =
                    settings->namespace_guessed && equal(object->namespace, settings->namespace);
            }
        }
    }
}
