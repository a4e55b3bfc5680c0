/* Whether the rules of a webhook or an admission policy name anything that exists. */
#include "wiring/steps.h"

#include "base/similar.h"
#include "kube/fields.h"
#include "kube/names.h"

/* Past this many combinations, or types of one group, the search gives up and calls the rule alive. */
enum { MOST_TRIED = 256 };

static bool is_live(const ApiType *type, const char *version, int release)
{
    ApiState state = api_state(type, version, release);
    /* Under matchPolicy: Equivalent, a version that a CRD lists without serving it still matches. */
    return state != API_REMOVED && state != API_NOT_YET && state != API_NO_SUCH_VERSION;
}

static bool has_live_version(const ApiType *type, const char *version, int release)
{
    if (!equal(version, "*"))
        return is_live(type, version, release);
    for_each (const ApiVersion, known, type->versions)
        if (is_live(type, known->name, release))
            return true;
    return !type->versions.count;
}

static const ApiType *misnamed_in_group(const Wiring *wiring, ApiTypes group, const char *resource)
{
    const char *lower = lower_case(wiring->arena, resource);
    const ApiType *typo = NULL;
    for (size_t i = 0; i < MIN(group.count, MOST_TRIED); i++) {
        const ApiType *type = group.items[i];
        if (equal(lower, type->singular) || equal(lower, type->resource) || equal_ignoring_case(lower, type->kind))
            return type;
        /* Other projects add kinds to an add-on's group, and those may be named much alike. */
        if (type->origin != API_ADD_ON && is_typo(lower, type->resource))
            typo = type;
    }
    return typo;
}

/* By a word at its start, or by a domain at its end, which a kubebuilder marker may repeat. */
static bool extends_group(const char *longer, const char *group)
{
    return equal(text_after(longer, '.'), group) || (starts_with(longer, group) && longer[strlen(group)] == '.');
}

static bool is_wrong_group(const char *group, ApiTypes known_in_group, const ApiType *type)
{
    if (known_in_group.count)
        return known_in_group.items[0]->origin == API_BUILT_IN && type->origin != API_ADD_ON;
    bool is_related =
        type->origin == API_CRD && (extends_group(group, type->group) || extends_group(type->group, group));
    /* The group of a CRD always has a dot. */
    return !strchr(group, '.') || strchr(group, '/') || is_typo(group, type->group) || is_related;
}

static RuleFault judge_unknown_resource(const Wiring *wiring, RuleMatch *match)
{
    const ApiCatalog *apis = &wiring->bundle->apis;
    ApiTypes group = api_in_group(apis, match->group), named = api_by_any_name(apis, match->resource);
    match->type = misnamed_in_group(wiring, group, match->resource);
    if (match->type)
        return RULE_WRONG_RESOURCE;
    for (size_t i = 0; i < MIN(named.count, MOST_TRIED); i++)
        if (is_wrong_group(match->group, group, named.items[i]) &&
            (!match->type || !has_live_version(match->type, "*", wiring->bundle->settings.release)))
            match->type = named.items[i];
    if (match->type)
        return RULE_WRONG_GROUP;
    bool is_settled_group = !*match->group || is_one_of(match->group, "apps batch");
    return is_settled_group || strpbrk(match->resource, "ABCDEFGHIJKLMNOPQRSTUVWXYZ") ? RULE_WRONG_RESOURCE
                                                                                      : RULE_ALIVE;
}

static RuleFault judge_whole_group(const Wiring *wiring, RuleMatch *match)
{
    ApiTypes group = api_in_group(&wiring->bundle->apis, match->group);
    for (size_t i = 0; i < group.count; i++)
        if (i == MOST_TRIED || has_live_version(bundle_type_at_target(wiring->bundle, group.items[i]), match->version,
                                                wiring->bundle->settings.release))
            return RULE_ALIVE;
    match->type = group.count ? bundle_type_at_target(wiring->bundle, group.items[0]) : NULL;
    return group.count ? RULE_WRONG_VERSION : RULE_ALIVE;
}

