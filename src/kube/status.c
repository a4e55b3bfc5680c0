#include "kube/status.h"

#include "kube/secrets.h"

enum { LONGEST_REASON = 64, LONGEST_MESSAGE = 400 };

/* Kubernetes and cert-manager write these from names and numbers. Other messages may quote a log, an answer or a URL.
 */
static const char QUOTED_REASONS[] = "Unschedulable SchedulingGated Evicted CreateContainerConfigError "
                                     "ContainersNotInitialized ReadinessGatesNotReady DoesNotExist Expired "
                                     "MissingEndpoints EndpointsNotFound ServiceNotFound ServicePortError";

static Node status_at(const Object *object, const char *path)
{
    return node_at(node_get(object->root, "status"), path);
}

static Node condition(const Object *object, const char *type)
{
    return node_find(status_at(object, "conditions"), "type", type);
}

static bool has_state(Node entry, const char *state)
{
    return node_is(node_get(entry, "status"), state);
}

static const char *reason_of(Node entry, const char *fallback)
{
    const char *reason = text_at(entry, "reason");
    size_t length = 0;
    while (is_alnum(reason[length]))
        length++;
    return length && length <= LONGEST_REASON && !reason[length] ? reason : fallback;
}

/* `entry` is a mapping that may have a reason and a message. */
static StatusFault fault_in(Arena *arena, const Object *object, Node entry, const char *fallback, const char *text)
{
    const char *reason = reason_of(entry, fallback), *message = text_at(entry, "message");
    if (*message && is_one_of(reason, QUOTED_REASONS) && strlen(message) <= LONGEST_MESSAGE &&
        !holds_credential(message) && !contains(message, "://"))
        text = format(arena, "%s: %s", text, message);
    Node at = node_or(node_get(entry, "reason"), node_or(node_get(entry, "status"), entry));
    return (StatusFault){.object = object, .at = at, .reason = reason, .text = text};
}

static StatusFault weighed(StatusFault fault, StatusWeight weight)
{
    fault.weight = weight;
    return fault;
}

/* `state` follows the object's name. */
static StatusFault object_fault(Arena *arena, const Object *object, Node entry, const char *fallback, const char *state)
{
    return fault_in(arena, object, entry, fallback, format(arena, "%s %s", object_title(arena, object), state));
}

bool status_is_known(const Object *object)
{
    return object->is_live && node_get(object->root, "status").count;
}

/* ---- Pods ---- */

bool pod_is_ready(const Object *pod)
{
    return has_state(condition(pod, "Ready"), "True") && !*text_at(pod->root, "metadata.deletionTimestamp");
}

int64_t pod_restarts(const Object *pod)
{
    int64_t most = 0;
    for_each_item (container, status_at(pod, "containerStatuses"))
        most = MAX(most, node_integer(node_get(container, "restartCount"), 0));
    return most;
}

static const char *ending_of(Arena *arena, Node terminated)
{
    const char *reason = reason_of(terminated, "Error");
    return format(arena, "exit code %lld%s", (long long)node_integer(node_get(terminated, "exitCode"), 0),
                  equal(reason, "Error") ? "" : format(arena, " (%s)", reason));
}

static const char *waiting_state(Arena *arena, const char *reason, Node last_run)
{
    if (equal(reason, "CrashLoopBackOff"))
        return node_is_set(last_run)
                   ? format(arena, "keeps crashing, most recently with %s", ending_of(arena, last_run))
                   : "keeps crashing";
    return contains(reason, "Image") ? "cannot pull its image" : "has not started";
}

static const char *container_text(Arena *arena, const Object *pod, Node container, const char *state)
{
    return format(arena, "container \"%s\" of %s %s", text_at(container, "name"), object_title(arena, pod), state);
}

static StatusFault stopped_container(Arena *arena, const Object *pod, Node container, bool is_init)
{
    Node waiting = node_at(container, "state.waiting"), ended = node_at(container, "state.terminated");
    const char *reason = reason_of(waiting, "Waiting");
    StatusFault fault = {0};
    if (node_is_set(waiting) && !equal(reason, "PodInitializing")) {
        const char *state = waiting_state(arena, reason, node_at(container, "lastState.terminated"));
        fault = fault_in(arena, pod, waiting, reason, container_text(arena, pod, container, state));
        /* A volume that cannot be mounted shows only in the pod's events. */
        fault.weight = equal(reason, "ContainerCreating") ? STATUS_EFFECT : STATUS_CAUSE;
        fault.is_in_last_run = equal(reason, "CrashLoopBackOff");
        fault.container = fault.is_in_last_run ? text_at(container, "name") : NULL;
    } else if (node_is_set(ended) && (!is_init || node_integer(node_get(ended, "exitCode"), 0))) {
        const char *state = format(arena, "has terminated with %s", ending_of(arena, ended));
        fault = fault_in(arena, pod, ended, "Error", container_text(arena, pod, container, state));
        fault.container = text_at(container, "name");
    }
    return fault;
}

