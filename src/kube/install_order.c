#include "kube/install_order.h"

#include <strings.h>

static const char HELM_HOOK[] = "helm.sh/hook", HELM_WEIGHT[] = "helm.sh/hook-weight";
static const char ARGO_HOOK[] = "argocd.argoproj.io/hook", ARGO_WAVE[] = "argocd.argoproj.io/sync-wave";
static const char HELM_POLICY[] = "helm.sh/hook-delete-policy", ARGO_POLICY[] = "argocd.argoproj.io/hook-delete-policy";

typedef struct {
    const char *name;
    Phase in_helm, in_argo;
} Event;

static const Event HELM_EVENTS[] = {
    {"pre-install", PHASE_BEFORE, PHASE_BEFORE},
    {"post-install", PHASE_AFTER, PHASE_AFTER},
    {"pre-upgrade", PHASE_BEFORE_UPGRADE, PHASE_BEFORE},
    {"post-upgrade", PHASE_AFTER_UPGRADE, PHASE_AFTER},
    {"pre-delete", PHASE_NEVER, PHASE_NEVER},
    {"post-delete", PHASE_NEVER, PHASE_NEVER},
    {"pre-rollback", PHASE_NEVER, PHASE_NEVER},
    {"post-rollback", PHASE_NEVER, PHASE_NEVER},
    {"test", PHASE_NEVER, PHASE_NEVER},
    {"test-success", PHASE_NEVER, PHASE_NEVER},
};

static const Event ARGO_EVENTS[] = {
    {"PreSync", PHASE_NEVER, PHASE_BEFORE}, {"Sync", PHASE_NEVER, PHASE_MAIN},  {"PostSync", PHASE_NEVER, PHASE_AFTER},
    {"SyncFail", PHASE_NEVER, PHASE_NEVER}, {"Skip", PHASE_NEVER, PHASE_NEVER},
};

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

bool may_be_installed_by(const Bundle *bundle, Installer installer)
{
    if (bundle->is_dump || bundle->settings.is_olm_layout)
        return false;
    if (bundle->settings.tool)
        return bundle->settings.tool == (installer == INSTALLER_ARGO_CD ? TOOL_ARGO_CD : TOOL_HELM);
    bool is_chart = false, has_helm_hooks = false, has_argo_marks = false;
    for_each_ptr (const Object, object, bundle->written) {
        is_chart |= contains(object->template_path, "/templates/");
        has_helm_hooks |= node_is_set(object_annotation(object, HELM_HOOK));
        has_argo_marks |=
            node_is_set(node_or(object_annotation(object, ARGO_WAVE), object_annotation(object, ARGO_HOOK)));
    }
    /* Outside a chart, Helm's hooks beside Argo CD's annotations are there for Argo CD. */
    return installer == INSTALLER_ARGO_CD ? has_argo_marks : is_chart || (has_helm_hooks && !has_argo_marks);
}

const char *installer_name(Installer installer)
{
    static const char *const names[] = {"Helm", "Helm 4", "Argo CD"};
    return names[installer];
}

bool is_in_crds_folder(const Object *object)
{
    return contains(object->template_path, "crds/") && !contains(object->template_path, "/templates/");
}

const Object *installed_cause(const Object *object)
{
    while (object->made_by && !node_is_set(node_get(object->root, "kind")))
        object = object->made_by;
    return object;
}

/* Takes the next word of a list with commas. `rest` becomes NULL after the last. */
static Str next_word(const char **rest)
{
    Str word = {*rest, strcspn(*rest, ",")};
    *rest = word.data[word.length] ? word.data + word.length + 1 : NULL;
    return str_trim(word);
}

/* Helm ignores case, and Argo CD does not. */
static bool word_is(Installer installer, Str word, const char *name)
{
    return word.length == strlen(name) &&
           (installer == INSTALLER_ARGO_CD ? strncmp : strncasecmp)(word.data, name, word.length) == 0;
}

static bool lists_word(Installer installer, Node list, const char *name)
{
    for (const char *rest = node_text(list); rest;)
        if (word_is(installer, next_word(&rest), name))
            return true;
    return false;
}

static const Event *event_named(Installer installer, Str word, bool is_argo_hook)
{
    const Event *events = is_argo_hook ? ARGO_EVENTS : HELM_EVENTS;
    for (size_t i = 0; i < (is_argo_hook ? COUNT_OF(ARGO_EVENTS) : COUNT_OF(HELM_EVENTS)); i++)
        if (word_is(installer, word, events[i].name))
            return &events[i];
    return NULL;
}

const char *unknown_helm_hook(Arena *arena, const char *events)
{
    while (events) {
        Str word = next_word(&events);
        if (!event_named(INSTALLER_HELM_3, word, false))
            return str_copy(arena, word);
    }
    return NULL;
}

typedef struct {
    Phase phase;
    bool has_known, has_unknown;
} Events;

static Events read_events(Installer installer, Node hook, bool is_argo_hook, Phase earliest)
{
    Events read = {.phase = PHASE_NEVER};
    for (const char *rest = node_text(hook); rest;) {
        const Event *event = event_named(installer, next_word(&rest), is_argo_hook);
        Phase phase = !event ? PHASE_NEVER : installer == INSTALLER_ARGO_CD ? event->in_argo : event->in_helm;
        read = (Events){phase >= earliest ? MIN(read.phase, phase) : read.phase, read.has_known || event,
                        read.has_unknown || !event};
    }
    return read;
}

