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

void find_deadlock(Wiring *wiring, Caller *caller)
{
    const Destination *destination = caller->route.destination;
    if (caller->kind != CALLER_ADMISSION || !caller->fails_closed || !destination || !destination->backends.count)
        return;
    const ApiType *pods = api_by_kind(NULL, "", "Pod");
    caller->blocks_own_pods = YES;
    for_each (const Backend, backend, destination->backends) {
        const Workload *workload = backend->pod->workload;
        Answer blocked = backend->is_stray ? YES
                                           : webhook_guards(wiring, caller, pods, workload->object, workload->labels,
                                                            &caller->blocking_rule);
        caller->blocks_own_pods = MIN(caller->blocks_own_pods, blocked);
    }
}
