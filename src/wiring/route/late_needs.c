/* Objects that are in the manifests, but not in the cluster at the time when another one needs them. */
#include "wiring/route/order.h"

/* Both keep hostile input linear. */
enum { MOST_NAMESAKES = 16, LONGEST_CHAIN = 8 };

typedef struct {
    const Object *object;
    Node from;
} Needed;

/* ---- One need, one installer ---- */

static bool is_run_once(const Object *object)
{
    return is_one_of(object->kind_name, "Job Pod");
}

/* Whether the installer stops until the object has what it needs. */
static bool is_awaited(Installer installer, const Object *object, Timing timing)
{
    if (installer == INSTALLER_ARGO_CD)
        return !is_one_of(object->kind_name, "CronJob ReplicationController");
    return timing.is_hook && is_run_once(object);
}

/* Helm runs hooks one by one. Argo CD applies a whole wave before it waits. */
static bool comes_in_time(Installer installer, const Object *needed, const Object *object)
{
    if (installer == INSTALLER_ARGO_CD)
        return install_timing(installer, needed).wave <= install_timing(installer, object).wave;
    return !sorts_before(installer, object, installed_cause(needed));
}

/* For an object that the installer waits for. Helm deletes hooks after each phase, and Argo CD after the last. */
static Absence absence_in_phase(Installer installer, const Object *object, Phase phase, const Object *needed)
{
    Timing first = install_timing(installer, needed);
    bool is_deleted = installer != INSTALLER_ARGO_CD && node_is_set(first.deleted_by);
    if (timing_from(installer, needed, phase).phase == phase && comes_in_time(installer, needed, object))
        return ABSENT_NOT;
    if (first.phase < phase && !is_deleted)
        return ABSENT_NOT;
    if (first.phase < phase && timing_from(installer, needed, phase).phase != phase)
        return ABSENT_AFTER_HOOKS;
    return first.phase > MAX(phase, PHASE_AFTER) ? ABSENT_ON_INSTALL : ABSENT_UNTIL_LATER;
}

/* For an object of the release, which can wait, and keeps its need. */
static Absence absence_for_good(Installer installer, const Object *object, const Object *needed)
{
    Timing timing = install_timing(installer, needed);
    if (timing.phase > PHASE_AFTER)
        return ABSENT_ON_INSTALL;
    if (!node_is_set(timing.deleted_by))
        return timing.phase == PHASE_AFTER && object_is_server(object) ? ABSENT_UNTIL_READY : ABSENT_NOT;
    if (installer != INSTALLER_ARGO_CD && timing.phase < PHASE_MAIN)
        return ABSENT_AFTER_HOOKS;
    return is_run_once(object) ? ABSENT_NOT : ABSENT_AFTER_INSTALL;
}

static Absence absence_of_crd(const Object *object, Phase phase, const Object *crd)
{
    if (phase != PHASE_MAIN)
        return phase == PHASE_CRDS ? ABSENT_NOT : absence_in_phase(INSTALLER_HELM_3, object, phase, crd);
    return is_in_crds_folder(crd) ? ABSENT_NOT : ABSENT_FROM_CRDS_FOLDER;
}

static Absence absence_of(const Wiring *wiring, Installer installer, const Object *object, Timing timing,
                          const Object *needed, bool is_own_crd)
{
    if (install_timing(installer, needed).is_skipped ||
        !installed_together(wiring, installer, object, installed_cause(needed)))
        return ABSENT_NOT;
    Absence absence = ABSENT_NOT;
    if (is_own_crd) /* Argo CD moves a CRD ahead of its objects */
        absence = installer == INSTALLER_ARGO_CD ? ABSENT_NOT : absence_of_crd(object, timing.phase, needed);
    else if (is_awaited(installer, object, timing))
        absence = absence_in_phase(installer, object, timing.phase, needed);
    if (!absence && !is_own_crd && !timing.is_hook)
        absence = absence_for_good(installer, object, needed);
    /* Manifests that were once rendered keep their annotations, and kubectl ignores them. */
    bool may_be_applied = installer != INSTALLER_ARGO_CD && !*object->template_path;
    return may_be_applied && absence != ABSENT_UNTIL_LATER ? ABSENT_NOT : absence;
}

/* Hooks of different phases may share a name, and any of them will do. The mildest absence is returned. */
static LateNeed judge_in_phase(const Wiring *wiring, Installer installer, const Object *object, Timing timing,
                               Needed needed)
{
    LateNeed late = {object, NULL, needed.from, installer, .is_on_upgrade = timing.phase > PHASE_AFTER};
    bool is_own_crd = needed.object->kind == KIND_CRD && object->kind != KIND_WORKLOAD;
    const Object *namesake = needed.object;
    for (int i = 0; namesake; i++, namesake = namesake->earlier) {
        Absence absence = absence_of(wiring, installer, object, timing, namesake, is_own_crd);
        if (!absence || i == MOST_NAMESAKES)
            return (LateNeed){0};
        if (!late.absence || absence == ABSENT_UNTIL_READY || absence == ABSENT_AFTER_INSTALL) {
            late.absence = absence;
            late.needed = installed_cause(namesake);
        }
    }
    return late;
}

static LateNeed judge(const Wiring *wiring, Installer installer, const Object *object, Needed needed)
{
    LateNeed late = {0};
    for (Timing timing = install_timing(installer, object); timing.phase != PHASE_NEVER && !late.absence;
         timing = timing_from(installer, object, timing.phase + 1))
        late = judge_in_phase(wiring, installer, object, timing, needed);
    return late;
}

