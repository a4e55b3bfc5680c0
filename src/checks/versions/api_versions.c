#include "checks/checks.h"

#include "base/path.h"

static const char *written_as(const Lint *lint, const VersionUse *use)
{
    return format(lint->arena, "%s %s", api_version_join(lint->arena, use->group, use->version), use->kind_name);
}

/* It only selects objects, so at worst it selects none. */
static bool is_selector(const VersionUse *use)
{
    return use->use == USE_PATCH_TARGET || use->use == USE_POLICY_RULE;
}

static bool is_live(const VersionUse *use)
{
    return use->object && use->object->is_live;
}

/* A cluster shows its objects at whichever version is asked for, and a sample fails only when someone copies it. */
static Level use_level(const Wiring *wiring, const VersionUse *use, Level level)
{
    if (is_selector(use) && (level != LEVEL_ERROR || use->is_harmless || use->state == API_NOT_YET))
        return LEVEL_NOTE;
    if (is_live(use))
        return (use->use == USE_REFERENCE || use->use == USE_EMBEDDED) && level == LEVEL_ERROR ? LEVEL_WARNING
                                                                                               : LEVEL_NOTE;
    if (wiring->bundle->settings.predates_target && (use->state == API_REMOVED || use->state == API_DEPRECATED))
        return LEVEL_NOTE;
    /* A chart may leave a value unused. */
    if (is_selector(use) || !use->object || use->use == USE_EMBEDDED)
        return MIN(level, LEVEL_WARNING);
    bool is_example =
        use->use == USE_SAMPLE || (wiring->bundle->settings.examples_only && !wiring->bundle->settings.is_named);
    /* OLM reads a CSV from its file, whatever version it is written at. */
    return is_example || use->object->kind == KIND_CSV ? MIN(level, LEVEL_WARNING) : level;
}

static void describe_selector(const Lint *lint, Draft *draft, const VersionUse *use)
{
    if (use->use == USE_POLICY_RULE) {
        draft_symptom(draft, "the rule matches no object of this kind");
        return;
    }
    draft->patched_type = format(lint->arena, "%s/%s", use->version, use->kind_name);
    draft_advice(draft, "remove the version from the target, or update it together with the object");
    draft_symptom(draft, "the patch is not applied to an object that has another version");
}

static Draft *report_use(Lint *lint, const VersionUse *use, Level level, const char *what_of_it)
{
    static const char *const roles[] = {"%s",        "a reference in %s",           "a sample in %s", "%s requires it",
                                        "inside %s", "the target of a patch in %s", "a rule in %s"};
    const ApiVersion *version = api_version(use->type, use->version),
                     *best = api_best_version(use->type, lint->wiring->bundle->settings.release);
    Draft *draft =
        lint_report(lint, use_level(lint->wiring, use, level), use->at, "%s %s", written_as(lint, use), what_of_it);
    const char *owner = use->object ? title_of(lint, use->object) : "this kustomization";
    draft_here(draft, "%s", replace_all(lint->arena, roles[use->use], "%s", owner));
    if (is_selector(use))
        describe_selector(lint, draft, use);
    else
        draft->refusal = (Refusal){api_version_join(lint->arena, use->group, use->version), use->kind_name, ""};
    if (use->drop_in && !is_selector(use) && !is_live(use))
        draft_replace(draft, use->at, use->drop_in);
    if (version && version->at.source)
        draft_label(draft, node_or(node_get(version->at, "name"), version->at), "the CRD declares it here");
    else if (use->type->crd)
        draft_label(draft, node_at(use->type->crd->root, "spec.versions"), "the CRD has these versions");
    if (best)
        draft_advice(draft, "move to %s", api_version_join(lint->arena, use->type->group, best->name));
    else if (version && *version->replacement)
        draft_advice(draft, "move to %s %s", path_folder(lint->arena, version->replacement),
                     path_name(version->replacement));
    else if (version && use->state == API_REMOVED)
        draft_advice(draft, "it has no replacement; remove it");
    return draft;
}

