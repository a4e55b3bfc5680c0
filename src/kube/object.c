#include "kube/object.h"

#include "kube/fields.h"

static const KindInfo KINDS[KIND_COUNT] = {
    [KIND_OTHER] = {"", "", "", true},
    [KIND_NAMESPACE] = {"", "Namespace", "namespaces", false},
    [KIND_SERVICE] = {"", "Service", "services", true},
    [KIND_ENDPOINTS] = {"", "Endpoints", "endpoints", true},
    [KIND_ENDPOINT_SLICE] = {"discovery.k8s.io", "EndpointSlice", "endpointslices", true},
    [KIND_SECRET] = {"", "Secret", "secrets", true},
    [KIND_CONFIG_MAP] = {"", "ConfigMap", "configmaps", true},
    [KIND_SERVICE_ACCOUNT] = {"", "ServiceAccount", "serviceaccounts", true},
    [KIND_WORKLOAD] = {"apps", "Deployment", "deployments", true},
    [KIND_ROLE] = {"rbac.authorization.k8s.io", "Role", "roles", true},
    [KIND_CLUSTER_ROLE] = {"rbac.authorization.k8s.io", "ClusterRole", "clusterroles", false},
    [KIND_ROLE_BINDING] = {"rbac.authorization.k8s.io", "RoleBinding", "rolebindings", true},
    [KIND_CLUSTER_ROLE_BINDING] = {"rbac.authorization.k8s.io", "ClusterRoleBinding", "clusterrolebindings", false},
    [KIND_NETWORK_POLICY] = {"networking.k8s.io", "NetworkPolicy", "networkpolicies", true},
    [KIND_MUTATING_WEBHOOKS] = {"admissionregistration.k8s.io", "MutatingWebhookConfiguration",
                                "mutatingwebhookconfigurations", false},
    [KIND_VALIDATING_WEBHOOKS] = {"admissionregistration.k8s.io", "ValidatingWebhookConfiguration",
                                  "validatingwebhookconfigurations", false},
    [KIND_CRD] = {"apiextensions.k8s.io", "CustomResourceDefinition", "customresourcedefinitions", false},
    [KIND_API_SERVICE] = {"apiregistration.k8s.io", "APIService", "apiservices", false},
    [KIND_EXTENSION_CONFIG] = {"runtime.cluster.x-k8s.io", "ExtensionConfig", "extensionconfigs", false},
    [KIND_CERTIFICATE] = {"cert-manager.io", "Certificate", "certificates", true},
    [KIND_ISSUER] = {"cert-manager.io", "Issuer", "issuers", true},
    [KIND_CLUSTER_ISSUER] = {"cert-manager.io", "ClusterIssuer", "clusterissuers", false},
    [KIND_CSV] = {"operators.coreos.com", "ClusterServiceVersion", "clusterserviceversions", true},
};

const KindInfo *kind_info(Kind kind)
{
    return &KINDS[kind];
}

Kind kind_named(const char *kind_name)
{
    for (Kind kind = KIND_OTHER + 1; kind < KIND_COUNT; kind++)
        if (equal(KINDS[kind].name, kind_name))
            return kind;
    return is_one_of(kind_name, "Pod StatefulSet DaemonSet ReplicaSet Job CronJob") ? KIND_WORKLOAD : KIND_OTHER;
}

Kind kind_of(const char *group, const char *kind_name)
{
    if (fields_of(group, kind_name, "server").count || fields_of(group, kind_name, "job").count)
        return KIND_WORKLOAD;
    Kind kind = kind_named(kind_name);
    if (equal(group, "certmanager.k8s.io"))
        group = "cert-manager.io";
    return kind != KIND_WORKLOAD && equal(KINDS[kind].group, group) ? kind : KIND_OTHER;
}

void api_version_split(Arena *arena, const char *api_version, const char **group, const char **version)
{
    bool has_group = strchr(api_version, '/') != NULL;
    *group = has_group ? text_before(arena, api_version, '/') : "";
    *version = has_group ? text_after(api_version, '/') : api_version;
}

const char *api_version_join(Arena *arena, const char *group, const char *version)
{
    return *group ? format(arena, "%s/%s", group, version) : version;
}

Object *object_read(Arena *arena, Node root, const char *api_version, const char *kind_name)
{
    Node metadata = node_get(root, "metadata");
    Object *object = NEW(arena, Object);
    *object = (Object){
        .root = root,
        .kind_name = kind_name,
        .name = text_at(metadata, "name"),
        .namespace = text_at(metadata, "namespace"),
        .is_live = *text_at(metadata, "uid") || *text_at(metadata, "resourceVersion"),
        .template_path = "",
    };
    api_version_split(arena, api_version, &object->group, &object->version);
    object->kind = kind_of(object->group, kind_name);
    if (!KINDS[object->kind].namespaced)
        object->namespace = "";
    return object;
}

Node object_name_node(const Object *object)
{
    return node_at(object->root, "metadata.name");
}

Node object_annotation(const Object *object, const char *key)
{
    return node_get(node_at(object->root, "metadata.annotations"), key);
}

bool differ_as_hooks(const Object *a, const Object *b)
{
    static const char *const keys[] = {"helm.sh/hook", "argocd.argoproj.io/hook"};
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (!equal(node_text(object_annotation(a, keys[i])), node_text(object_annotation(b, keys[i]))))
            return true;
    return false;
}

const char *object_title(Arena *arena, const Object *object)
{
    return format(arena, "%s \"%s\"", object->kind_name, object->name);
}

const char *object_pods_title(Arena *arena, const Object *object)
{
    return format(arena, "%s%s", equal(object->kind_name, "Pod") ? "" : "the pods of ", object_title(arena, object));
}

bool object_calls_server(const Object *object)
{
    if (object->kind == KIND_CRD)
        return node_is(node_at(object->root, "spec.conversion.strategy"), "Webhook");
    return KIND_BIT(object->kind) & (KIND_BIT(KIND_MUTATING_WEBHOOKS) | KIND_BIT(KIND_VALIDATING_WEBHOOKS) |
                                     KIND_BIT(KIND_API_SERVICE) | KIND_BIT(KIND_EXTENSION_CONFIG) | KIND_BIT(KIND_CSV));
}

void object_called_services(Arena *arena, const Object *object, Nodes *services)
{
    static const char *const paths[] = {
        "webhooks.*.clientConfig.service", "spec.conversion.webhook.clientConfig.service",
        "spec.conversion.webhookClientConfig.service", "spec.clientConfig.service", "spec.service"};
    for (size_t i = 0; i < COUNT_OF(paths) && !KINDS[object->kind].namespaced; i++)
        node_collect(arena, object->root, paths[i], services);
}
