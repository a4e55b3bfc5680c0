#include "kube/rbac.h"

#include "kube/names.h"
#include "kube/selector.h"

enum { DEEPEST_AGGREGATION = 3, SCOPE_WAYS = 4 };

/* The workloads that one subject stands for. "" is any namespace or name. */
typedef struct {
    const char *namespace, *name;
    Workloads workloads; /* in the order of compare_holders */
} Accounts;

/* What one binding gives to one account. */
typedef struct {
    const Accounts *accounts;
    const char *namespace;   /* "" for all */
    const Nodes *rule_lists; /* NULL for a role that we cannot see, which may allow anything */
} Grant;

/* Two are enough to find one that is not the asker. */
typedef struct {
    const Workload *holders[2];
} Holders;

struct Rbac {
    const Bundle *bundle;
    Map accounts;
    Map rules_by_role;
    Vec(Grant) grants;
    Map rights[ACTION_COUNT][KIND_COUNT]; /* by namespace and name, and by those and the account; made on demand */
    bool indexed[ACTION_COUNT][KIND_COUNT];
};

static void gather_rules(Rbac *rbac, const Object *role, Nodes *lists, Map *seen, int depth)
{
    Arena *arena = rbac->bundle->arena;
    if (!map_add(arena, seen, KEY(role->name)))
        return;
    vec_push(arena, *lists, node_get(role->root, "rules"));
    for (const Object *later = role; later->earlier && differ_as_hooks(later, later->earlier); later = later->earlier)
        vec_push(arena, *lists, node_get(later->earlier->root, "rules"));
    for_each_item (selector, node_at(role->root, "aggregationRule.clusterRoleSelectors"))
        for_each_ptr (const Object, other, rbac->bundle->of_kind[KIND_CLUSTER_ROLE])
            if (depth < DEEPEST_AGGREGATION &&
                selector_matches(selector, node_at(other->root, "metadata.labels"), true) != NO)
                gather_rules(rbac, other, lists, seen, depth + 1);
}

static const Nodes *rules_of_role(Rbac *rbac, const Object *binding)
{
    static const Nodes no_rules;
    Arena *arena = rbac->bundle->arena;
    Node reference = node_get(binding->root, "roleRef");
    const char *name = text_at(reference, "name");
    Kind kind = node_is(node_get(reference, "kind"), "Role") ? KIND_ROLE : KIND_CLUSTER_ROLE;
    const Object *role = bundle_find(rbac->bundle, kind, binding->namespace, name);
    if (!role) {
        bool is_harmless = starts_with(name, "system:") ||
                           is_one_of(name, "view extension-apiserver-authentication-reader cluster-monitoring-view");
        bool may_be_unread =
            unseen_could_be(&rbac->bundle->unseen, kind, binding->namespace, name) || is_variable(name);
        return !is_harmless && (may_be_unread || is_one_of(name, "cluster-admin admin edit")) ? NULL : &no_rules;
    }
    Nodes *lists = map_ensure(arena, &rbac->rules_by_role, KEY(role->kind_name, role->namespace, name), sizeof *lists);
    if (!lists->count)
        gather_rules(rbac, role, lists, &(Map){0}, 0);
    return lists;
}

static const Accounts *accounts_of_subject(const Rbac *rbac, const Object *binding, Node subject)
{
    static const char accounts[] = "system:serviceaccounts", account[] = "system:serviceaccount:";
    const char *kind = text_at(subject, "kind"), *name = text_at(subject, "name");
    const Map *map = &rbac->accounts;
    if (equal(kind, "Group") && (starts_with(name, accounts) || equal(name, "system:authenticated")))
        return map_get(map, KEY(text_after(text_after(name, ':'), ':'), ""));
    if (equal(kind, "User") && starts_with(name, account))
        return map_get(map, KEY(text_before(rbac->bundle->arena, name + strlen(account), ':'),
                                text_after(name + strlen(account), ':')));
    if (!equal(kind, "ServiceAccount") || !*name)
        return NULL;
    const char *namespace = node_text_or(node_get(subject, "namespace"), binding->namespace);
    const Accounts *exact = map_get(map, KEY(namespace, name)), *anywhere = map_get(map, KEY("", name));
    bool is_open = anywhere && (is_variable(namespace) || anywhere->workloads.items[0]->object->namespace_guessed);
    return exact || !is_open ? exact : anywhere;
}

static void add_grants(Rbac *rbac, Objects bindings)
{
    for_each_ptr (const Object, binding, bindings) {
        for_each_item (subject, node_get(binding->root, "subjects")) {
            const Accounts *accounts = accounts_of_subject(rbac, binding, subject);
            const char *namespace =
                binding->kind == KIND_ROLE_BINDING && !*binding->namespace ? "?" : binding->namespace;
            if (accounts)
                vec_push(rbac->bundle->arena, rbac->grants, (Grant){accounts, namespace, rules_of_role(rbac, binding)});
        }
    }
}

