#include "chain/dump.h"

#include "kube/names.h"
#include "lint/finish.h"

static bool lacks_kind(const Trail *trail, Kind kind)
{
    return trail->bundle->is_dump && (trail->bundle->unseen.open_kinds & KIND_BIT(kind));
}

const char *dump_lacks(const Trail *trail, Kind kind)
{
    if (lacks_kind(trail, kind))
        return format(trail->arena, "the dump has no %s", kind_info(kind)->name);
    return trail->bundle->is_dump ? "it is not in the dump" : NULL;
}

static void add_fault(Trail *trail, Stop *stop, StatusFault fault)
{
    if (fault.object)
        vec_push(trail->arena, stop->faults, fault);
}

static void add_endpoints(Trail *trail, Stop *port, const Destination *destination)
{
    const ServiceHealth *health = &destination->health;
    if (destination->shape == SERVICE_EXTERNAL_NAME || (!health->endpoints && !trail->bundle->is_dump))
        return;
    Node at = health->endpoints ? object_name_node(health->endpoints) : port->at;
    Stop *stop = trail_add(trail, port, STEP_ENDPOINTS, at, "endpoints");
    if (!health->endpoints)
        trail_mark_unseen(stop, lacks_kind(trail, KIND_ENDPOINT_SLICE) && lacks_kind(trail, KIND_ENDPOINTS)
                                    ? dump_lacks(trail, KIND_ENDPOINT_SLICE)
                                    : "the dump has none for this Service");
    add_fault(trail, stop, health->endpoints_fault);
}

static const char *readiness_of(Arena *arena, const WorkloadHealth *health)
{
    const char *count = health->pods ? format(arena, "%zu of %zu ready", health->ready, health->pods)
                                     : format(arena, "%zu ready", health->ready);
    if (health->faults.count && health->faults.items[0].weight != STATUS_LEFTOVER)
        return format(arena, "%s; %s: %s", count, health->faults.items[0].reason, health->faults.items[0].text);
    return health->restarts ? format(arena, "%s, after %lld restart%s", count, (long long)health->restarts,
                                     plural_s((size_t)health->restarts))
                            : count;
}

static void mark_pods(Trail *trail, Stop *stop, const WorkloadHealth *health)
{
    if (health->is_up == YES)
        stop->step.remark = readiness_of(trail->arena, health);
    else if (health->is_up == NO)
        stop->faults = health->faults;
    else if (trail->bundle->is_dump)
        trail_mark_unseen(stop, "the dump does not show their state");
    stop->step.is_spare = trail->caller->route.destination->health.has_ready_pod;
}

/* The wiring takes a controller to make its Secret. In a cluster, that may not have happened. */
static void doubt_made_secret(Trail *trail, Stop *stop)
{
    bool is_dumped = *stop->step.identity && stop->object->is_live;
    if (trail->bundle->is_dump && stop->step.state == STEP_WHOLE && stop->step.is_made_at_run_time && !is_dumped)
        trail_mark_unseen(stop, dump_lacks(trail, KIND_SECRET));
}

/* A stop for what is not in the bundle has the object of the stop before it. */
static bool is_of_cert_manager(const Trail *trail, const Stop *stop)
{
    KindSet kinds = KIND_BIT(KIND_CERTIFICATE) | KIND_BIT(KIND_ISSUER) | KIND_BIT(KIND_CLUSTER_ISSUER);
    return stop->object && (kinds & KIND_BIT(stop->object->kind)) &&
           equal(stop->step.identity, lint_object_id(trail->arena, stop->object));
}

static void mark_readiness(Trail *trail, Stop *stop)
{
    add_fault(trail, stop, condition_fault(trail->arena, stop->object));
    if (stop->object->is_live && !status_is_good(stop->object))
        trail_mark_unseen(stop, "its status is not Ready");
}

/* `is_issued`: a Certificate on the way here is Ready, so it does not wait for its issuer. */
static void mark_stop(Trail *trail, Stop *stop, bool is_issued)
{
    StepKind kind = stop->step.kind;
    if (kind == STEP_CALLER) {
        add_fault(trail, stop, condition_fault(trail->arena, stop->object));
    } else if (is_of_cert_manager(trail, stop)) {
        mark_readiness(trail, stop);
        stop->step.is_spare = is_issued;
        is_issued |= kind == STEP_CERTIFICATE && status_is_good(stop->object);
    } else if (kind == STEP_MOUNT || (kind == STEP_CERTIFICATE && lacks_kind(trail, KIND_SECRET))) {
        doubt_made_secret(trail, stop);
    } else if (kind == STEP_NETWORK && lacks_kind(trail, KIND_NETWORK_POLICY)) {
        trail_mark_unseen(stop, dump_lacks(trail, KIND_NETWORK_POLICY));
    } else if (stop->health) {
        mark_pods(trail, stop, stop->health);
    }
    for_each_ptr (Stop, next, stop->next)
        mark_stop(trail, next, is_issued);
    if (kind == STEP_PORT && trail->caller->route.destination)
        add_endpoints(trail, stop, trail->caller->route.destination);
}

void trail_read_dump(Trail *trail)
{
    mark_stop(trail, trail->first, false);
}

static const char *command_for(Arena *arena, const StatusFault *fault)
{
    const Object *object = fault->object;
    const char *kubectl = *object->namespace
                              ? format(arena, "kubectl -n %s", name_for_shell(arena, object->namespace, "NAMESPACE"))
                              : "kubectl";
    const char *name = name_for_shell(arena, object->name, "NAME");
    if (fault->container)
        return format(arena, "%s logs %s -c %s%s", kubectl, name, name_for_shell(arena, fault->container, "CONTAINER"),
                      fault->is_in_last_run ? " --previous" : "");
    const char *kind = lower_case(arena, object->kind_name);
    /* Other projects have kinds with the names of an add-on's. */
    if (*object->group && !equal(object->group, "apps") && !ends_with(object->group, ".k8s.io"))
        kind = format(arena, "%s.%s", kind, object->group);
    return format(arena, "%s describe %s %s", kubectl, name_for_shell(arena, kind, "KIND"), name);
}

Observation observation_of(Arena *owner, Lint *lint, const StatusFault *fault)
{
    return (Observation){.reason = copy_text(owner, fault->reason),
                         .message = copy_text(owner, fault->text),
                         .command = command_for(owner, fault),
                         .is_effect = fault->weight == STATUS_EFFECT,
                         .place = lint_place(owner, lint, fault->at, "")};
}
