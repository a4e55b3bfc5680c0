#include "chain/chain.h"

#include "chain/dump.h"
#include "lint/finish.h"

typedef Vec(Stop *) Stops;

typedef struct {
    Arena *owner;
    Lint *lint;
    Trail trail;
} Walk;

/* ---- Which stop a finding breaks ---- */

static bool reads_as(Node at, const Link *link)
{
    return link->state == LINK_PLACEHOLDER &&
           (node_is(link->from, node_text(at)) || node_is(link->namespace_from, node_text(at)));
}

static StepKind step_broken_by(const Caller *caller, const Subject *subject, const Draft *draft)
{
    Node at = draft->labels.items[0].at;
    if (draft->rule->step == STEP_CERTIFICATE && equal(at.key, "caBundle"))
        return STEP_CA;
    if (draft->rule->step != STEP_NAME)
        return draft->rule->step;
    if (subject->placeholder_step)
        return subject->placeholder_step;
    return reads_as(at, &caller->route.service)             ? STEP_SERVICE
           : reads_as(at, &caller->trust.injection->source) ? STEP_CA
                                                            : STEP_CERTIFICATE;
}

/* The nearest stops of a kind, at or below `from`. */
static void find_stops(Arena *arena, Stop *from, StepKind kind, Stops *found)
{
    if (from->step.kind == kind) {
        vec_push(arena, *found, from);
        return;
    }
    for_each_ptr (Stop, next, from->next)
        if (next->step.kind != STEP_CA || kind == STEP_CA)
            find_stops(arena, next, kind, found);
}

static bool has_label_in(const Walk *walk, const Draft *draft, const Object *object)
{
    for_each (const Label, label, draft->labels)
        if (object && bundle_object_at(walk->lint->wiring->bundle, label->at) == object)
            return true;
    return false;
}

static bool lies_in(Node at, Node scope)
{
    return at.source == scope.source && scope.range.start <= at.range.start && at.range.start < scope.range.end;
}

/* Twenty webhooks may share a finding. Its place for this one is the same field, in its own entry or object. */
static Place own_place(const Caller *caller, const Draft *draft)
{
    const Node scopes[] = {caller->node, caller->owner->root};
    const Label *labels = draft->labels.items;
    for (size_t scope = 0; scope < COUNT_OF(scopes); scope++)
        for (size_t i = 0; i < draft->labels.count; i++)
            if (equal(labels[i].at.key, labels[0].at.key) && lies_in(labels[i].at, scopes[scope]) &&
                (!i || draft->reports > 1))
                return draft->finding->places.items[i];
    return draft->finding->places.items[0];
}

static void break_stop(const Walk *walk, Stop *stop, const Draft *draft)
{
    for_each (const Defect, defect, stop->step.defects)
        if (defect->finding == draft->finding)
            return;
    vec_push(walk->owner, stop->step.defects, (Defect){draft->finding, own_place(walk->trail.caller, draft)});
}

/* Some steps are shown only when they are broken. */
static Stop *add_stop(Walk *walk, Stop *parent, StepKind kind)
{
    static const char *const titles[STEP_CA + 1] = {
        [STEP_MATCH] = "its rules",
        [STEP_ORDER] = "install order",
        [STEP_START] = "pod startup",
        [STEP_MOUNT] = "serving certificate",
        [STEP_CERTIFICATE] = "serving certificate",
    };
    return titles[kind] ? trail_add(&walk->trail, parent, kind, parent->at, titles[kind]) : parent;
}

static void place_draft(Walk *walk, const Subject *subject, const Draft *draft)
{
    StepKind kind = step_broken_by(walk->trail.caller, subject, draft);
    Stops stops = {0};
    find_stops(walk->trail.arena, subject->stop, kind, &stops);
    bool is_placed = false;
    for_each_ptr (Stop, stop, stops) {
        if (stops.count > 1 && has_label_in(walk, draft, stop->object)) {
            break_stop(walk, stop, draft);
            is_placed = true;
        }
    }
    if (!is_placed)
        break_stop(walk, stops.count ? stops.items[0] : add_stop(walk, subject->stop, kind), draft);
}

static void mark_defects(Walk *walk, Defects *notes)
{
    for_each (const Subject, subject, walk->trail.subjects) {
        Drafts drafts = lint_attached_to(walk->trail.arena, walk->lint, subject->subject);
        for_each_ptr (Draft, draft, drafts) {
            if (draft->finding && draft->level >= LEVEL_WARNING)
                place_draft(walk, subject, draft);
            else if (draft->finding)
                vec_push(walk->owner, *notes, (Defect){draft->finding, own_place(walk->trail.caller, draft)});
        }
    }
}

/* ---- From the trail to a chain that owns its text ---- */

static Place faulty_place(const Step *step)
{
    return step->defects.count ? step->defects.items[0].place : step->observations.items[0].place;
}

