/* Secrets that controllers write: cert-manager, OpenShift's service CA, and those in schemas/fields.tsv. */
#include "wiring/steps.h"

#include "kube/fields.h"

static void note_hosts(Wiring *wiring, const Object *maker, const Object *secret)
{
    Map *hosts = &wiring->handover->secrets_by_host.map;
    if (maker->kind == KIND_SERVICE)
        map_set(wiring->arena, hosts, KEY(format(wiring->arena, "%s.%s.svc", maker->name, maker->namespace)), secret);
    for_each_item (host, node_at(maker->root, "spec.dnsNames"))
        map_set(wiring->arena, hosts, KEY(node_text(host)), secret);
}

Object *add_secret_named(Wiring *wiring, const Object *maker, const char *namespace, Node name)
{
    Arena *arena = wiring->arena;
    Object *secret = bundle_find(wiring->bundle, KIND_SECRET, namespace, node_text(name));
    if (!secret) {
        secret = object_read(arena, node_with(arena, node_key(name), "metadata.name", name), "v1", "Secret");
        secret->namespace = namespace;
        secret->namespace_guessed = maker->namespace_guessed;
        bundle_add(wiring->bundle, secret);
    }
    return secret;
}

const Object *add_made_secret(Wiring *wiring, const Object *maker, Node name)
{
    Arena *arena = wiring->arena;
    Object *secret = add_secret_named(wiring, maker, maker->namespace, name);
    SecretContest *claims = typed_ensure(arena, wiring->handover->contested, object_key(secret));
    if (!claims->first) {
        *claims = (SecretContest){.secret = secret, .first = maker, .first_at = name};
        secret->made_by = maker;
    } else if (!claims->second) {
        claims->second = maker;
        claims->second_at = name;
    }
    note_hosts(wiring, maker, secret);
    return secret;
}

static void add_from_fields(Wiring *wiring, Objects makers)
{
    for_each_ptr (const Object, maker, makers) {
        Nodes names = fields_collect(wiring->arena, maker, "made-secret");
        if (names.count && *node_text(names.items[0]))
            add_made_secret(wiring, maker, names.items[0]);
        else if (maker->kind == KIND_CERTIFICATE) /* it is invalid, and whatever mounts its Secret is not to blame */
            unseen_add(wiring->arena, &wiring->bundle->unseen, (Unseen){KIND_BIT(KIND_SECRET), maker->namespace, ""});
    }
}

Node service_ca_secret(const Object *service)
{
    return node_or(object_annotation(service, "service.beta.openshift.io/serving-cert-secret-name"),
                   object_annotation(service, "service.alpha.openshift.io/serving-cert-secret-name"));
}

void add_made_secrets(Wiring *wiring)
{
    add_from_fields(wiring, wiring->bundle->of_kind[KIND_CERTIFICATE]);
    add_from_fields(wiring, wiring->bundle->of_kind[KIND_OTHER]);
    for_each_ptr (const Object, service, wiring->bundle->of_kind[KIND_SERVICE]) {
        Node name = service_ca_secret(service);
        if (*node_text(name))
            add_made_secret(wiring, service, name);
    }
}