static void add_no_matches(const Lint *lint, Draft *draft, const VersionUse *use)
{
    draft_symptom(draft, "no matches for kind \"%s\" in version \"%s\"", use->kind_name,
                  api_version_join(lint->arena, use->group, use->version));
}

void check_api_removed(Lint *lint, const Wiring *wiring)
{
    for_each (const VersionUse, use, wiring->version_uses) {
        if (use->state != API_REMOVED)
            continue;
        const ApiVersion *version = api_version(use->type, use->version);
        /* An old release of an add-on still serves it, for as long as that runs on the target. */
        bool is_gone =
            use->type->add_on_release || (version->removed && wiring->bundle->settings.release >= version->removed);
        const char *when =
            use->type->origin == API_ADD_ON
                ? format(lint->arena, "was removed in %s %s", use->type->project, version->add_on_removed)
                : format(lint->arena, "was removed in Kubernetes 1.%d", version->removed);
        add_no_matches(lint, report_use(lint, use, is_gone ? LEVEL_ERROR : LEVEL_WARNING, when), use);
    }
}

static const char *deprecation(Arena *arena, const ApiType *type, const ApiVersion *version)
{
    if (type->origin == API_CRD)
        return *version->warning ? format(arena, "is deprecated: \"%s\"", version->warning)
                                 : "is deprecated by its CRD";
    if (type->origin == API_ADD_ON)
        return format(arena, "is deprecated since %s %s", type->project, version->add_on_deprecated);
    const char *removal = version->removed ? format(arena, ", and is removed in 1.%d", version->removed) : "";
    return format(arena, "is deprecated since Kubernetes 1.%d%s", version->deprecated, removal);
}

/* A project documents what it still serves: a kind that has no other version, or each version in its own folder. */
static bool is_meant_to_stay(const Wiring *wiring, const VersionUse *use)
{
    const BundleSettings *settings = &wiring->bundle->settings;
    return settings->examples_only && use->type->origin == API_CRD &&
           (!api_best_version(use->type, settings->release) ||
            contains(use->at.source->path, format(wiring->arena, "/%s/", use->version)));
}

void check_api_deprecated(Lint *lint, const Wiring *wiring)
{
    for_each (const VersionUse, use, wiring->version_uses) {
        /* A cluster creates deprecated kinds of its own, such as Endpoints. */
        if (use->state != API_DEPRECATED || (is_live(use) && use->type->origin == API_BUILT_IN))
            continue;
        const ApiVersion *version = api_version(use->type, use->version);
        Draft *draft = report_use(lint, use, is_meant_to_stay(wiring, use) ? LEVEL_NOTE : LEVEL_WARNING,
                                  deprecation(lint->arena, use->type, version));
        if (is_selector(use))
            continue;
        draft->refusal.text =
            *version->warning ? version->warning : format(lint->arena, "%s is deprecated", written_as(lint, use));
        draft_symptom(draft, "Warning: %s", draft->refusal.text);
    }
}

void check_api_not_served(Lint *lint, const Wiring *wiring)
{
    int release = wiring->bundle->settings.release;
    for_each (const VersionUse, use, wiring->version_uses) {
        const char *reason;
        if (use->state == API_NOT_YET && use->type->origin == API_ADD_ON)
            reason = format(lint->arena, "is not served before %s %s", use->type->project,
                            api_version(use->type, use->version)->add_on_introduced);
        else if (use->state == API_NOT_YET)
            reason = format(lint->arena, "is not served before Kubernetes 1.%d",
                            api_version(use->type, use->version)->introduced);
        else if (use->state == API_UNSERVED || use->state == API_NO_SUCH_VERSION)
            reason =
                format(lint->arena, "is not served: %s has %s", *use->type->group ? use->type->group : "the core group",
                       api_served_versions(lint->arena, use->type, release));
        else
            continue;
        /* The CRD of another bundle may be of another release. */
        bool is_doubtful = use->type->origin == API_CRD && !use->type->crd;
        add_no_matches(lint, report_use(lint, use, is_doubtful ? LEVEL_WARNING : LEVEL_ERROR, reason), use);
    }
}
