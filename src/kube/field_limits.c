#include "kube/field_limits.h"

#include "base/map.h"
#include "kube/names.h"
#include "kube/secrets.h"
#include "kube/text_limits.h"

static const char INVALID[] = "Invalid value", REQUIRED[] = "Required value", FORBIDDEN[] = "Forbidden";

typedef struct {
    Arena *arena;
    Node mapping, value;
    Strings operands; /* after the limit's `=` */
} Subject;

bool value_is_unknown(Node value)
{
    return *node_text(value) == CREDENTIAL_MASK || is_variable(node_text(value));
}

/* As Go sees a field that is not a pointer. */
static bool is_zero(Node value)
{
    if (value.kind == NODE_LIST || value.kind == NODE_MAP)
        return !value.count;
    return !node_is_set(value) || node_is_false(value) || (value.kind == NODE_STRING && !*value.text) ||
           (value.kind == NODE_INTEGER && !node_integer(value, 1));
}

static bool is_given(Node value)
{
    return value.kind == NODE_MAP || !is_zero(value);
}

bool condition_holds(Arena *arena, const char *condition, Node mapping)
{
    const char *field = condition + (*condition == '!');
    Node value = node_get(mapping, str_copy(arena, (Str){field, strcspn(field, "!=")}));
    bool holds = is_given(value);
    if (strchr(field, '='))
        holds = strings_contain(split(arena, text_after(field, '='), ','),
                                value.kind == NODE_BOOL ? holds ? "true" : "false" : node_text(value));
    return !value_is_unknown(value) && holds != (strchr(condition, '!') != NULL);
}

static Breach breach_if(bool is_breached, Node at, const char *fault, const char *error)
{
    return (Breach){at, is_breached ? fault : NULL, error};
}

/* ---- Whether it is there ---- */

static Breach required(const Subject *subject)
{
    return breach_if(is_zero(subject->value), subject->value, "is required", REQUIRED);
}

static Breach present(const Subject *subject)
{
    return breach_if(!node_is_set(subject->value), subject->value, "is required", REQUIRED);
}

static Breach absent(const Subject *subject)
{
    return breach_if(is_given(subject->value), subject->value, "is not allowed here", FORBIDDEN);
}

static size_t count_given(const Subject *subject)
{
    size_t count = 0;
    for_each_ptr (const char, field, subject->operands)
        count += is_given(node_get(subject->value, field));
    return count;
}

static Breach any_of(const Subject *subject)
{
    return breach_if(!count_given(subject), subject->value,
                     format(subject->arena, "must have one of %s", join(subject->arena, subject->operands, ", ")),
                     REQUIRED);
}

static Breach exactly_one(const Subject *subject)
{
    size_t count = count_given(subject);
    return breach_if(count != 1, subject->value,
                     count == 1 ? NULL
                                : format(subject->arena, "must have exactly one of %s",
                                         join(subject->arena, subject->operands, ", ")),
                     count ? FORBIDDEN : REQUIRED);
}

static Breach one_source(const Subject *subject)
{
    size_t count = 0;
    for_each_entry (entry, subject->value)
        count += entry.kind == NODE_MAP;
    return breach_if(count > 1, subject->value, "must have only one source type", FORBIDDEN);
}

static Breach selects(const Subject *subject)
{
    return breach_if(!node_get(subject->value, "matchLabels").count &&
                         !node_get(subject->value, "matchExpressions").count,
                     subject->value, "must not be empty", INVALID);
}

/* ---- Lists and mappings ---- */

static Breach most(const Subject *subject)
{
    size_t limit = strtoul(subject->operands.items[0], NULL, 10);
    bool is_list = subject->value.kind == NODE_LIST;
    if ((is_list ? subject->value.count : strlen(node_text(subject->value))) <= limit)
        return (Breach){0};
    return (Breach){subject->value,
                    format(subject->arena, "must have at most %zu %s", limit, is_list ? "items" : "bytes"),
                    is_list ? "Too many" : INVALID};
}

static Breach first_repeat(Arena *arena, Node earlier, Node list, const char *key)
{
    Map seen = {0};
    for_each_item (item, earlier)
        map_add(arena, &seen, KEY(text_at(item, key)));
    for_each_item (item, list) {
        Node name = key ? node_get(item, key) : item;
        if ((!key || *node_text(name)) && !value_is_unknown(name) && !map_add(arena, &seen, KEY(node_text(name))))
            return (Breach){name, key ? format(arena, "has the same %s twice", key) : "has the same item twice",
                            "Duplicate value"};
    }
    return (Breach){0};
}

static Breach unique(const Subject *subject)
{
    return first_repeat(subject->arena, (Node){0}, subject->value,
                        subject->operands.count ? subject->operands.items[0] : NULL);
}

static Breach other_names(const Subject *subject)
{
    return first_repeat(subject->arena, node_get(subject->mapping, subject->operands.items[0]), subject->value, "name");
}

static Breach lone_wildcard(const Subject *subject)
{
    return breach_if(subject->value.count > 1 && node_lists(subject->value, "*"), subject->value,
                     "must not have other items together with \"*\"", INVALID);
}