/* Any project may reuse a name, so only what plainly aims at a built-in kind, or at a CRD of the bundle, is judged. */
static RuleFault judge_any_group(const Wiring *wiring, RuleMatch *match)
{
    int release = wiring->bundle->settings.release;
    ApiTypes named = api_by_any_name(&wiring->bundle->apis, lower_case(wiring->arena, match->resource));
    RuleFault fault = RULE_ALIVE;
    for (size_t i = 0; i < MIN(named.count, MOST_TRIED); i++) {
        const ApiType *type = named.items[i];
        bool is_plural = equal(match->resource, type->resource);
        if (is_plural && has_live_version(type, match->version, release))
            return RULE_ALIVE;
        bool is_aimed_at = type->origin == API_BUILT_IN || type->crd;
        if (is_aimed_at && (!fault || api_best_version(type, release))) {
            fault = is_plural ? RULE_WRONG_VERSION : RULE_WRONG_RESOURCE;
            match->type = type;
        }
    }
    return fault;
}

static RuleFault judge_combination(const Wiring *wiring, RuleMatch *match)
{
    const Bundle *bundle = wiring->bundle;
    if (is_variable(match->group) || is_variable(match->version) || is_variable(match->resource) || !*match->resource ||
        !*match->version)
        return RULE_ALIVE;
    if (equal(match->group, "*"))
        return judge_any_group(wiring, match);
    if (equal(match->resource, "*"))
        return judge_whole_group(wiring, match);
    match->type = bundle_type_at_target(bundle, api_by_resource(&bundle->apis, match->group, match->resource));
    if (!match->type)
        return !bundle->is_dump && unseen_could_be(&bundle->unseen, KIND_CRD, "", "")
                   ? RULE_ALIVE
                   : judge_unknown_resource(wiring, match);
    if (!has_live_version(match->type, match->version, bundle->settings.release) ||
        (match->is_exact && api_state(match->type, match->version, bundle->settings.release) == API_UNSERVED))
        return RULE_WRONG_VERSION;
    return node_is(node_get(match->rule, "scope"), match->type->namespaced ? "Cluster" : "Namespaced")
               ? RULE_WRONG_SCOPE
               : RULE_ALIVE;
}

/* Reports the first combination, preferring one that has something to suggest. */
static RuleMatch judge_rule(const Wiring *wiring, Node rule, bool is_exact)
{
    RuleMatch shown = {.rule = rule};
    size_t tried = 0;
    for_each_item (group, node_get(rule, "apiGroups")) {
        for_each_item (version, node_get(rule, "apiVersions")) {
            for_each_item (resource, node_get(rule, "resources")) {
                RuleMatch match = {
                    .rule = rule, .group = node_text(group), .version = node_text(version), .is_exact = is_exact};
                match.resource = text_before(wiring->arena, node_text(resource), '/');
                match.fault = ++tried > MOST_TRIED ? RULE_ALIVE : judge_combination(wiring, &match);
                if (match.fault == RULE_ALIVE)
                    return match;
                Node places[] = {rule, resource, group, version, node_get(rule, "scope")};
                match.at = places[match.fault];
                match.state = api_state(match.type, match.version, wiring->bundle->settings.release);
                if (!shown.fault || (!shown.type && match.type) ||
                    (shown.fault != RULE_WRONG_VERSION && match.fault == RULE_WRONG_VERSION))
                    shown = match;
            }
        }
    }
    return shown;
}

static void match_list(Wiring *wiring, const char *owner_title, Node rules, bool is_exact)
{
    Map covered = {0};
    size_t first = wiring->rule_matches.count;
    for_each_item (rule, rules) {
        RuleMatch match = judge_rule(wiring, rule, is_exact);
        match.owner_title = owner_title;
        if (match.fault)
            vec_push(wiring->arena, wiring->rule_matches, match);
        else
            for_each_item (resource, node_get(rule, "resources"))
                map_add(wiring->arena, &covered, KEY(node_text(resource)));
    }
    for (size_t i = first; i < wiring->rule_matches.count; i++)
        wiring->rule_matches.items[i].is_covered =
            map_get(&covered, KEY(wiring->rule_matches.items[i].resource)) != NULL;
}

void match_rules(Wiring *wiring)
{
    for_each_ptr (Caller, caller, wiring->callers)
        if (caller->kind == CALLER_ADMISSION)
            match_list(wiring, caller->title, node_get(caller->node, "rules"), caller->matches_exactly);
    for_each_ptr (const Object, policy, wiring->bundle->of_kind[KIND_OTHER]) {
        Nodes lists = fields_collect(wiring->arena, policy, "resource-rules");
        for_each (const Node, rules, lists)
            match_list(wiring, object_title(wiring->arena, policy), *rules, false);
    }
}
