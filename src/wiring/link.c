#include "wiring/link.h"

#include "base/similar.h"
#include "kube/names.h"

/* Near misses are sought among this many neighbours by name, so a bundle with every link broken stays linear. */
enum { NEIGHBOURS = 64 };

static bool is_in_use(const Reference *reference, const Object *object)
{
    return reference->in_use && map_get(reference->in_use, KEY(object->kind_name, object->namespace, object->name));
}

static void consider(Link *link, const Reference *reference, const Object *object, NearMiss how)
{
    if (!object || is_in_use(reference, object) || is_variable(object->name) || is_variable(object->namespace) ||
        (object->is_borrowed && object->kind != KIND_CLUSTER_ISSUER))
        return;
    if (!link->near || how < link->how) {
        link->near = object;
        link->how = how;
        link->near_is_only = true;
    } else if (how == link->how) {
        link->near_is_only = false;
    }
}

static Kind confusable_kind(Kind kind)
{
    switch (kind) {
    case KIND_ISSUER:
        return KIND_CLUSTER_ISSUER;
    case KIND_CLUSTER_ISSUER:
        return KIND_ISSUER;
    case KIND_CERTIFICATE:
    case KIND_CONFIG_MAP:
        return KIND_SECRET;
    case KIND_SECRET:
        return KIND_CERTIFICATE;
    default:
        return KIND_OTHER;
    }
}

static bool is_named_before(const void *object, const void *name)
{
    return strcmp((*(const Object *const *)object)->name, name) < 0;
}

/* A suffix often marks a different object, as in `web-tls` and `web-tls-ca`; for what users supply, only a prefix
 * or a generated hash counts. */
static bool is_renamed(Arena *arena, const Link *link, const char *name)
{
    /* A CRD is often named without its group, or by its kind. */
    if (link->kind == KIND_CRD && !strchr(link->name, '.'))
        return starts_with(name, lower_case(arena, link->name));
    if (!differs_by_affix(link->name, name))
        return false;
    bool is_supplied = link->kind == KIND_SECRET || link->kind == KIND_CONFIG_MAP || link->kind == KIND_CLUSTER_ISSUER;
    return !is_supplied || ends_with(name, link->name) || ends_with(link->name, name) ||
           equal(without_generated_hash(arena, name), link->name);
}

static void find_near_miss(const Bundle *bundle, const Reference *reference, Link *link)
{
    Objects named = bundle_named(bundle, link->kind, link->name);
    for (size_t i = 0; i < MIN(named.count, NEIGHBOURS); i++)
        consider(link, reference, named.items[i], NEAR_NAMESPACE);
    consider(link, reference, bundle_find(bundle, confusable_kind(link->kind), link->namespace, link->name), NEAR_KIND);
    Objects sorted = bundle_in_namespace(bundle, link->kind, link->namespace);
    size_t middle = vec_partition(sorted, is_named_before, link->name);
    size_t first = sorted.count <= (size_t)2 * NEIGHBOURS ? 0 : middle - MIN(middle, NEIGHBOURS);
    for (size_t i = first; i < MIN(sorted.count, first + (size_t)2 * NEIGHBOURS); i++) {
        if (is_typo(link->name, sorted.items[i]->name))
            consider(link, reference, sorted.items[i], NEAR_TYPO);
        else if (is_renamed(bundle->arena, link, sorted.items[i]->name))
            consider(link, reference, sorted.items[i], NEAR_AFFIX);
    }
    /* Both the name and the namespace may be those of a base that was never rewritten. */
    Objects all = bundle->of_kind[link->kind];
    for (size_t i = 0; i < all.count && all.count <= NEIGHBOURS && !link->near; i++)
        if (node_is_set(link->namespace_from) && differs_by_affix(link->name, all.items[i]->name))
            consider(link, reference, all.items[i], NEAR_ROLE);
}

static bool namespace_is_guessed(const Bundle *bundle, const Reference *reference)
{
    return node_is_set(reference->namespace_from)
               ? bundle->settings.namespace_guessed && equal(reference->namespace, bundle->settings.namespace)
               : reference->referrer->namespace_guessed;
}

