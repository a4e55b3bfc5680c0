/* Namespaces on a route that do not agree: those that are only text to an installer, and those that are left out. */
#include "wiring/steps.h"

#include "kube/names.h"

typedef struct {
    Wiring *wiring;
    MapOf(const Object) placed; /* namespaces, to the first object that names them as its own */
} Search;

static bool is_in_every_cluster(const char *namespace)
{
    return is_one_of(namespace, "default kube-system kube-public kube-node-lease");
}

static void note_if_foreign(Search *search, ForeignNamespace use)
{
    Wiring *wiring = search->wiring;
    if (*use.namespace && !is_in_every_cluster(use.namespace) && !equal(use.namespace, use.server->namespace) &&
        !typed_get(search->placed, KEY(use.namespace)) &&
        !bundle_find(wiring->bundle, KIND_NAMESPACE, "", use.namespace))
        vec_push(wiring->arena, wiring->namespaces.foreign, use);
}

static void read_settings(Search *search, const Pod *pod)
{
    const Object *server = pod->workload->object;
    for_each (const Container, container, pod->containers) {
        for_each (const Setting, setting, container->settings) {
            if (!name_means(setting->name, MEANS_NAMESPACE_FLAG))
                continue;
            Strings names = split(search->wiring->arena, setting->value, ',');
            if (strings_contain(names, server->namespace))
                continue;
            for_each_ptr (const char, name, names)
                note_if_foreign(search, (ForeignNamespace){setting->at, name, server, NULL});
        }
    }
}

/* A selector that lists the server's namespace too was brought up to date. */
static void read_selector(Search *search, const Caller *caller, const Object *server)
{
    Node selector = node_get(caller->node, "namespaceSelector");
    Nodes names = {0};
    vec_push(search->wiring->arena, names, node_get(node_get(selector, "matchLabels"), NAMESPACE_NAME_LABEL));
    for_each_item (expression, node_get(selector, "matchExpressions"))
        if (node_is(node_get(expression, "key"), NAMESPACE_NAME_LABEL))
            node_collect(search->wiring->arena, expression, "values.*", &names);
    for_each (const Node, name, names)
        if (node_is(*name, server->namespace))
            return;
    for_each (const Node, name, names)
        note_if_foreign(search, (ForeignNamespace){*name, node_text(*name), server, caller});
}

/* Helm and OLM give a namespace to what has none, and so does whoever passes one to us. */
static void note_if_unplaced(Search *search, const Caller *caller, const Object *object)
{
    Wiring *wiring = search->wiring;
    const BundleSettings *settings = &wiring->bundle->settings;
    const Object *placed = typed_get(search->placed, KEY(object->namespace));
    if (placed && object->namespace_guessed && !*settings->namespace && !settings->is_olm_layout &&
        !settings->is_partial && !*object->template_path && !object->made_by && !equal(object->namespace, "default") &&
        !is_variable(object->namespace) && !name_means(object->namespace, MEANS_SCAFFOLD_NAMESPACE))
        vec_push(wiring->arena, wiring->namespaces.unplaced, (UnplacedObject){object, placed, caller});
}

void find_namespace_uses(Wiring *wiring)
{
    if (!wiring->destinations.count)
        return;
    Search search = {.wiring = wiring};
    for_each_ptr (const Object, object, wiring->bundle->written)
        if (*object->namespace && !object->namespace_guessed && !typed_get(search.placed, KEY(object->namespace)))
            typed_set(wiring->arena, search.placed, KEY(object->namespace), object);
    for_each_ptr (Pod, pod, wiring->pods)
        read_settings(&search, pod);
    for_each_ptr (Destination, destination, wiring->destinations) {
        note_if_unplaced(&search, destination->caller, destination->service);
        for_each (const Backend, backend, destination->backends)
            if (!backend->is_stray)
                note_if_unplaced(&search, destination->caller, backend->pod->workload->object);
    }
    for_each_ptr (Caller, caller, wiring->callers) {
        const Destination *destination = caller->route.destination;
        /* webhook-deadlock has a selector that fails to leave out the server's own pods. */
        if (destination && destination->backends.count && caller->kind == CALLER_ADMISSION &&
            caller->blocks_own_pods != YES)
            read_selector(&search, caller, destination->backends.items[0].pod->workload->object);
    }
}
