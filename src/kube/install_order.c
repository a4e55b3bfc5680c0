#include "kube/install_order.h"

static const char HELM_HOOK[] = "helm.sh/hook", HELM_WEIGHT[] = "helm.sh/hook-weight";
static const char ARGO_HOOK[] = "argocd.argoproj.io/hook", ARGO_WAVE[] = "argocd.argoproj.io/sync-wave";

/* Helm 3's order. Helm 4 adds the last two; all other kinds follow. */
static const char *const KIND_ORDER[] = {
    "PriorityClass",
    "Namespace",
    "NetworkPolicy",
    "ResourceQuota",
    "LimitRange",
    "PodSecurityPolicy",
    "PodDisruptionBudget",
    "ServiceAccount",
    "Secret",
    "ConfigMap",
    "StorageClass",
    "PersistentVolume",
    "PersistentVolumeClaim",
    "CustomResourceDefinition",
    "ClusterRole",
    "ClusterRoleBinding",
    "Role",
    "RoleBinding",
    "Service",
    "DaemonSet",
    "Pod",
    "ReplicationController",
    "ReplicaSet",
    "Deployment",
    "HorizontalPodAutoscaler",
    "StatefulSet",
    "Job",
    "CronJob",
    "IngressClass",
    "Ingress",
    "APIService",
    "MutatingWebhookConfiguration",
    "ValidatingWebhookConfiguration",
};

Installer installer_of(const Bundle *bundle)
{
    Installer installer = INSTALLER_UNKNOWN;
    if (bundle->is_dump || bundle->settings.is_olm_layout)
        return installer;
    for_each_ptr (const Object, object, bundle->written) {
        bool is_helm_hook = node_is_set(object_annotation(object, HELM_HOOK));
        /* A chart that marks one hook for both tools is still installed by either. */
        if (node_is_set(object_annotation(object, ARGO_WAVE)) ||
            (node_is_set(object_annotation(object, ARGO_HOOK)) && !is_helm_hook))
            return INSTALLER_ARGO_CD;
        if (is_helm_hook || contains(object->template_path, "/templates/"))
            installer = INSTALLER_HELM_3;
    }
    return installer;
}

const char *installer_name(Installer installer)
{
    static const char *const names[] = {"the installer", "Helm", "Helm 4", "Argo CD"};
    return names[installer];
}

bool is_in_crds_folder(const Object *object)
{
    return contains(object->template_path, "crds/") && !contains(object->template_path, "/templates/");
}

static Phase hook_phase(const char *events, const char *before, const char *during, const char *after)
{
    if (strcasestr(events, before))
        return PHASE_BEFORE;
    for (const char *at = during ? strstr(events, during) : NULL; at; at = strstr(at + 1, during))
        if (at == events || !is_alnum(at[-1]))
            return PHASE_MAIN;
    return strcasestr(events, after) ? PHASE_AFTER : PHASE_NEVER;
}

Timing install_timing(Installer installer, const Object *object)
{
    while (object->made_by && !node_is_set(node_get(object->root, "kind")))
        object = object->made_by;
    bool is_argo = installer == INSTALLER_ARGO_CD;
    Node helm_hook = object_annotation(object, HELM_HOOK), argo_hook = object_annotation(object, ARGO_HOOK);
    Node weight = object_annotation(object, HELM_WEIGHT);
    Node wave = is_argo ? node_or(object_annotation(object, ARGO_WAVE), weight) : weight;
    Timing timing = {PHASE_MAIN, strtol(node_text(wave), NULL, 10), false,
                     node_or(wave, node_get(object->root, "kind"))};
    if (is_argo && node_is_set(argo_hook))
        return (Timing){hook_phase(node_text(argo_hook), "PreSync", "Sync", "PostSync"), timing.wave, true, argo_hook};
    if (node_is_set(helm_hook))
        return (Timing){hook_phase(node_text(helm_hook), "pre-install", NULL, "post-install"), timing.wave, true,
                        helm_hook};
    if (!is_argo)
        return (Timing){is_in_crds_folder(object) ? PHASE_CRDS : PHASE_MAIN, 0, false, node_get(object->root, "kind")};
    return timing;
}

static size_t kind_rank(Installer installer, const char *kind_name)
{
    size_t listed = COUNT_OF(KIND_ORDER) - (installer == INSTALLER_HELM_4 ? 0 : 2), rank = 0;
    while (rank < listed && !equal(KIND_ORDER[rank], kind_name))
        rank++;
    return rank;
}

bool installs_before(Installer installer, const Object *first, const Object *second)
{
    Timing a = install_timing(installer, first), b = install_timing(installer, second);
    if (a.phase != b.phase || a.wave != b.wave)
        return a.phase != b.phase ? a.phase < b.phase : a.wave < b.wave;
    int by_name = strcmp(first->name, second->name);
    if (installer != INSTALLER_ARGO_CD && a.is_hook && by_name)
        return by_name < 0;
    size_t first_rank = kind_rank(installer, first->kind_name), second_rank = kind_rank(installer, second->kind_name);
    if (first_rank != second_rank)
        return first_rank < second_rank;
    return (installer == INSTALLER_ARGO_CD ? by_name : strcmp(first->kind_name, second->kind_name)) < 0;
}

bool waits_between(Installer installer, const Object *first, const Object *second)
{
    Timing a = install_timing(installer, first), b = install_timing(installer, second);
    return a.phase < b.phase ||
           (a.phase == b.phase && a.wave < b.wave && (installer == INSTALLER_ARGO_CD || a.is_hook));
}