static bool rests_on_guess(const Bundle *bundle, const Reference *reference, const Link *link)
{
    const char *release = bundle->settings.guessed_release_name;
    if (!link->near || link->how == NEAR_KIND)
        return false;
    if (!equal(link->near->namespace, link->namespace))
        return link->near->namespace_guessed || namespace_is_guessed(bundle, reference);
    /* The name would match under a release that is called otherwise. */
    if (!*release || link->how == NEAR_TYPO ||
        starts_with(link->name, release) == starts_with(link->near->name, release))
        return false;
    const char *generated = starts_with(link->name, release) ? link->name : link->near->name;
    const char *fixed = generated == link->name ? link->near->name : link->name;
    return ends_with(fixed, generated + strlen(release));
}

static bool is_provided(const Bundle *bundle, const Link *link)
{
    if (link->kind == KIND_SERVICE_ACCOUNT && equal(link->name, "default"))
        return true;
    if (link->kind == KIND_CONFIG_MAP && is_one_of(link->name, "kube-root-ca.crt openshift-service-ca.crt"))
        return true;
    if (link->kind == KIND_SERVICE && equal(link->name, "kubernetes") && equal(link->namespace, "default"))
        return true;
    for_each (const Provided, provided, bundle->settings.provided)
        if (equal(provided->kind_name, kind_info(link->kind)->name) &&
            (!*provided->name || equal(provided->name, link->name)) &&
            (!*provided->namespace || equal(provided->namespace, link->namespace)))
            return true;
    return false;
}

void linker_note_reached(Linker *linker, const Object *object)
{
    map_add(linker->bundle->arena, &linker->reached, KEY(object->kind_name, object->namespace, object->name));
}

void linker_note_unknown(Linker *linker, const char *what, const char *namespace, const char *name)
{
    map_add(linker->bundle->arena, &linker->unknown, KEY(what, namespace, name));
}

const char *label_as_name(Arena *arena, Node label)
{
    return format(arena, "%s=%s", label.key, node_text(label));
}

static bool sibling_has(Linker *linker, const Link *link, const char *namespace)
{
    const Surroundings *around = &linker->around;
    linker->misses_target = true;
    return around->siblings && siblings_have_object(around->siblings, around->own, link->kind, namespace, link->name);
}

static LinkState explain_absence(Linker *linker, const Reference *reference, Link *link)
{
    const Bundle *bundle = linker->bundle;
    if (is_variable(link->name) || is_variable(link->namespace))
        return LINK_UNKNOWN;
    if (is_provided(bundle, link))
        return LINK_EXTERNAL;
    if (is_placeholder(link->name) || is_placeholder(link->namespace))
        return LINK_PLACEHOLDER;
    bool is_open = !kind_info(link->kind)->namespaced || namespace_is_guessed(bundle, reference);
    const char *namespace = is_open ? "" : link->namespace;
    Answer is_unseen = unseen_could_be(&bundle->unseen, link->kind, namespace, link->name);
    if (is_unseen == YES)
        return LINK_UNKNOWN;
    /* A near miss outranks every excuse. */
    find_near_miss(bundle, reference, link);
    link->is_in_sibling = !link->near && sibling_has(linker, link, namespace);
    if (link->is_in_sibling)
        return LINK_EXTERNAL;
    if (!link->near && (is_unseen == MAYBE || bundle->settings.is_partial))
        return LINK_UNKNOWN;
    link->certainty = rests_on_guess(bundle, reference, link) ? CERTAINTY_ASSUMED : CERTAINTY_STATED;
    if (!bundle->is_dump)
        link->maker = rbac_holder(linker->rbac, (Right){ACTION_CREATE, link->kind, link->namespace, link->name},
                                  reference->cannot_make);
    return LINK_MISSING;
}

Link link_resolve(Linker *linker, Reference reference)
{
    Link link = {
        .kind = reference.kind,
        .namespace = reference.namespace,
        .name = reference.name,
        .from = reference.from,
        .namespace_from = reference.namespace_from,
    };
    if (!*link.name)
        return link;
    link.target = bundle_find(linker->bundle, link.kind, link.namespace, link.name);
    link.state = link.target ? LINK_FOUND : explain_absence(linker, &reference, &link);
    if (link.target)
        linker_note_reached(linker, link.target);
    else
        vec_push(linker->bundle->arena, linker->missed, (Missed){link.kind, link.namespace, link.name});
    if (link.state == LINK_UNKNOWN)
        linker_note_unknown(linker, kind_info(link.kind)->name, link.namespace, link.name);
    return link;
}
