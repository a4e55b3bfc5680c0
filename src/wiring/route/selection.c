/* From a Service to the workloads whose pods it selects. */
#include "wiring/steps.h"

#include "base/similar.h"
#include "kube/names.h"

/* Bounds the search for a near miss, and the backends of a Service that selects thousands of workloads. */
enum { MOST_CANDIDATES = 64 };

static void list_under(Wiring *wiring, Key key, const Workload *workload)
{
    Workloads *list = typed_ensure(wiring->arena, wiring->memo->workloads_by_label, key);
    vec_push(wiring->arena, *list, workload);
}

static Workloads listed_under(const Wiring *wiring, Key key)
{
    const Workloads *list = typed_get(wiring->memo->workloads_by_label, key);
    return list ? *list : (Workloads){0};
}

static bool is_owned(const Workload *workload)
{
    return workload->object->is_live && node_at(workload->object->root, "metadata.ownerReferences").count &&
           is_one_of(workload->object->kind_name, "Pod ReplicaSet");
}

/* A HorizontalPodAutoscaler leaves a workload with no replicas alone; other scalers do not. */
static void index_scalers(Wiring *wiring)
{
    for_each_ptr (const Object, object, wiring->bundle->written) {
        Node target = node_or(node_at(object->root, "spec.workloadRef"), node_at(object->root, "spec.scaleTargetRef"));
        if (node_is_set(target) && !equal(object->group, "autoscaling"))
            map_add(wiring->arena, &wiring->handover->scaled, KEY(object->namespace, text_at(target, "name")));
    }
}

void index_workloads(Wiring *wiring)
{
    index_scalers(wiring);
    for_each_ptr (const Object, object, wiring->bundle->of_kind[KIND_WORKLOAD]) {
        const Workload *workload = workload_read(wiring->arena, object);
        vec_push(wiring->arena, wiring->workloads, workload);
        mark_needs_in_use(wiring, workload);
        bool is_hook_pod = equal(object->kind_name, "Pod") && node_is_set(object_annotation(object, "helm.sh/hook"));
        if (workload->is_job || is_hook_pod || (is_owned(workload) && equal(object->kind_name, "ReplicaSet")))
            continue;
        list_under(wiring, KEY(object->namespace), workload);
        for_each_entry (label, workload->labels) {
            list_under(wiring, KEY(object->namespace, label.key, node_text(label)), workload);
            list_under(wiring, KEY(label.key, node_text(label)), workload);
        }
    }
}

/* A selected workload has every label, so the rarest one gives the shortest list to go through. */
static Workloads with_rarest_label(const Wiring *wiring, Node selector, const char *namespace, size_t at_least)
{
    Workloads rarest = {.count = SIZE_MAX};
    for_each_entry (label, selector) {
        Workloads list = listed_under(wiring, namespace ? KEY(namespace, label.key, node_text(label))
                                                        : KEY(label.key, node_text(label)));
        if (list.count < rarest.count && list.count >= at_least)
            rarest = list;
    }
    return rarest.count == SIZE_MAX ? (Workloads){0} : rarest;
}

/* In a dump, a Deployment stands for its pods. */
static Workloads matching(Wiring *wiring, const Object *service, Node selector, bool owned)
{
    Workloads candidates = with_rarest_label(wiring, selector, service->namespace, 0), found = {0};
    for_each_ptr (const Workload, workload, candidates)
        if (found.count < MOST_CANDIDATES && is_owned(workload) == owned &&
            labels_match(selector, workload->labels) == YES)
            vec_push(wiring->arena, found, workload);
    return found;
}

Workloads select_live_pods(Wiring *wiring, const Object *service)
{
    Node selector = node_at(service->root, "spec.selector");
    Workloads candidates = with_rarest_label(wiring, selector, service->namespace, 0), pods = {0};
    for_each_ptr (const Workload, pod, candidates)
        if (pod->object->is_live && equal(pod->object->kind_name, "Pod") && labels_match(selector, pod->labels) == YES)
            vec_push(wiring->arena, pods, pod);
    return pods;
}

/* Four points for each equal label, two for a typo, and one for a prefix or suffix. */
static size_t closeness(Node selector, const Workload *workload, bool *all_close)
{
    size_t points = 0;
    *all_close = true;
    for_each_entry (label, selector) {
        const char *wanted = node_text(label), *actual = node_text(node_get(workload->labels, label.key));
        size_t point = equal(wanted, actual) ? 2 : is_typo(wanted, actual);
        *all_close &= point > 0;
        points += point ? 2 * point : differs_by_affix(wanted, actual);
    }
    return points;
}

static void find_closest(Selection *selection, Node selector, Workloads candidates, size_t *best)
{
    for (size_t i = 0; i < MIN(candidates.count, MOST_CANDIDATES); i++) {
        const Workload *workload = candidates.items[i];
        bool all_close;
        size_t points = closeness(selector, workload, &all_close) + 1;
        if (labels_match(selector, workload->labels) == MAYBE)
            selection->state = LINK_UNKNOWN;
        if (points > *best || (points == *best && strcmp(workload->object->name, selection->near->object->name) < 0)) {
            *best = points;
            selection->near = workload;
            selection->near_is_close = all_close;
        }
    }
}