/* As Go's Atoi reads it. */
static long number_or(Node annotation, long fallback)
{
    const char *text = node_text(annotation);
    char *end;
    long number = strtol(text, &end, 10);
    return end == text || *end || is_space(*text) ? fallback : number;
}

static Timing helm_timing(const Object *object, Phase earliest)
{
    Node hook = object_annotation(object, HELM_HOOK), policy = object_annotation(object, HELM_POLICY);
    if (is_in_crds_folder(object) || !node_is_set(hook)) {
        Phase phase = is_in_crds_folder(object) ? PHASE_CRDS : PHASE_MAIN;
        return (Timing){.phase = phase >= earliest ? phase : PHASE_NEVER, .at = node_get(object->root, "kind")};
    }
    Events events = read_events(INSTALLER_HELM_3, hook, false, earliest);
    bool is_deleted = object->kind != KIND_CRD && lists_word(INSTALLER_HELM_3, policy, "hook-succeeded");
    return (Timing){.phase = events.has_unknown ? PHASE_NEVER : events.phase,
                    .wave = number_or(object_annotation(object, HELM_WEIGHT), 0),
                    .is_hook = true,
                    .is_skipped = events.has_unknown,
                    .deleted_by = is_deleted ? policy : (Node){0},
                    .at = hook};
}

static Node argo_deletion(const Object *object)
{
    Node own = object_annotation(object, ARGO_POLICY), helm = object_annotation(object, HELM_POLICY);
    return lists_word(INSTALLER_ARGO_CD, own, "HookSucceeded")     ? own
           : lists_word(INSTALLER_ARGO_CD, helm, "hook-succeeded") ? helm
                                                                   : (Node){0};
}

static Timing argo_timing(const Object *object, Phase earliest)
{
    Node own = object_annotation(object, ARGO_HOOK), helm = object_annotation(object, HELM_HOOK);
    Node wave = object_annotation(object, ARGO_WAVE), weight = object_annotation(object, HELM_WEIGHT);
    Timing timing = {.phase = earliest <= PHASE_MAIN ? PHASE_MAIN : PHASE_NEVER,
                     .wave = number_or(wave, number_or(weight, 0)),
                     .at = node_or(node_or(wave, weight), node_get(object->root, "kind"))};
    if (!node_is_set(own) && (!node_is_set(helm) || node_is(helm, "crd-install")))
        return timing;
    Events own_events = read_events(INSTALLER_ARGO_CD, own, true, earliest);
    Events events = own_events.has_known ? own_events : read_events(INSTALLER_ARGO_CD, helm, false, earliest);
    return (Timing){.phase = events.phase,
                    .wave = timing.wave,
                    .is_hook = true,
                    .is_skipped = !events.has_known || node_is(own, "Skip"),
                    .deleted_by = argo_deletion(object),
                    .at = own_events.has_known ? own : node_or(helm, own)};
}

Timing timing_from(Installer installer, const Object *object, Phase earliest)
{
    const Object *cause = installed_cause(object);
    Timing timing = installer == INSTALLER_ARGO_CD ? argo_timing(cause, earliest) : helm_timing(cause, earliest);
    /* What a Job or a controller has made outlives its cause. */
    timing.deleted_by = cause == object ? timing.deleted_by : (Node){0};
    return timing;
}

Timing install_timing(Installer installer, const Object *object)
{
    return timing_from(installer, object, PHASE_CRDS);
}

static size_t kind_rank(Installer installer, const char *kind_name)
{
    size_t listed = COUNT_OF(KIND_ORDER) - (installer == INSTALLER_HELM_4 ? 0 : 2), rank = 0;
    while (rank < listed && !equal(KIND_ORDER[rank], kind_name))
        rank++;
    return rank;
}

bool sorts_before(Installer installer, const Object *first, const Object *second)
{
    Timing a = install_timing(installer, first), b = install_timing(installer, second);
    if (a.wave != b.wave)
        return a.wave < b.wave;
    int by_name = strcmp(first->name, second->name);
    if (installer != INSTALLER_ARGO_CD && a.is_hook && by_name)
        return by_name < 0;
    size_t first_rank = kind_rank(installer, first->kind_name), second_rank = kind_rank(installer, second->kind_name);
    if (first_rank != second_rank)
        return first_rank < second_rank;
    return (installer == INSTALLER_ARGO_CD ? by_name : strcmp(first->kind_name, second->kind_name)) < 0;
}

bool installs_before(Installer installer, const Object *first, const Object *second)
{
    Phase a = install_timing(installer, first).phase, b = install_timing(installer, second).phase;
    return a != b ? a < b : sorts_before(installer, first, second);
}

bool waits_between(Installer installer, const Object *first, const Object *second)
{
    Timing a = install_timing(installer, first), b = install_timing(installer, second);
    return a.phase < b.phase ||
           (a.phase == b.phase && a.wave < b.wave && (installer == INSTALLER_ARGO_CD || a.is_hook));
}