static void copy_steps(const Walk *walk, const Stop *stop, size_t parent, size_t depth, Chain *chain)
{
    Step step = stop->step;
    bool is_broken = step.defects.count || stop->faults.count;
    for_each (const StatusFault, fault, stop->faults)
        vec_push(walk->owner, step.observations, observation_of(walk->owner, walk->lint, fault));
    step.parent = parent;
    step.depth = depth;
    step.is_for_ca = step.kind == STEP_CA || (depth && chain->steps.items[parent].is_for_ca);
    step.title = copy_text(walk->owner, step.title);
    step.identity = copy_text(walk->owner, step.identity);
    step.remark = is_broken && step.state == STEP_UNSEEN ? "" : copy_text(walk->owner, step.remark);
    step.state = is_broken ? STEP_BROKEN : step.state;
    step.place = is_broken ? faulty_place(&step) : lint_place(walk->owner, walk->lint, stop->at, "");
    size_t index = chain->steps.count;
    vec_push(walk->owner, chain->steps, step);
    for_each_ptr (Stop, next, stop->next)
        copy_steps(walk, next, index, depth + 1, chain);
}

static const char *ca_source_of(const Trust *trust)
{
    if (trust->anchor == ANCHOR_INJECTED)
        return trust->injection->kind == INJECT_SERVICE_CA ? "openshift" : "cert-manager";
    return trust->anchor == ANCHOR_OLM       ? "olm"
           : trust->anchor == ANCHOR_PATCHED ? "patched"
           : trust->anchor == ANCHOR_INLINE  ? "inline"
                                             : "";
}

static Chain finish_chain(Walk *walk, const char *bundle_name)
{
    Arena *owner = walk->owner;
    const Caller *caller = walk->trail.caller;
    const BundleSettings *settings = &walk->lint->wiring->bundle->settings;
    const Link *service = &caller->route.service;
    bool is_named = service->state != LINK_UNREACHED;
    Chain chain = {
        .kind = caller->kind,
        .name = copy_text(owner, caller->name),
        .bundle = bundle_name,
        .owner_kind = copy_text(owner, caller->owner->kind_name),
        .owner_name = copy_text(owner, caller->owner->name),
        .group = copy_text(owner, text_at(caller->owner->root, "spec.group")),
        .converted_kind = copy_text(owner, text_at(caller->owner->root, "spec.names.kind")),
        .service = is_named ? copy_text(owner, service->name) : "",
        .namespace = is_named ? copy_text(owner, service->namespace) : "",
        .path = copy_text(owner, text_at(caller->service, "path")),
        .port = (int)node_integer(node_get(caller->service, "port"), 443),
        .secret = walk->trail.served_secret ? copy_text(owner, walk->trail.served_secret->name) : "",
        .ca_source = ca_source_of(&caller->trust),
        .has_ready_pod = caller->route.destination && caller->route.destination->health.has_ready_pod,
    };
    /* A chart's namespace is ours unless the user gave one, and so is the one that OLM installs into. */
    bool namespace_is_ours = walk->lint->rendering || caller->trust.anchor == ANCHOR_OLM;
    chain.namespace_is_guessed =
        namespace_is_ours && settings->namespace_guessed && equal(chain.namespace, settings->namespace);
    chain.guessed_release = copy_text(owner, settings->guessed_release_name);
    chain.service_is_guessed =
        *settings->guessed_release_name && contains(chain.service, settings->guessed_release_name);
    mark_defects(walk, &chain.notes);
    copy_steps(walk, walk->trail.first, 0, 0, &chain);
    return chain;
}

void chains_walk(Arena *owner, Lint *lint, const char *bundle_name, Chains *chains)
{
    const Wiring *wiring = lint->wiring;
    Map issuances = {0};
    for_each_ptr (Issuance, issuance, wiring->issuances)
        map_set(lint->arena, &issuances, KEY(issuance->certificate->namespace, issuance->certificate->name), issuance);
    bundle_name = copy_text(owner, bundle_name);
    for_each_ptr (Caller, caller, wiring->callers) {
        Arena scratch = {0};
        Walk walk = {
            owner, lint, {.arena = &scratch, .bundle = wiring->bundle, .issuances = &issuances, .caller = caller}};
        trail_lay(&walk.trail);
        vec_push(owner, *chains, finish_chain(&walk, bundle_name));
        arena_free(&scratch);
    }
    for_each (const StaleCaller, stale, wiring->stale_callers) {
        Walk walk = {
            owner,
            lint,
            {.arena = lint->arena, .bundle = wiring->bundle, .issuances = &issuances, .caller = stale->caller}};
        trail_lay_stale(&walk.trail, &stale->service);
        vec_push(owner, *chains, finish_chain(&walk, bundle_name));
    }
}

/* What lies behind a broken step was not followed, so the step is not called whole either. */
static void drop_accepted(Step *step)
{
    size_t kept = 0;
    for_each (const Defect, defect, step->defects)
        if (!defect->finding->is_accepted)
            step->defects.items[kept++] = *defect;
    step->defects.count = kept;
    if (kept || step->observations.count) {
        step->place = faulty_place(step);
    } else if (step->state == STEP_BROKEN) {
        step->state = STEP_UNSEEN;
        step->remark = "a finding here is ignored or in the baseline";
    }
}

void chains_drop_accepted(Chains chains)
{
    for_each (Chain, chain, chains)
        for_each (Step, step, chain->steps)
            drop_accepted(step);
}

bool chain_has_defect(const Chain *chain)
{
    for_each (const Step, step, chain->steps)
        if (step->state == STEP_BROKEN)
            return true;
    return false;
}

bool chains_have_defect(const Chains *chains)
{
    for_each (const Chain, chain, *chains)
        if (chain_has_defect(chain))
            return true;
    return false;
}

const char *step_state_name(StepState state)
{
    static const char *const names[] = {"whole", "not visible offline", "broken"};
    return names[state];
}