/* ---- All installers ---- */

static bool may_be_created(Wiring *wiring, const Object *needed, const Workload *waiting)
{
    return (needed->kind == KIND_SECRET || needed->kind == KIND_CONFIG_MAP) && !needed->made_by &&
           rbac_holder(wiring->linker.rbac, (Right){ACTION_CREATE, needed->kind, needed->namespace, needed->name},
                       waiting);
}

static bool check_need(Wiring *wiring, Installers installers, const Object *object, const Workload *workload,
                       Needed needed)
{
    if (!needed.object || installed_cause(needed.object) == object)
        return false;
    LateNeed first = {0};
    bool may_work = false;
    for_each (const Installer, installer, installers) {
        LateNeed late = judge(wiring, *installer, object, needed);
        may_work |= !late.absence;
        first = first.absence && first.absence != ABSENT_UNTIL_READY ? first : late.absence ? late : first;
    }
    if (!first.absence)
        return false;
    first.pod = workload ? pod_of(wiring, workload) : NULL;
    first.may_work =
        may_work || (first.absence != ABSENT_UNTIL_LATER && may_be_created(wiring, needed.object, workload));
    vec_push(wiring->arena, wiring->order.late_needs, first);
    return true;
}

bool check_own_crd(Wiring *wiring, Installers installers, const Object *object, const Object *crd)
{
    return check_need(wiring, installers, object, NULL, (Needed){crd, node_get(object->root, "kind")});
}

/* ---- Who needs what ---- */

/* A Certificate needs its issuer, and a CA issuer its Secret. */
static Needed signer_of(const Bundle *bundle, const Object *object)
{
    Node reference = node_at(object->root, "spec.issuerRef"), secret = node_at(object->root, "spec.ca.secretName");
    Kind kind = kind_of(node_text_or(node_get(reference, "group"), object->group),
                        node_text_or(node_get(reference, "kind"), "Issuer"));
    if (object->kind == KIND_CERTIFICATE && (kind == KIND_ISSUER || kind == KIND_CLUSTER_ISSUER))
        return (Needed){bundle_find(bundle, kind, object->namespace, text_at(reference, "name")),
                        node_get(reference, "name")};
    if (object->kind == KIND_ISSUER)
        return (Needed){bundle_find(bundle, KIND_SECRET, object->namespace, node_text(secret)), secret};
    return (Needed){0};
}

/* Helm does not wait for a Certificate, so a hook that mounts its Secret waits for all that signs it. */
static void check_chain(Wiring *wiring, Installers installers, const Workload *workload, Needed needed)
{
    for (int depth = 0; needed.object && depth < LONGEST_CHAIN; depth++) {
        const Object *cause = installed_cause(needed.object);
        if (check_need(wiring, installers, workload->object, workload, needed) ||
            installers.items[0] == INSTALLER_ARGO_CD || !install_timing(INSTALLER_HELM_3, cause).is_hook ||
            !is_run_once(workload->object))
            return;
        needed = signer_of(wiring->bundle, cause);
    }
}

static void check_workload(Wiring *wiring, Installers installers, const Workload *workload)
{
    Node spec = node_get(workload->object->root, "spec");
    if (node_integer(node_get(spec, "replicas"), 1) == 0 || node_is_true(node_get(spec, "suspend")))
        return;
    const Pod *pod = pod_of(wiring, workload);
    check_chain(wiring, installers, workload, (Needed){pod->account.target, pod->account.from});
    for_each_ptr (Need, need, pod->needs)
        if (!need->optional)
            check_chain(wiring, installers, workload, (Needed){need->link.target, need->link.from});
}

/* `patch` fails without its Secret and its configurations. */
static void check_patch(Wiring *wiring, Installers installers, const Certgen *patch)
{
    const Workload *job = patch->workload;
    check_chain(wiring, installers, job, (Needed){patch->secret.target, patch->secret.from});
    for (const PatchTarget *target = patch->targets; target < patch->targets + PATCH_TARGET_COUNT; target++)
        if (check_need(wiring, installers, job->object, job, (Needed){target->link.target, target->link.from}))
            return;
}

static bool has_any_order(const Bundle *bundle, Installers installers)
{
    bool has_order = vec_last(installers) == INSTALLER_ARGO_CD;
    for_each_ptr (const Object, object, bundle->written)
        has_order |= install_timing(INSTALLER_HELM_3, object).is_hook;
    return has_order;
}

void find_late_needs(Wiring *wiring, Installers installers)
{
    static const Kind signed_kinds[] = {KIND_CERTIFICATE, KIND_ISSUER};
    if (!has_any_order(wiring->bundle, installers))
        return;
    /* Only targets that are found matter here. The others must not count as unknown, nor wait for a sibling. */
    Linker kept = wiring->linker;
    wiring->linker = (Linker){.bundle = kept.bundle, .rbac = kept.rbac};
    for_each_ptr (const Workload, workload, wiring->workloads)
        check_workload(wiring, installers, workload);
    for_each_ptr (Certgen, certgen, wiring->certgens)
        if (certgen->is_patch)
            check_patch(wiring, installers, certgen);
    wiring->linker = kept;
    for (size_t i = 0; i < COUNT_OF(signed_kinds); i++)
        for_each_ptr (const Object, object, wiring->bundle->of_kind[signed_kinds[i]])
            check_need(wiring, installers, object, NULL, signer_of(wiring->bundle, object));
}