static StatusFault container_fault(Arena *arena, const Object *pod)
{
    static const char *const lists[] = {"initContainerStatuses", "containerStatuses"};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        for_each_item (container, status_at(pod, lists[i])) {
            StatusFault fault = stopped_container(arena, pod, container, i == 0);
            if (fault.object)
                return fault;
        }
    }
    for_each_item (container, status_at(pod, "containerStatuses")) {
        Node ready = node_get(container, "ready");
        if (node_is_false(ready) && node_is_set(node_at(container, "state.running")))
            return fault_in(arena, pod, ready, "NotReady",
                            container_text(arena, pod, container, "is running, but is not ready"));
    }
    return (StatusFault){0};
}

StatusFault pod_fault(Arena *arena, const Object *pod)
{
    Node deletion = node_at(pod->root, "metadata.deletionTimestamp"), phase = status_at(pod, "phase");
    Node scheduled = condition(pod, "PodScheduled"), initialized = condition(pod, "Initialized"),
         ready = condition(pod, "Ready");
    if (node_is_set(deletion))
        return weighed(object_fault(arena, pod, deletion, "Terminating", "is being deleted"), STATUS_LEFTOVER);
    if (is_one_of(node_text(phase), "Failed Succeeded")) {
        Node entry = node_is_set(status_at(pod, "reason")) ? node_get(pod->root, "status") : phase;
        return weighed(object_fault(arena, pod, entry, node_text(phase), "has terminated"), STATUS_LEFTOVER);
    }
    if (has_state(scheduled, "False"))
        return object_fault(arena, pod, scheduled, "Unschedulable", "cannot be scheduled");
    StatusFault fault = container_fault(arena, pod);
    if (fault.object)
        return fault;
    if (has_state(initialized, "False"))
        return weighed(object_fault(arena, pod, initialized, "NotInitialized", "is not initialized"), STATUS_EFFECT);
    if (has_state(ready, "False") || has_state(ready, "Unknown"))
        return object_fault(arena, pod, ready, "NotReady", "is not ready");
    return node_is(phase, "Pending")
               ? weighed(object_fault(arena, pod, phase, "Pending", "has not started"), STATUS_EFFECT)
               : fault;
}

/* ---- Workloads ---- */

int64_t workload_ready_replicas(const Object *workload)
{
    static const char *const counts[] = {"readyReplicas", "availableReplicas", "numberReady"};
    int64_t ready = 0;
    for (size_t i = 0; i < COUNT_OF(counts); i++)
        ready = MAX(ready, node_integer(status_at(workload, counts[i]), 0));
    return ready;
}

StatusFault workload_fault(Arena *arena, const Object *workload)
{
    Node replicas = node_at(workload->root, "spec.replicas"), failure = condition(workload, "ReplicaFailure"),
         available = condition(workload, "Available");
    if (node_integer(replicas, 1) == 0)
        return object_fault(arena, workload, replicas, "ScaledToZero", "is scaled to 0 replicas");
    if (has_state(failure, "True"))
        return object_fault(arena, workload, failure, "FailedCreate", "cannot create its pods");
    Node entry = has_state(available, "False") ? available : node_key(node_get(workload->root, "status"));
    return weighed(object_fault(arena, workload, entry, "NoReadyReplicas", "has no available replicas"), STATUS_EFFECT);
}

/* ---- Objects with one condition ---- */

static const char *main_condition(const Object *object)
{
    return object->kind == KIND_API_SERVICE        ? "Available"
           : object->kind == KIND_EXTENSION_CONFIG ? "Discovered"
                                                   : "Ready";
}

bool status_is_good(const Object *object)
{
    return has_state(condition(object, main_condition(object)), "True");
}

StatusFault condition_fault(Arena *arena, const Object *object)
{
    const char *type = main_condition(object);
    Node entry = condition(object, type);
    if (!object->is_live || !has_state(entry, "False"))
        return (StatusFault){0};
    StatusFault fault =
        object_fault(arena, object, entry, format(arena, "Not%s", type), format(arena, "is not %s", type));
    return weighed(fault, object_calls_server(object) ? STATUS_EFFECT : STATUS_CAUSE);
}