static const char *known_namespace(const Object *object)
{
    return object->namespace_guessed || is_variable(object->namespace) ? "" : object->namespace;
}

static bool sibling_has_pods(Linker *linker, const Object *service, Node selector)
{
    const Surroundings *around = &linker->around;
    linker->misses_target = true;
    return around->siblings && siblings_have_pods(around->siblings, around->own, known_namespace(service), selector);
}

static bool pods_may_be_unseen(const Bundle *bundle, const Object *service, const Selection *selection)
{
    for_each (const Provided, provided, bundle->settings.provided)
        if (kind_named(provided->kind_name) == KIND_WORKLOAD)
            return true;
    Answer is_unseen = unseen_could_be(&bundle->unseen, KIND_WORKLOAD, known_namespace(service), "");
    if (selection->near_is_close)
        return is_unseen == YES ||
               (!equal(selection->near->object->namespace, service->namespace) &&
                (is_variable(selection->near->object->namespace) || is_variable(service->namespace)));
    /* A dump of Deployments says nothing of StatefulSets. */
    return is_unseen || bundle->is_dump || bundle->settings.is_partial;
}

static void explain_empty(Wiring *wiring, const Object *service, Node selector, Selection *selection)
{
    size_t best = 0;
    Workloads neighbours = listed_under(wiring, KEY(service->namespace));
    selection->state = LINK_MISSING;
    for_each_entry (label, selector)
        vec_push(wiring->arena, wiring->linker.missed,
                 (Missed){KIND_WORKLOAD, service->namespace, label_as_name(wiring->arena, label)});
    find_closest(selection, selector, with_rarest_label(wiring, selector, service->namespace, 1), &best);
    find_closest(selection, selector, neighbours, &best);
    if (!selection->near_is_close) {
        Selection elsewhere = {0};
        find_closest(&elsewhere, selector, with_rarest_label(wiring, selector, NULL, 0), &(size_t){0});
        if (elsewhere.near && labels_match(selector, elsewhere.near->labels) == YES) {
            selection->near = elsewhere.near;
            selection->near_is_close = true;
            if (service->namespace_guessed || elsewhere.near->object->namespace_guessed)
                selection->certainty = CERTAINTY_ASSUMED;
        } else if (best == 1 && neighbours.count > 1) {
            selection->near = NULL;
        }
    }
    if (pods_may_be_unseen(wiring->bundle, service, selection) ||
        (selection->near && inspect_shape(wiring, selection->near->object)))
        selection->state = LINK_UNKNOWN;
    else if (!selection->near_is_close && sibling_has_pods(&wiring->linker, service, selector))
        selection->state = LINK_EXTERNAL;

    selection->maker =
        rbac_holder(wiring->linker.rbac, (Right){ACTION_CREATE, KIND_WORKLOAD, service->namespace, ""}, NULL);
}

const char *service_of_slice(const Object *slice)
{
    return node_text(node_get(node_at(slice->root, "metadata.labels"), "kubernetes.io/service-name"));
}

static bool has_own_endpoints(const Bundle *bundle, const Object *service)
{
    Objects slices = bundle_in_namespace(bundle, KIND_ENDPOINT_SLICE, service->namespace);
    for_each_ptr (const Object, slice, slices)
        if (equal(service_of_slice(slice), service->name))
            return true;
    return bundle_find(bundle, KIND_ENDPOINTS, service->namespace, service->name) != NULL;
}

static void explain_no_selector(Wiring *wiring, const Object *service, Selection *selection)
{
    const UnseenIndex *index = &wiring->bundle->unseen;
    bool unseen = unseen_could_be(index, KIND_ENDPOINTS, known_namespace(service), service->name) ||
                  unseen_could_be(index, KIND_ENDPOINT_SLICE, known_namespace(service), "");
    selection->state = has_own_endpoints(wiring->bundle, service) ? LINK_EXTERNAL
                       : unseen                                   ? LINK_UNKNOWN
                                                                  : LINK_MISSING;
    Right right = {ACTION_CREATE, KIND_ENDPOINT_SLICE, service->namespace, service->name};
    selection->maker = rbac_holder(wiring->linker.rbac, right, NULL);
    right.kind = KIND_ENDPOINTS;
    selection->maker = selection->maker ? selection->maker : rbac_holder(wiring->linker.rbac, right, NULL);
    Workloads neighbours = listed_under(wiring, KEY(service->namespace));
    selection->near = neighbours.count == 1 ? neighbours.items[0] : NULL;
}

const Selection *select_pods(Wiring *wiring, const Object *service)
{
    Selection *selection = typed_ensure(wiring->arena, wiring->memo->selections, object_key(service));
    Node selector = node_at(service->root, "spec.selector");
    if (selection->state != LINK_UNREACHED)
        return selection;
    selection->state = LINK_FOUND;
    selection->workloads = matching(wiring, service, selector, false);
    if (!selection->workloads.count)
        selection->workloads = matching(wiring, service, selector, true);
    if (!selector.count)
        explain_no_selector(wiring, service, selection);
    else if (!selection->workloads.count)
        explain_empty(wiring, service, selector, selection);
    if (selection->state == LINK_UNKNOWN)
        linker_note_unknown(&wiring->linker, "pods", service->namespace, service->name);
    return selection;
}
