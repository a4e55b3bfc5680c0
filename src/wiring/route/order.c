/* What the installer's order does to the wiring: objects that come too early, and needs that come too late. */
#include "wiring/steps.h"

/* Keeps a bundle with thousands of webhooks on one group linear. */
enum { MOST_GUARDS = 32 };

typedef Vec(const Caller *) Guards;

/* The part of the route that is installed last, or NULL if the route is broken or out of sight. */
static const Object *server_of(Installer installer, const Caller *caller)
{
    const Destination *destination = caller->route.destination;
    const Object *last = NULL;
    for (size_t i = 0; destination && i < destination->backends.count && !last; i++)
        if (!destination->backends.items[i].is_stray)
            last = destination->backends.items[i].pod->workload->object;
    return last && waits_between(installer, last, destination->service) ? destination->service : last;
}

/* Helm orders only the objects of one release, whose templates' paths start with the name of its chart. Without such a
 * path, nothing says that two files which a search found are one release. */
static bool installed_together(const Wiring *wiring, Installer installer, const Object *a, const Object *b)
{
    if (installer == INSTALLER_ARGO_CD)
        return true;
    size_t length = strcspn(a->template_path, "/");
    return strncmp(a->template_path, b->template_path, length + 1) == 0 &&
           (length || !wiring->bundle->settings.is_loose || a->root.source == b->root.source);
}

static bool comes_too_early(Wiring *wiring, Installer installer, const Object *object, const Caller *caller)
{
    const Object *server = server_of(installer, caller);
    if (!server || !installed_together(wiring, installer, object, server) || waits_between(installer, server, object))
        return false;
    if (caller->kind == CALLER_ADMISSION && !installs_before(installer, caller->owner, object)) {
        if (installer != INSTALLER_HELM_3 || !installs_before(INSTALLER_HELM_4, caller->owner, object))
            return false;
        installer = INSTALLER_HELM_4;
    }
    vec_push(wiring->arena, wiring->order.early_objects,
             (EarlyObject){object, caller, server, installer, waits_between(installer, object, server)});
    return true;
}

static void index_guards(Wiring *wiring, Map *guards)
{
    for_each_ptr (Caller, caller, wiring->callers) {
        Nodes groups = {0};
        if (caller->kind == CALLER_CONVERSION)
            map_set(wiring->arena, guards, KEY("conversion", caller->name), caller);
        if (caller->kind == CALLER_ADMISSION && caller->fails_closed)
            node_collect(wiring->arena, caller->node, "rules.*.apiGroups.*", &groups);
        for_each (const Node, group, groups) {
            Guards *list = map_ensure(wiring->arena, guards, KEY(node_text(*group)), sizeof *list);
            if (list->count < MOST_GUARDS && (!list->count || vec_last(*list) != caller))
                vec_push(wiring->arena, *list, caller);
        }
    }
}

static void check_object(Wiring *wiring, Installer installer, const Map *guards, const Object *object,
                         const ApiType *type)
{
    const Caller *converter = type->crd ? map_get(guards, KEY("conversion", type->crd->name)) : NULL;
    const ApiVersion *stored = api_storage_version(type);
    if (converter && stored && !equal(stored->name, object->version) &&
        comes_too_early(wiring, installer, object, converter))
        return;
    /* The API server never sends webhook configurations and admission policies to a webhook. */
    if (equal(object->group, "admissionregistration.k8s.io"))
        return;
    const Guards *lists[] = {map_get(guards, KEY(object->group)), map_get(guards, KEY("*"))};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        for (size_t j = 0; lists[i] && j < lists[i]->count; j++) {
            Node rule;
            const Caller *caller = lists[i]->items[j];
            if (webhook_guards(wiring, caller, type, object, node_at(object->root, "metadata.labels"), &rule) == YES &&
                comes_too_early(wiring, installer, object, caller))
                return;
        }
    }
}

static void check_need(Wiring *wiring, Installer installer, const Object *object, const Object *needed, Node from)
{
    if (!needed || install_timing(installer, needed).phase == PHASE_NEVER)
        return;
    const Object *cause = needed->made_by && !node_is_set(node_get(needed->root, "kind")) ? needed->made_by : needed;
    /* Helm runs hooks one by one, and waits for each Job. */
    bool is_helm_hook = installer != INSTALLER_ARGO_CD && install_timing(installer, object).is_hook;
    if (installed_together(wiring, installer, object, cause) &&
        (is_helm_hook ? installs_before(installer, object, cause) : waits_between(installer, object, cause)))
        vec_push(wiring->arena, wiring->order.late_needs, (LateNeed){object, cause, from, installer});
}

static void check_workload(Wiring *wiring, Installer installer, const Workload *workload)
{
    const Object *object = workload->object;
    Timing timing = install_timing(installer, object);
    bool is_awaited = installer == INSTALLER_ARGO_CD ? !equal(object->kind_name, "CronJob")
                                                     : timing.is_hook && is_one_of(object->kind_name, "Job Pod");
    if (!is_awaited || timing.phase == PHASE_NEVER)
        return;
    const Pod *pod = pod_of(wiring, workload);
    check_need(wiring, installer, object, pod->account.target, pod->account.from);
    for_each_ptr (Need, need, pod->needs)
        if (!need->optional)
            check_need(wiring, installer, object, need->link.target, need->link.from);
}

void check_install_order(Wiring *wiring)
{
    Installer installer = installer_of(wiring->bundle);
    if (installer == INSTALLER_UNKNOWN)
        return;
    Map guards = {0};
    index_guards(wiring, &guards);
    for_each_ptr (const Object, object, wiring->bundle->written) {
        const ApiType *type = api_by_kind(&wiring->bundle->apis, object->group, object->kind_name);
        if (!type || install_timing(installer, object).phase == PHASE_NEVER)
            continue;
        /* Argo CD moves a CRD ahead of its objects. */
        size_t late_before = wiring->order.late_needs.count;
        if (installer != INSTALLER_ARGO_CD && install_timing(installer, object).is_hook)
            check_need(wiring, installer, object, type->crd, node_get(object->root, "kind"));
        if (late_before == wiring->order.late_needs.count)
            check_object(wiring, installer, &guards, object, type);
    }
    for_each_ptr (const Workload, workload, wiring->workloads)
        check_workload(wiring, installer, workload);
}
