/* Turns a ClusterServiceVersion into the objects that OLM makes of it. Their nodes point into the CSV, so every
 * ordinary rule applies to a bundle and reports at the line that the author edits. */
#include "wiring/steps.h"

#include "base/similar.h"
#include "kube/names.h"
#include "wiring/olm/dependencies.h"
#include "wiring/olm/fields.h"
#include "wiring/olm/mounts.h"

typedef struct {
    Wiring *wiring;
    Arena *arena;
    OlmPackage *package;
    Map deployments; /* by name, to their entry in the CSV */
    Map definition_names;
    Map service_ports; /* by deployment, to the list of its Service's ports */
} Expansion;

static Node text_node(Node cause, const char *text)
{
    return node_make_scalar(cause, NODE_STRING, text);
}

static Node named(const Expansion *expansion, Node name)
{
    return node_with(expansion->arena, node_key(name), "metadata.name", name);
}

static void add_object(const Expansion *expansion, Kind kind, Node root)
{
    const Object *csv = expansion->package->csv;
    const KindInfo *info = kind_info(kind);
    Object *object =
        object_read(expansion->arena, root, api_version_join(expansion->arena, info->group, "v1"), info->name);
    object->made_by = csv;
    object->namespace = info->namespaced ? csv->namespace : "";
    object->namespace_guessed = info->namespaced && csv->namespace_guessed;
    bundle_add(expansion->wiring->bundle, object);
}

static void add_permissions(const Expansion *expansion, Node permissions, bool cluster_wide)
{
    Arena *arena = expansion->arena;
    const Object *csv = expansion->package->csv;
    for_each_item (permission, permissions) {
        Node account = node_get(permission, "serviceAccountName");
        Node name = text_node(account, format(arena, "%s:%u", csv->name, permission.range.start));
        if (!bundle_find(expansion->wiring->bundle, KIND_SERVICE_ACCOUNT, csv->namespace, node_text(account)))
            add_object(expansion, KIND_SERVICE_ACCOUNT, named(expansion, account));
        add_object(expansion, KIND_CLUSTER_ROLE,
                   node_with(arena, named(expansion, name), "rules", node_get(permission, "rules")));
        Node subject = node_with(arena, node_key(account), "kind", text_node(account, "ServiceAccount"));
        subject = node_with(arena, node_with(arena, subject, "name", account), "namespace",
                            text_node(account, csv->namespace));
        Node binding = node_with(arena, named(expansion, name), "roleRef.name", name);
        binding = node_with(arena, binding, "subjects", node_append(arena, node_make_list(account), subject));
        add_object(expansion, cluster_wide ? KIND_CLUSTER_ROLE_BINDING : KIND_ROLE_BINDING, binding);
    }
}

/* OLM v1 cuts the name to fit 63 characters, and does not count the hyphen when it decides whether to. */
static Node suffixed(const Expansion *expansion, Node name, const char *suffix)
{
    enum { LONGEST_NAME = 63 };
    const char *base = node_text(name);
    if (expansion->package->is_v1) {
        base = replace_all(expansion->arena, base, ".", "-");
        if (strlen(base) + strlen(suffix) > LONGEST_NAME)
            base = str_copy(expansion->arena, (Str){base, LONGEST_NAME - strlen(suffix) - 1});
    }
    return text_node(name, format(expansion->arena, "%s-%s", base, suffix));
}

static void add_deployment(const Expansion *expansion, Node entry)
{
    Arena *arena = expansion->arena;
    Node name = node_get(entry, "name"), spec = node_get(entry, "spec");
    const Node *ports = map_get(&expansion->service_ports, KEY(node_text(name)));
    if (ports) {
        Node service_name = suffixed(expansion, name, "service"), secret = suffixed(expansion, service_name, "cert");
        spec =
            node_with(arena, spec, "template.spec",
                      with_olm_certificate(arena, node_at(spec, "template.spec"), secret, expansion->package->is_v1));
        add_object(expansion, KIND_SECRET, named(expansion, secret));
        Node service = named(expansion, service_name);
        service = node_with(arena, node_with(arena, service, "spec.ports", *ports), "spec.selector",
                            node_at(spec, "selector.matchLabels"));
        add_object(expansion, KIND_SERVICE, service);
    }
    add_object(expansion, KIND_WORKLOAD, node_with(arena, named(expansion, name), "spec", spec));
}

