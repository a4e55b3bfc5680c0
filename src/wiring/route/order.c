/* Objects that an installer creates before the webhook that they must pass is up. */
#include "wiring/route/order.h"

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
bool installed_together(const Wiring *wiring, Installer installer, const Object *a, const Object *b)
{
    if (installed_cause(a)->is_borrowed || installed_cause(b)->is_borrowed)
        return false;
    if (installer == INSTALLER_ARGO_CD)
        return true;
    size_t length = strcspn(a->template_path, "/");
    return strncmp(a->template_path, b->template_path, length + 1) == 0 &&
           (length || !wiring->bundle->settings.is_loose || a->root.source == b->root.source);
}

/* A hook that runs only on upgrade meets a server that is up. */
static bool is_part_of_install(Installer installer, const Object *object)
{
    return install_timing(installer, object).phase <= PHASE_AFTER;
}

/* A configuration that is a hook may be gone again. */
static bool is_registered_for(Installer installer, const Object *configuration, const Object *object)
{
    Timing timing = install_timing(installer, configuration);
    return installs_before(installer, configuration, object) &&
           (installer == INSTALLER_ARGO_CD || !node_is_set(timing.deleted_by) ||
            timing.phase == install_timing(installer, object).phase);
}

static EarlyObject meet(const Wiring *wiring, Installer installer, const Object *object, const Caller *caller)
{
    const Object *server = server_of(installer, caller);
    if (!server || !installed_together(wiring, installer, object, server) || waits_between(installer, server, object))
        return (EarlyObject){0};
    if (caller->kind == CALLER_ADMISSION && !is_registered_for(installer, caller->owner, object)) {
        if (installer != INSTALLER_HELM_3 || !is_registered_for(INSTALLER_HELM_4, caller->owner, object))
            return (EarlyObject){0};
        installer = INSTALLER_HELM_4;
    }
    return (EarlyObject){object, caller, server, installer, waits_between(installer, object, server)};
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

static EarlyObject check_object(const Wiring *wiring, Installer installer, const Map *guards, const Object *object,
                                const ApiType *type)
{
    EarlyObject early = {0};
    if (!is_part_of_install(installer, object))
        return early;
    const Caller *converter = type->crd ? map_get(guards, KEY("conversion", type->crd->name)) : NULL;
    const ApiVersion *stored = api_storage_version(type);
    if (converter && stored && !equal(stored->name, object->version))
        early = meet(wiring, installer, object, converter);
    /* The API server never sends webhook configurations and admission policies to a webhook. */
    if (equal(object->group, "admissionregistration.k8s.io"))
        return early;
    const Guards *lists[] = {map_get(guards, KEY(object->group)), map_get(guards, KEY("*"))};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        for (size_t j = 0; lists[i] && j < lists[i]->count && !early.object; j++) {
            Node rule;
            const Caller *caller = lists[i]->items[j];
            if (webhook_guards(wiring, caller, type, object, node_at(object->root, "metadata.labels"), &rule) == YES)
                early = meet(wiring, installer, object, caller);
        }
    }
    return early;
}

static void find_early_objects(Wiring *wiring, Installers installers)
{
    Map guards = {0};
    index_guards(wiring, &guards);
    for_each_ptr (const Object, object, wiring->bundle->written) {
        const ApiType *type = api_by_kind(&wiring->bundle->apis, object->group, object->kind_name);
        if (!type || check_own_crd(wiring, installers, object, type->crd))
            continue;
        EarlyObject first = {0};
        bool is_certain = true;
        for_each (const Installer, installer, installers) {
            EarlyObject early = check_object(wiring, *installer, &guards, object, type);
            first = first.object ? first : early;
            is_certain &= early.is_certain;
        }
        first.is_certain = is_certain;
        if (first.object)
            vec_push(wiring->arena, wiring->order.early_objects, first);
    }
}

void check_install_order(Wiring *wiring)
{
    static const Installer judged[] = {INSTALLER_HELM_3, INSTALLER_ARGO_CD};
    Installers installers = {0};
    for (size_t i = 0; i < COUNT_OF(judged); i++)
        if (may_be_installed_by(wiring->bundle, judged[i]))
            vec_push(wiring->arena, installers, judged[i]);
    if (!installers.count)
        return;
    find_early_objects(wiring, installers);
    find_late_needs(wiring, installers);
}
