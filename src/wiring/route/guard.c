/* Whether an admission webhook is called for the creation of an object, its own pods above all. */
#include "wiring/steps.h"

static bool rule_matches(Node rule, const ApiType *type, const char *version, bool any_version)
{
    const char *scope = node_text_or(node_get(rule, "scope"), "*");
    bool has_resource = false, has_version = node_lists_or_any(node_get(rule, "apiVersions"), version);
    for_each_item (resource, node_get(rule, "resources")) {
        const char *name = node_text(resource);
        size_t length = strcspn(name, "/");
        bool is_main = !name[length] || equal(name + length, "/*");
        has_resource |= is_main && (*name == '*' || str_equal((Str){name, length}, str_of(type->resource)));
    }
    for_each_item (listed, node_get(rule, "apiVersions"))
        has_version |= any_version && api_version(type, node_text(listed));
    return has_resource && has_version && node_lists_or_any(node_get(rule, "operations"), "CREATE") &&
           node_lists_or_any(node_get(rule, "apiGroups"), type->group) &&
           !equal(scope, type->namespaced ? "Cluster" : "Namespaced");
}

/* A namespace that the bundle does not define may have any labels, and a guessed one any name. */
static Answer namespace_matches(const Wiring *wiring, Node selector, const Object *object)
{
    const Object *namespace = bundle_find(wiring->bundle, KIND_NAMESPACE, "", object->namespace);
    Node labels = namespace ? node_at(namespace->root, "metadata.labels") : node_make_list(selector);
    Node name = node_make_scalar(selector, NODE_STRING, object->namespace_guessed ? "${unknown}" : object->namespace);
    name.key = NAMESPACE_NAME_LABEL;
    Node *entries = NEW_ARRAY(wiring->arena, Node, labels.count + 1);
    size_t count = 0;
    entries[count++] = name;
    for_each_entry (label, labels)
        entries[count++] = label;
    return selector_matches(selector,
                            (Node){.kind = NODE_MAP, .key = "", .children = entries, .count = (uint32_t)count},
                            namespace != NULL);
}

Answer webhook_guards(const Wiring *wiring, const Caller *caller, const ApiType *type, const Object *object,
                      Node labels, Node *rule)
{
    const char *version = equal(object->kind_name, type->kind) ? object->version : "v1";
    Answer answer = NO;
    for_each_item (candidate, node_get(caller->node, "rules")) {
        if (answer == NO && rule_matches(candidate, type, version, !caller->matches_exactly)) {
            *rule = candidate;
            answer = YES;
        }
    }
    Node namespaces = node_get(caller->node, "namespaceSelector");
    Answer by_object = selector_matches(node_get(caller->node, "objectSelector"), labels, true);
    Answer by_namespace =
        answer == YES && type->namespaced && namespaces.count ? namespace_matches(wiring, namespaces, object) : YES;
    /* OLM adds a namespace selector that depends on how the user installs. */
    Answer by_rest = node_get(caller->node, "matchConditions").count || caller->owner->made_by ? MAYBE : YES;
    return MIN(MIN(answer, by_object), MIN(by_namespace, by_rest));
}

/* Whether the webhook is called for all the pods behind a guard. */
static Answer blocks_pods_of(const Caller *caller, PodGuard guard, Node *rule)
{
    const ApiType *pods = api_by_kind(NULL, "", "Pod");
    Answer answer = YES;
    for_each (const Backend, backend, guard.caller->route.destination->backends) {
        const Workload *workload = backend->pod->workload;
        if (!backend->is_stray)
            answer = MIN(answer, webhook_guards(guard.wiring, caller, pods, workload->object, workload->labels, rule));
    }
    return answer;
}

void find_deadlock(Wiring *wiring, Caller *caller)
{
    const Destination *destination = caller->route.destination;
    if (caller->kind != CALLER_ADMISSION || !caller->fails_closed || !destination || !destination->backends.count)
        return;
    caller->blocks_own_pods = blocks_pods_of(caller, (PodGuard){wiring, caller}, &caller->blocking_rule);
    if (node_is_set(caller->blocking_rule) && caller->blocks_own_pods != YES)
        vec_push(wiring->arena, wiring->guards, (PodGuard){wiring, caller});
}

static int compare_servers(const Caller *a, const Caller *b)
{
    const Object *first = a->route.destination->backends.items[0].pod->workload->object,
                 *second = b->route.destination->backends.items[0].pod->workload->object;
    int order = strcmp(first->namespace, second->namespace);
    return order ? order : strcmp(first->name, second->name);
}

/* Of each pair, the one whose server sorts first has the deadlock. */
void find_mutual_deadlocks(Wiring *wiring)
{
    enum { MOST_COMPARED = 64 };
    PodGuards all = wiring->linker.around.cluster ? wiring->linker.around.cluster->guards : wiring->guards;
    all.count = MIN(all.count, MOST_COMPARED);
    for_each (const PodGuard, own, wiring->guards) {
        for_each (const PodGuard, other, all) {
            MutualDeadlock deadlock = {.caller = own->caller, .other = other->caller};
            if (compare_servers(own->caller, other->caller) >= 0)
                continue;
            Answer blocks = blocks_pods_of(own->caller, *other, &deadlock.rule);
            Answer is_blocked = blocks_pods_of(other->caller, *own, &deadlock.other_rule);
            deadlock.is_certain = MIN(blocks, is_blocked);
            if (deadlock.is_certain != NO)
                vec_push(wiring->arena, wiring->deadlocks, deadlock);
        }
    }
}