/* `containerPort` is the port of the Service; the pod's is `targetPort`. */
static Node add_service_port(Expansion *expansion, const OlmDefinition *definition)
{
    Arena *arena = expansion->arena;
    Node deployment = node_get(definition->node, "deploymentName"), port = node_get(definition->node, "containerPort");
    if (!node_is_set(port) || node_is(port, "0"))
        port = node_make_scalar(deployment, NODE_INTEGER, "443");
    Node *ports = map_ensure(arena, &expansion->service_ports, KEY(node_text(deployment)), sizeof *ports);
    Node target = node_or(node_get(definition->node, "targetPort"), port);
    /* Only equal pairs merge. Any other gives the Service one port twice. */
    if (!node_is(node_get(node_find(*ports, "port", node_text(port)), "targetPort"), node_text(target))) {
        Node entry = node_with(arena, node_key(port), "port", port);
        *ports = node_append(arena, ports->source ? *ports : port, node_with(arena, entry, "targetPort", target));
    }
    Node service = node_with(arena, node_key(deployment), "name", suffixed(expansion, deployment, "service"));
    service = node_with(
        arena, service, "namespace",
        text_node(deployment, *expansion->package->csv->namespace ? expansion->package->csv->namespace : "operators"));
    Node path = node_get(definition->node, "webhookPath");
    service = node_with(arena, service, "port", port);
    return node_is_set(path) ? node_with(arena, service, "path", path) : service;
}

static void add_admission_webhook(const Expansion *expansion, const OlmDefinition *definition, Node service, Kind kind)
{
    static const char *const copied[] = {
        "rules",          "failurePolicy",           "matchPolicy",       "objectSelector", "sideEffects",
        "timeoutSeconds", "admissionReviewVersions", "reinvocationPolicy"};
    Arena *arena = expansion->arena;
    Node webhook = node_with(arena, node_key(definition->name_at), "name", definition->name_at);
    for (size_t i = 0; i < COUNT_OF(copied); i++)
        if (node_is_set(node_get(definition->node, copied[i])))
            webhook = node_with(arena, webhook, copied[i], node_get(definition->node, copied[i]));
    webhook = node_with(arena, webhook, "clientConfig.service", service);
    add_object(expansion, kind,
               node_with(arena, named(expansion, definition->name_at), "webhooks",
                         node_append(arena, node_make_list(webhook), webhook)));
}

/* With no Service to call, the conversion is left out rather than blamed a second time. */
static void rewrite_conversions(const Expansion *expansion, const OlmDefinition *definition, const Node *service)
{
    Arena *arena = expansion->arena;
    Node conversion = node_key(definition->name_at);
    if (service) {
        conversion = node_with(arena, conversion, "strategy", text_node(conversion, "Webhook"));
        conversion = node_with(arena, conversion, "webhook.clientConfig.service", *service);
        conversion = node_with(arena, conversion, "webhook.conversionReviewVersions",
                               node_get(definition->node, "admissionReviewVersions"));
    }
    for_each_item (crd, node_get(definition->node, "conversionCRDs"))
        typed_set(arena, expansion->wiring->handover->olm_converted, KEY(node_text(crd)),
                  arena_copy(arena, &conversion, sizeof conversion));
}

static Node near_deployment(Node deployments, const char *wanted)
{
    for_each_item (entry, deployments)
        if (deployments.count == 1 || is_typo(wanted, text_at(entry, "name")) ||
            differs_by_affix(wanted, text_at(entry, "name")))
            return node_get(entry, "name");
    return (Node){0};
}

