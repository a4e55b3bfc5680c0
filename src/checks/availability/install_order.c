#include "checks/checks.h"

void check_applied_before_webhook(Lint *lint, const Wiring *wiring)
{
    for_each (const EarlyObject, early, wiring->order.early_objects) {
        const Object *service = early->caller->route.service.target;
        bool is_later = waits_between(early->installer, early->object, early->server);
        /* Within one wave, Argo CD gets there when it tries the sync again. */
        Level if_racing = wiring->bundle->settings.tool == TOOL_ARGO_CD ? LEVEL_NOTE : LEVEL_WARNING;
        Draft *draft = lint_report_cause(lint, cause_in(early->server, installer_name(early->installer)),
                                         early->is_certain ? LEVEL_ERROR : if_racing,
                                         install_timing(early->installer, early->object).at,
                                         "%s creates objects before their webhook, served by %s, is ready",
                                         installer_name(early->installer), title_of(lint, early->server));
        draft_here(draft, "%s is created too early", title_of(lint, early->object));
        draft_label(draft, object_name_node(early->object), "this object");
        draft_label(draft, early->caller->route.service.from, "%s is called for it", early->caller->title);
        draft_label(draft, object_name_node(early->server), "%s",
                    is_later ? "this is installed later" : "nothing waits for this to be ready");
        draft_advice(
            draft, "%s",
            early->installer == INSTALLER_ARGO_CD
                ? "give the object a later sync wave than the server"
                : "make the object a post-install hook and install with --wait, or move it to a second release");
        blame_caller(lint, draft, early->caller,
                     format(lint->arena,
                            is_later ? "service \"%s\" not found" : "no endpoints available for service \"%s\"",
                            service->name));
    }
}

static Level need_level(const Lint *lint, const LateNeed *need)
{
    /* A switch that adds custom resources is often meant for a second run, when their CRDs are there. */
    if (need->absence == ABSENT_UNTIL_READY || (need->absence == ABSENT_FROM_CRDS_FOLDER && lint->values_guessed))
        return LEVEL_NOTE;
    /* A rendered chart that a search found may be applied with kubectl, which ignores hooks. */
    bool may_be_applied = need->absence != ABSENT_UNTIL_LATER && need->installer != INSTALLER_ARGO_CD &&
                          lint->wiring->bundle->settings.is_loose;
    /* With values that we chose, the user may be meant to bring what the install leaves out. */
    bool may_be_brought = need->absence == ABSENT_ON_INSTALL && lint->values_guessed;
    return need->may_work || need->is_on_upgrade || need->absence == ABSENT_AFTER_INSTALL || may_be_applied ||
                   may_be_brought
               ? LEVEL_WARNING
               : LEVEL_ERROR;
}

static const char *failing_step(const LateNeed *need)
{
    return need->is_on_upgrade ? "an upgrade" : "the first install";
}

static void report_crd_in_templates(Lint *lint, const LateNeed *need)
{
    Draft *draft =
        lint_report_cause(lint, cause_in(need->needed, "templates"), need_level(lint, need), need->from,
                          "Helm cannot install %s together with its custom resources", title_of(lint, need->needed));
    draft_here(draft, "%s needs it", title_of(lint, need->object));
    draft_label(draft, object_name_node(need->needed), "this is in templates/");
    draft_symptom(draft, "the first install fails: no matches for kind \"%s\" in version \"%s\"",
                  need->object->kind_name, api_version_join(lint->arena, need->object->group, need->object->version));
    draft_advice(draft, "move the CRD to crds/ or to a separate release, or make its objects post-install hooks");
}

/* One edit to the hook repairs all who need it. */
static void report_absent_hook(Lint *lint, const LateNeed *need)
{
    Timing timing = install_timing(need->installer, need->needed);
    bool is_deleted = need->absence != ABSENT_ON_INSTALL;
    Draft *draft = lint_report_cause(lint, cause_in(need->needed, "hook"), need_level(lint, need), need->from,
                                     is_deleted ? "%s deletes %s while it is still needed"
                                                : "%s does not create %s on the first install",
                                     installer_name(need->installer), title_of(lint, need->needed));
    draft_here(draft, "%s needs it", title_of(lint, need->object));
    draft_label(draft, timing.deleted_by, "it is deleted when the hooks have succeeded");
    draft_label(draft, timing.at, "it is created only for these hooks");
    if (need->absence == ABSENT_AFTER_INSTALL)
        draft_symptom(draft, "it may work at first, and fails when pods are replaced or certificates are renewed");
    Kind kind = need->needed->kind;
    if (kind == KIND_SECRET || kind == KIND_CONFIG_MAP || kind == KIND_SERVICE_ACCOUNT)
        draft_symptom(draft, "%s fails: %s \"%s\" not found", failing_step(need),
                      lower_case(lint->arena, need->needed->kind_name), need->needed->name);
    draft_symptom(draft, "%s fails, or waits until it times out", failing_step(need));
    if (is_deleted)
        draft_advice(draft,
                     "remove the delete policy from the annotation, or make it a normal object instead of a hook");
    draft_advice(draft, "add pre-install to its hooks, or make it a normal object instead of a hook");
    if (need->pod)
        lint_attach(lint, draft, need->pod);
}

static void report_late(Lint *lint, const LateNeed *need)
{
    Draft *draft =
        lint_report(lint, need_level(lint, need), need->from, "%s needs %s, which %s installs after it",
                    title_of(lint, need->object), title_of(lint, need->needed), installer_name(need->installer));
    draft_label(draft, install_timing(need->installer, need->object).at, "this sets when it is installed");
    draft_label(draft, object_name_node(need->needed), "this is installed later");
    if (need->absence == ABSENT_UNTIL_READY)
        draft_symptom(draft, "with --wait, the first install times out");
    draft_symptom(draft, "%s fails, or waits until it times out", failing_step(need));
    draft_advice(draft, "install the %s earlier: in an earlier phase, or with a lower hook weight or sync wave",
                 need->needed->kind_name);
    if (need->pod)
        lint_attach(lint, draft, need->pod);
}

void check_needed_before_installed(Lint *lint, const Wiring *wiring)
{
    for_each (const LateNeed, need, wiring->order.late_needs) {
        if (need->absence == ABSENT_FROM_CRDS_FOLDER)
            report_crd_in_templates(lint, need);
        else if (need->absence == ABSENT_UNTIL_LATER || need->absence == ABSENT_UNTIL_READY)
            report_late(lint, need);
        else
            report_absent_hook(lint, need);
    }
}
