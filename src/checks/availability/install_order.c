#include "checks/checks.h"

void check_applied_before_webhook(Lint *lint, const Wiring *wiring)
{
    for_each (const EarlyObject, early, wiring->order.early_objects) {
        const Object *service = early->caller->route.service.target;
        Draft *draft = lint_report_cause(lint, cause_in(early->server, installer_name(early->installer)),
                                         early->is_certain ? LEVEL_ERROR : LEVEL_WARNING,
                                         install_timing(early->installer, early->object).at,
                                         "%s creates objects that must pass a webhook of %s before it is up",
                                         installer_name(early->installer), title_of(lint, early->server));
        draft_here(draft, "%s comes too early", title_of(lint, early->object));
        draft_label(draft, object_name_node(early->object), "this object");
        draft_label(draft, early->caller->route.service.from, "%s is called for it", early->caller->title);
        draft_label(draft, object_name_node(early->server), "%s",
                    early->is_certain ? "this is installed later" : "nothing waits for this to be ready");
        draft_advice(
            draft, "%s",
            early->installer == INSTALLER_ARGO_CD
                ? "give the object a later sync wave than the server"
                : "make the object a post-install hook and install with --wait, or move it to a second release");
        blame_caller(
            lint, draft, early->caller,
            format(lint->arena,
                   early->is_certain ? "service \"%s\" not found" : "no endpoints available for service \"%s\"",
                   service->name));
    }
}

void check_needed_before_installed(Lint *lint, const Wiring *wiring)
{
    for_each (const LateNeed, need, wiring->order.late_needs) {
        Draft *draft =
            lint_report(lint, LEVEL_ERROR, need->from, "%s needs %s, which %s installs after it",
                        title_of(lint, need->object), title_of(lint, need->needed), installer_name(need->installer));
        draft_label(draft, install_timing(need->installer, need->object).at, "this sets when it is installed");
        draft_label(draft, object_name_node(need->needed), "this comes later");
        draft_symptom(draft, "the first install fails, or waits until it times out");
        draft_advice(draft, "install the %s earlier: in the same phase, with a lower weight or wave",
                     need->needed->kind_name);
    }
}
