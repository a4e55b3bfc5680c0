/* What kube-webhook-certgen is told, against what is there. */
#include "checks/trust/certgen.h"

static void report_missing_target(Lint *lint, const Certgen *patch)
{
    const Link *link = patch->fault_link;
    bool is_mutating = link->kind == KIND_MUTATING_WEBHOOKS;
    const Object *other = patch->targets[is_mutating ? PATCH_VALIDATING : PATCH_MUTATING].link.target;
    bool needs_switch = other && link->kind != KIND_API_SERVICE;
    Level level = lint->values_guessed && !link->near ? LEVEL_WARNING : LEVEL_ERROR;
    Draft *draft = lint_report_cause(lint, cause_of_link(link), level, link->from,
                                     "%s fails, because there is no %s \"%s\" to patch",
                                     title_of(lint, patch->workload->object), kind_info(link->kind)->name, link->name);
    if (link->near) {
        draft_label(draft, object_name_node(link->near), "did you mean this one?");
        draft_advice(draft, "use the name \"%s\", in a separate Job if the two configurations have different names",
                     link->near->name);
    }
    if (needs_switch) {
        draft_label(draft, object_name_node(other), "only this kind has that name");
        draft_advice(draft, "add --patch-%s=false", is_mutating ? "mutating" : "validating");
    }
    if (link->kind == KIND_API_SERVICE)
        draft_symptom(draft, "failed getting APIService \"%s\"", link->name);
    draft_symptom(draft, "failed getting %s webhook", is_mutating ? "mutating" : "validating");
    draft_advice(draft, "add the %s, or skip the Job when it is not installed", kind_info(link->kind)->name);
}

static void report_fault(Lint *lint, const Certgen *certgen)
{
    const char *job = title_of(lint, certgen->workload->object);
    const Link *link = certgen->fault_link;
    Node at = certgen->fault_at;
    Draft *draft;
    if (certgen->fault == CERTGEN_PATCHES_NOTHING) {
        draft = lint_report(lint, LEVEL_ERROR, at, "%s fails, because it is configured to patch nothing", job);
        draft_label(draft, certgen->targets[PATCH_VALIDATING].switched_off, "this is also turned off");
        draft_symptom(draft, "You must patch at least one kind of webhook, otherwise this command is a no-op");
        draft_advice(draft, "enable one kind of webhook, or remove the Job");
    } else if (certgen->fault == CERTGEN_INVALID_POLICY) {
        draft = lint_report(lint, LEVEL_ERROR, at, "%s fails, because its failure policy is not valid", job);
        draft_symptom(draft, "the Job stops before it writes the CA");
        draft_advice(draft, "write Ignore or Fail");
    } else if (certgen->fault == CERTGEN_LACKS_CA_KEY) {
        draft = lint_report(lint, LEVEL_ERROR, at, "%s fails, because %s has no key \"%s\"", job,
                            title_of(lint, link->target), certgen->ca_key);
        label_object(lint, draft, link->target, "it reads the CA from here");
        draft_symptom(draft, "got secret, but it did not contain a '%s' key", certgen->ca_key);
        draft_advice(draft, "let the Job create its own Secret, or remove the Job");
    } else { /* a role from elsewhere may add the right */
        const KindInfo *kind = kind_info(link->kind);
        draft = lint_report_cause(lint, cause_of_link(link), LEVEL_WARNING, at, "no role allows %s to read %s \"%s\"",
                                  job, kind->name, link->name);
        draft_label(draft, certgen->workload->account_at, "it uses this ServiceAccount");
        draft_symptom(draft, "the Job fails: cannot get resource \"%s\"", kind->resource);
        draft_advice(draft, "add the verb get for %s to its role", kind->resource);
    }
}

void check_certificate_job_fails(Lint *lint, const Wiring *wiring)
{
    for_each_ptr (Certgen, certgen, wiring->certgens) {
        if (certgen->fault == CERTGEN_LACKS_TARGET && !certgen->is_blamed)
            report_missing_target(lint, certgen);
        else if (certgen->fault && !certgen->is_blamed)
            report_fault(lint, certgen);
    }
}

void report_missing_ca_secrets(Lint *lint, const Wiring *wiring)
{
    for_each_ptr (Certgen, certgen, wiring->certgens) {
        const Link *link = &certgen->secret;
        if (link->state != LINK_MISSING)
            continue;
        Draft *draft = report_missing(
            lint, missing_level(link, lint->values_guessed ? LEVEL_NOTE : LEVEL_WARNING, LEVEL_NOTE), link);
        draft_here(draft, "%s reads the CA from this", title_of(lint, certgen->workload->object));
        draft_symptom(draft, "the Job fails: no secret with '%s' in '%s'", link->name, link->namespace);
    }
}

Draft *report_unpatched(Lint *lint, const Caller *caller)
{
    const Unpatched *unpatched = caller->trust.unpatched;
    const Object *owner = caller->owner;
    bool may_work = unpatched->other_patcher || lint->wiring->bundle->settings.is_partial ||
                    (unpatched->reason == UNPATCHED_NO_COMMAND && lint->values_guessed);
    Draft *draft = lint_report_cause(lint, cause_in(owner, "job"),
                                     caller_level(caller, may_work ? LEVEL_WARNING : LEVEL_ERROR), unpatched->at,
                                     "the Job that writes the CA is not configured to patch %s", title_of(lint, owner));
    draft_label(draft, object_name_node(owner), "this does not get a CA");
    if (unpatched->other_patcher)
        draft_label(draft, object_name_node(unpatched->other_patcher->object), "this may write it");
    const char *flag = owner->kind == KIND_API_SERVICE ? "apiservice-name" : "webhook-name";
    if (unpatched->reason == UNPATCHED_SWITCHED_OFF)
        draft_advice(draft, "remove this flag: it makes the Job skip the %s", owner->kind_name);
    else if (unpatched->reason == UNPATCHED_KIND)
        draft_advice(draft, "kube-webhook-certgen cannot patch a %s; inject its CA in another way", owner->kind_name);
    else if (unpatched->reason == UNPATCHED_OTHER_NAME)
        draft_advice(draft, "add --%s=%s to the Job", flag, owner->name);
    else
        draft_advice(draft, "add a Job that runs `patch --%s=%s` with this Secret", flag, owner->name);
    return draft;
}

Draft *report_other_ca(Lint *lint, const Caller *caller, const Object *served)
{
    const Link *trusted = &caller->trust.certgen->secret;
    Draft *draft = lint_report(lint, caller_level(caller, LEVEL_ERROR), trusted->from,
                               "the CA in %s did not sign the serving certificate in %s",
                               title_of(lint, trusted->target), title_of(lint, served));
    draft_here(draft, "%s gets its CA from this", title_of(lint, caller->owner));
    label_object(lint, draft, served, "this has a different CA");
    draft_advice(draft, "write --secret-name=%s", served->name);
    blame_caller(lint, draft, caller, "x509: certificate signed by unknown authority");
    return draft;
}

void explain_certgen_keys(Lint *lint, Draft *draft, const Object *secret)
{
    Strings keys = {0};
    for_each_entry (entry, node_get(secret->root, "data"))
        vec_push(lint->arena, keys, entry.key);
    if (!keys.count || !secret->made_by || secret->made_by->kind != KIND_WORKLOAD)
        return;
    label_object(lint, draft, secret, format(lint->arena, "its keys are %s", join(lint->arena, keys, ", ")));
    draft_advice(draft, "use those keys, or choose others with --cert-name and --key-name in %s",
                 title_of(lint, secret->made_by));
}