/* As upstream, a wildcard objects only to what follows it. */
const char *overlapping_resource(Arena *arena, Node resources)
{
    Map wildcards = {0};
    const char *last_plain = "*";
    for_each_item (item, resources) {
        const char *resource = node_text(item), *subresource = text_after(resource, '/');
        if (!strchr(resource, '/'))
            last_plain = resource;
        else if (map_get(&wildcards, KEY(text_before(arena, resource, '/'), "*")) ||
                 map_get(&wildcards, KEY("*", subresource)) || (equal(resource, "*/*") && resources.count > 1))
            return resource;
        map_add(arena, &wildcards, KEY(text_before(arena, resource, '/'), subresource));
    }
    return node_lists(resources, "*") && !equal(last_plain, "*") ? last_plain : NULL;
}

static Breach no_overlap(const Subject *subject)
{
    return breach_if(overlapping_resource(subject->arena, subject->value) != NULL, subject->value,
                     "has an item that a wildcard already covers", INVALID);
}

static Breach not_both(const Subject *subject)
{
    const char *first = subject->operands.items[0], *second = subject->operands.items[1];
    return breach_if(node_lists(subject->value, first) && node_lists(subject->value, second), subject->value,
                     format(subject->arena, "must not have both %s and %s", first, second), INVALID);
}

static Breach invalid_entry(const Subject *subject, bool is_label)
{
    Arena *arena = subject->arena;
    for_each_entry (entry, subject->value) {
        const char *fault = is_variable(entry.key)
                                ? NULL
                                : qualified_name_fault(arena, is_label ? entry.key : lower_case(arena, entry.key));
        if (fault)
            return (Breach){node_key(entry), format(arena, "has a key that %s", fault), INVALID};
        fault = is_label && !value_is_unknown(entry) ? label_value_fault(arena, node_text(entry)) : NULL;
        if (fault)
            return (Breach){entry, format(arena, "has a value that %s", fault), INVALID};
    }
    return (Breach){0};
}

static Breach labels(const Subject *subject)
{
    return invalid_entry(subject, true);
}

static Breach annotations(const Subject *subject)
{
    return invalid_entry(subject, false);
}

/* ---- One field against another ---- */

static Breach other_than(const Subject *subject)
{
    const char *field = subject->operands.items[0], *text = node_text(subject->value);
    return breach_if(*text && node_is(node_get(subject->mapping, field), text), subject->value,
                     format(subject->arena, "must not be the same as %s", field), INVALID);
}

static Breach same_host_port(const Subject *subject)
{
    Node host = node_get(subject->value, "hostPort");
    return breach_if(node_integer(host, 0) &&
                         node_integer(host, 0) !=
                             node_integer(node_get(subject->value, "containerPort"), node_integer(host, 0)),
                     host, "must have a hostPort equal to its containerPort, because hostNetwork is true", INVALID);
}

static Breach approval(const Subject *subject)
{
    const char *group = format(subject->arena, ".%s", text_at(subject->mapping, "spec.group"));
    Node given = node_get(subject->value, "api-approved.kubernetes.io");
    bool is_given =
        starts_with(node_text(given), "unapproved") || contains(node_text(given), "://") || value_is_unknown(given);
    return breach_if(
        (ends_with(group, ".k8s.io") || ends_with(group, ".kubernetes.io")) && !is_given, given,
        "must have api-approved.kubernetes.io in this group: a URL, or text that starts with \"unapproved\"", REQUIRED);
}

static const struct {
    const char *name;
    Breach (*check)(const Subject *subject);
} LIMITS[] = {{"required", required},
              {"present", present},
              {"absent", absent},
              {"any-of", any_of},
              {"exactly-one", exactly_one},
              {"one-source", one_source},
              {"selects", selects},
              {"most", most},
              {"unique", unique},
              {"other-names", other_names},
              {"lone-wildcard", lone_wildcard},
              {"no-overlap", no_overlap},
              {"not-both", not_both},
              {"labels", labels},
              {"annotations", annotations},
              {"other-than", other_than},
              {"same-host-port", same_host_port},
              {"approval", approval}};

static Breach scalar_breach(const Subject *subject, const char *name, Node scalar)
{
    const char *fault =
        value_is_unknown(scalar) ? NULL : text_limit_fault(subject->arena, name, subject->operands, scalar);
    return (Breach){scalar, fault, equal(name, "one-of") ? "Unsupported value" : INVALID};
}

Breach limit_breach(Arena *arena, const char *limit, Node mapping, Node value)
{
    const char *name = text_before(arena, limit, '=');
    Subject subject = {arena, mapping, value, split(arena, text_after(limit, '='), ',')};
    for (size_t i = 0; i < COUNT_OF(LIMITS); i++)
        if (equal(name, LIMITS[i].name))
            return value_is_unknown(value) ? (Breach){0} : LIMITS[i].check(&subject);
    Breach breach = node_is_scalar(value) ? scalar_breach(&subject, name, value) : (Breach){0};
    for_each_item (item, value)
        breach = breach.fault ? breach : scalar_breach(&subject, name, item);
    return breach;
}