static void add_definition(Expansion *expansion, Node node, bool is_api_service)
{
    Arena *arena = expansion->arena;
    const char *wanted = text_at(node, "deploymentName");
    const Node *deployment = map_get(&expansion->deployments, KEY(wanted));
    bool is_v1 = expansion->package->is_v1;
    OlmDefinition definition = {.node = node,
                                .name_at = node_get(node, is_api_service ? "name" : "generateName"),
                                .index = expansion->package->definitions.count,
                                .type = is_api_service ? "APIService" : text_at(node, "type"),
                                .missing_field = is_v1 ? missing_v1_definition_field(node)
                                                       : missing_definition_field(node, is_api_service)};
    definition.is_repeated =
        !is_api_service &&
        !map_add(arena, &expansion->definition_names, KEY(is_v1 ? definition.type : "", node_text(definition.name_at)));
    if (deployment)
        definition.deployment = *deployment;
    else
        definition.near_deployment =
            near_deployment(node_at(expansion->package->root, "spec.install.spec.deployments"), wanted);
    vec_push(arena, expansion->package->definitions, definition);
    /* What OLM would make of an incomplete definition would only repeat its fault. */
    bool is_served = deployment && !definition.missing_field &&
                     !(is_v1 && name_fault(arena, node_text(definition.name_at), NAME_SUBDOMAIN) &&
                       !is_variable(node_text(definition.name_at)));
    Node service = deployment ? add_service_port(expansion, &definition) : node;
    if (equal(definition.type, "ConversionWebhook"))
        rewrite_conversions(expansion, &definition, is_served ? &service : NULL);
    if (is_served && is_api_service) {
        Node name =
            text_node(definition.name_at, format(arena, "%s.%s", text_at(node, "version"), text_at(node, "group")));
        add_object(expansion, KIND_API_SERVICE, node_with(arena, named(expansion, name), "spec.service", service));
    } else if (is_served && ends_with(definition.type, "AdmissionWebhook")) {
        add_admission_webhook(expansion, &definition, service,
                              starts_with(definition.type, "Mutating") ? KIND_MUTATING_WEBHOOKS
                                                                       : KIND_VALIDATING_WEBHOOKS);
    }
}

static void expand_package(Wiring *wiring, const Object *csv)
{
    /* A dump holds the real objects, and a CSV without deployments is a base that operator-sdk fills in. */
    bool is_base = !node_if_kind(node_at(csv->root, "spec.install.spec.deployments"), NODE_LIST).count &&
                   !wiring->bundle->settings.is_olm_layout;
    if (csv->is_live || is_base)
        return;
    Node root = read_csv_fields(wiring, csv), install = node_at(root, "spec.install.spec");
    Node deployments = node_if_kind(node_get(install, "deployments"), NODE_LIST);
    Node samples = object_annotation(csv, "alm-examples");
    Expansion expansion = {.wiring = wiring, .arena = wiring->arena, .package = NEW(wiring->arena, OlmPackage)};
    expansion.package->csv = csv;
    expansion.package->root = root;
    expansion.package->is_v1 = wiring->bundle->settings.is_for_olm_v1;
    expansion.package->samples = stream_parse_embedded(wiring->arena, samples, str_of(node_text(samples)));
    vec_push(wiring->arena, wiring->packages, expansion.package);
    for (size_t i = 0; i < deployments.count; i++) {
        Node name = node_get(deployments.children[i], "name");
        if (map_get(&expansion.deployments, KEY(node_text(name))))
            vec_push(wiring->arena, expansion.package->repeated_deployments, name);
        map_set(wiring->arena, &expansion.deployments, KEY(node_text(name)), &deployments.children[i]);
    }
    if (expansion.package->is_v1)
        find_olm_dependencies(wiring, expansion.package);
    add_permissions(&expansion, node_get(install, "permissions"), false);
    add_permissions(&expansion, node_get(install, "clusterPermissions"), true);
    for_each_item (node, node_at(root, "spec.webhookdefinitions"))
        add_definition(&expansion, node, false);
    for_each_item (node, node_at(root, "spec.apiservicedefinitions.owned"))
        if (!expansion.package->is_v1)
            add_definition(&expansion, node, true);
    for_each_item (entry, deployments)
        add_deployment(&expansion, entry);
}

void expand_olm(Wiring *wiring)
{
    Objects csvs = wiring->bundle->of_kind[KIND_CSV];
    /* With two in a bundle, it is not known which one the other objects belong to. */
    if (csvs.count > 1 && wiring->bundle->settings.is_olm_layout)
        return;
    for_each_ptr (const Object, csv, csvs)
        expand_package(wiring, csv);
}
