#include "checks/checks.h"

#include "kube/names.h"
#include "render/skipped_hooks.h"

/* A name that an action writes may fit other objects of the chart too. */
static bool is_installed(const Object *twin, SkippedHook skipped)
{
    return twin && (is_in_crds_folder(twin) ||
                    (!is_variable(skipped.name) && !install_timing(INSTALLER_HELM_3, twin).is_skipped));
}

/* A chart for Helm 2 and Helm 3 has each CRD twice: as a hook, and in crds/. */
static bool has_installed_twin(const Bundle *bundle, SkippedHook skipped)
{
    enum { MOST_COMPARED = 256 };
    Objects candidates = bundle->of_kind[kind_named(skipped.kind_name)];
    for (size_t i = 0; i < MIN(candidates.count, MOST_COMPARED); i++) {
        const Object *object = candidates.items[i];
        if (equal(object->kind_name, skipped.kind_name) && name_could_be(skipped.name, object->name) &&
            (is_installed(object, skipped) || is_installed(object->earlier, skipped)))
            return true;
    }
    return candidates.count > MOST_COMPARED;
}

static void report(Lint *lint, SkippedHook skipped)
{
    bool is_for_crd = equal(skipped.hook, "crd-install");
    /* Without a kind, the line is in a helper or a loop over files. */
    if (has_installed_twin(lint->wiring->bundle, skipped) ||
        (is_for_crd && !*skipped.kind_name && lint->wiring->bundle->of_kind[KIND_CRD].count))
        return;
    /* Helm 2 had this hook for tests, which no install needs. */
    Level level = equal(skipped.hook, "test-failure") ? LEVEL_NOTE : LEVEL_WARNING;
    Draft *draft =
        lint_report(lint, level, skipped.at, "Helm does not install this %s, because \"%s\" is not a Helm hook",
                    *skipped.kind_name && !is_variable(skipped.kind_name) ? skipped.kind_name : "object", skipped.hook);
    draft_symptom(draft, "the object is missing, and Helm only logs: skipping unknown hook");
    if (is_for_crd)
        draft_advice(draft, "Helm 3 removed this hook; move the CRD to crds/, or remove the annotation");
    draft_advice(draft, "use a valid Helm hook, such as pre-install or post-upgrade");
}

void check_helm_hook_unknown(Lint *lint, const Wiring *wiring)
{
    SkippedHooks in_templates = lint->rendering ? find_skipped_hooks(lint->rendering) : (SkippedHooks){0};
    for_each (const SkippedHook, skipped, in_templates)
        report(lint, *skipped);
    /* Only Helm 2 prints such an object. */
    if (lint->rendering)
        return;
    for_each_ptr (const Object, object, wiring->bundle->written) {
        Timing timing = install_timing(INSTALLER_HELM_3, object);
        if (timing.is_skipped && *object->template_path && !wiring->bundle->settings.is_loose)
            report(lint, (SkippedHook){timing.at, unknown_helm_hook(lint->arena, node_text(timing.at)),
                                       object->kind_name, object->name});
    }
}