/* Not by their place in the files, so that the order of documents changes no verdict. */
static int compare_holders(const void *a, const void *b)
{
    const Workload *first = *(const Workload *const *)a, *second = *(const Workload *const *)b;
    int order = COMPARE(first->is_job, second->is_job);
    order = order ? order : strcmp(first->object->name, second->object->name);
    order = order ? order : strcmp(first->object->namespace, second->object->namespace);
    return order ? order : strcmp(first->object->kind_name, second->object->kind_name);
}

/* The four ways to name something: in this namespace or in all, by this name or by any. */
static Key scoped(const char *namespace, const char *name, int way)
{
    return KEY(way & 1 ? "" : namespace, way & 2 ? "" : name);
}

Rbac *rbac_new(const Bundle *bundle, Workloads workloads)
{
    Rbac *rbac = NEW(bundle->arena, Rbac);
    rbac->bundle = bundle;
    workloads.items = arena_copy(bundle->arena, workloads.items, workloads.count * sizeof *workloads.items);
    vec_sort(workloads, compare_holders);
    for_each_ptr (const Workload, workload, workloads) {
        for (int way = 0; way < SCOPE_WAYS; way++) {
            Key key = scoped(workload->object->namespace, workload->account, way);
            Accounts *accounts = map_ensure(bundle->arena, &rbac->accounts, key, sizeof *accounts);
            accounts->namespace = key.parts[0];
            accounts->name = key.parts[1];
            vec_push(bundle->arena, accounts->workloads, workload);
        }
    }
    add_grants(rbac, bundle->of_kind[KIND_ROLE_BINDING]);
    add_grants(rbac, bundle->of_kind[KIND_CLUSTER_ROLE_BINDING]);
    return rbac;
}

static bool rule_allows(Node rule, Action action, const KindInfo *kind)
{
    static const char *const verbs[ACTION_COUNT][2] = {{"get", "watch"}, {"create", "create"}, {"update", "patch"}};
    Node allowed = node_get(rule, "verbs");
    return node_lists_or_any(node_get(rule, "resources"), kind->resource) &&
           node_lists_or_any(node_get(rule, "apiGroups"), kind->group) &&
           (node_lists_or_any(allowed, verbs[action][0]) || node_lists_or_any(allowed, verbs[action][1]));
}

static void keep_if_among_first(Holders *found, const Workload *workload)
{
    const Workload **holders = found->holders;
    if (workload == holders[0] || workload == holders[1])
        return;
    if (!holders[0] || compare_holders(&workload, &holders[0]) < 0) {
        holders[1] = holders[0];
        holders[0] = workload;
    } else if (!holders[1] || compare_holders(&workload, &holders[1]) < 0) {
        holders[1] = workload;
    }
}

static void record(Arena *arena, Map *rights, const Grant *grant, const char *name)
{
    const Accounts *accounts = grant->accounts;
    Holders *found = map_ensure(arena, rights, KEY(grant->namespace, name), sizeof *found);
    for (size_t i = 0; i < MIN(accounts->workloads.count, COUNT_OF(found->holders)); i++)
        keep_if_among_first(found, accounts->workloads.items[i]);
    map_add(arena, rights, KEY(grant->namespace, name, accounts->namespace, accounts->name));
}

static const Map *rights_for(Rbac *rbac, Action action, Kind kind)
{
    Arena *arena = rbac->bundle->arena;
    Map *rights = &rbac->rights[action][kind];
    if (rbac->indexed[action][kind])
        return rights;
    rbac->indexed[action][kind] = true;
    for_each (const Grant, grant, rbac->grants) {
        if (!grant->rule_lists) {
            record(arena, rights, grant, "");
            continue;
        }
        for_each (const Node, rules, *grant->rule_lists) {
            for_each_item (rule, *rules) {
                if (!rule_allows(rule, action, kind_info(kind)))
                    continue;
                if (!node_get(rule, "resourceNames").count)
                    record(arena, rights, grant, "");
                for_each_item (name, node_get(rule, "resourceNames"))
                    record(arena, rights, grant, is_variable(node_text(name)) ? "" : node_text(name));
            }
        }
    }
    return rights;
}

static Key scope_key(Right right, int way)
{
    const char *namespace = !kind_info(right.kind)->namespaced ? "" : *right.namespace ? right.namespace : "?";
    return scoped(namespace, right.name, way);
}

const Workload *rbac_holder(Rbac *rbac, Right right, const Workload *except)
{
    const Map *rights = rights_for(rbac, right.action, right.kind);
    for (int way = 0; way < SCOPE_WAYS; way++) {
        const Holders *found = map_get(rights, scope_key(right, way));
        const Workload *holder = found ? found->holders[found->holders[0] == except] : NULL;
        if (holder)
            return holder;
    }
    return NULL;
}

bool rbac_allows(Rbac *rbac, Right right, const Workload *workload)
{
    const Map *rights = rights_for(rbac, right.action, right.kind);
    for (int way = 0; way < SCOPE_WAYS * SCOPE_WAYS; way++) {
        Key scope = scope_key(right, way % SCOPE_WAYS);
        Key subject = scoped(workload->object->namespace, workload->account, way / SCOPE_WAYS);
        if (map_get(rights, KEY(scope.parts[0], scope.parts[1], subject.parts[0], subject.parts[1])))
            return true;
    }
    return false;
}
