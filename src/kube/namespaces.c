#include "kube/namespaces.h"

#include "kube/names.h"

typedef struct {
    Map count;
    const char *leader;
    size_t leader_count;
} Tally;

typedef struct {
    Arena *arena;
    Map unplaced; /* kind and name of the objects without a namespace, to their manifest's tally */
    Tally by_reference, by_other_objects;
} Inference;

static void count_for(Arena *arena, Tally *tally, const char *namespace)
{
    size_t *count = map_ensure(arena, &tally->count, KEY(namespace), sizeof *count);
    ++*count;
    if (!tally->leader || *count > tally->leader_count ||
        (*count == tally->leader_count && strcmp(namespace, tally->leader) < 0)) {
        tally->leader = namespace;
        tally->leader_count = *count;
    }
}

static void count_reference(Inference *inference, const char *kind_name, const char *namespace, const char *name)
{
    Tally *tally = map_get(&inference->unplaced, KEY(kind_name, name));
    if (!tally || !*namespace || is_placeholder(namespace))
        return;
    count_for(inference->arena, tally, namespace);
    count_for(inference->arena, &inference->by_reference, namespace);
}

static void count_references(Inference *inference, const Object *object)
{
    Arena *arena = inference->arena;
    Nodes services = {0};
    object_called_services(arena, object, &services);
    for_each (const Node, service, services)
        count_reference(inference, "Service", text_at(*service, "namespace"), text_at(*service, "name"));
    for_each_item (subject, node_get(object->root, "subjects"))
        count_reference(inference, text_at(subject, "kind"), text_at(subject, "namespace"), text_at(subject, "name"));
    const char *injected = node_text(object_annotation(object, "cert-manager.io/inject-ca-from"));
    count_reference(inference, "Certificate", text_before(arena, injected, '/'), text_after(injected, '/'));
    for_each_item (host, node_at(object->root, "spec.dnsNames"))
        if (ends_with(node_text(host), ".svc"))
            count_reference(inference, "Service", text_before(arena, text_after(host.text, '.'), '.'),
                            text_before(arena, host.text, '.'));
    if (*object->namespace || object->kind == KIND_NAMESPACE)
        count_for(arena, &inference->by_other_objects,
                  object->kind == KIND_NAMESPACE ? object->name : object->namespace);
}

static bool is_namespaced(const Object *object)
{
    const ApiType *type = object->kind == KIND_OTHER ? api_by_kind(NULL, object->group, object->kind_name) : NULL;
    return type ? type->namespaced : kind_info(object->kind)->namespaced;
}

static bool lacks_namespace(const Object *object)
{
    return !*object->namespace && !object->is_live && is_namespaced(object);
}

/* Each file has a tally of its own, since a folder may hold the output of several releases. */
static void infer(Bundle *bundle)
{
    Inference inference = {.arena = bundle->arena};
    Tally *tallies = NEW_ARRAY(bundle->arena, Tally, bundle->manifests.count);
    for (size_t i = 0; i < bundle->manifests.count; i++)
        for_each_ptr (Object, object, bundle->manifests.items[i]->objects)
            if (lacks_namespace(object))
                map_set(bundle->arena, &inference.unplaced, KEY(object->kind_name, object->name), &tallies[i]);
    if (!inference.unplaced.count)
        return;
    for_each_ptr (const Object, object, bundle->written)
        count_references(&inference, object);
    const char *overall =
        inference.by_reference.leader ? inference.by_reference.leader : inference.by_other_objects.leader;
    for (size_t i = 0; i < bundle->manifests.count; i++) {
        for_each_ptr (Object, object, bundle->manifests.items[i]->objects) {
            if (!lacks_namespace(object))
                continue;
            object->namespace = tallies[i].leader ? tallies[i].leader : overall ? overall : "";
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
                object->namespace = lacks_namespace(object) ? settings->namespace : object->namespace;
                object->namespace_guessed =
                    settings->namespace_guessed && equal(object->namespace, settings->namespace);
            }
        }
    }
}
