/* How the objects of a bundle lie in its files. */
#include "checks/checks.h"

static void report_ignored(Lint *lint, const Manifest *manifest, const Object *object)
{
    bool is_needed = object->kind == KIND_CSV || object->kind == KIND_CRD || wiring_reaches(lint->wiring, object);
    Draft *draft = lint_report(lint, is_needed ? LEVEL_ERROR : LEVEL_WARNING, object_name_node(object),
                               "OLM v0 never installs %s, because it reads only the first document of a file",
                               title_of(lint, object));
    Node first = stream_first_root(&manifest->stream, manifest->source);
    if (node_is_set(node_get(first, "items"))) {
        draft_label(draft, node_get(first, "kind"), "OLM does not read the items of a list");
    } else if (object != manifest->objects.items[0]) {
        label_object(lint, draft, manifest->objects.items[0], "the first object in the file");
    } else {
        draft_label(draft, node_at_range(manifest->source, (Range){0, 1}), "the first document starts here");
        draft_advice(draft, "remove the `---` above the object, or everything before it");
    }
    draft_symptom(draft, "the object is missing from the bundle, and is never created");
    draft_advice(draft, "put each object in its own file");
}

void check_olm_object_ignored(Lint *lint, const Wiring *wiring)
{
    for_each_ptr (Manifest, manifest, wiring->bundle->manifests)
        for_each_ptr (Object, object, manifest->objects)
            if (wiring->bundle->settings.is_olm_layout && !is_under_olm_v1(wiring) && !manifest->is_template &&
                !manifest_starts_with(manifest, object))
                report_ignored(lint, manifest, object);
}

void check_olm_csv_count(Lint *lint, const Wiring *wiring)
{
    const Bundle *bundle = wiring->bundle;
    Objects csvs = bundle->of_kind[KIND_CSV];
    Node media_type = bundle->settings.olm_media_type;
    if (!csvs.count && node_is_set(media_type) && unseen_could_be(&bundle->unseen, KIND_CSV, "", "") == NO) {
        Draft *draft = lint_report(lint, LEVEL_ERROR, media_type, "this OLM bundle has no ClusterServiceVersion");
        if (is_under_olm_v1(wiring))
            draft_symptom(draft, "no ClusterServiceVersion found in \"manifests\"");
        draft_symptom(draft, "the bundle cannot be added to a catalog: no csv in bundle");
        draft_advice(draft, "add the CSV to manifests/, or generate the bundle again");
    }
    for (size_t i = 1; i < csvs.count && bundle->settings.is_olm_layout; i++) {
        Draft *draft =
            lint_report_cause(lint, cause_in(csvs.items[0], ""), LEVEL_ERROR, object_name_node(csvs.items[i]),
                              "this OLM bundle has more than one ClusterServiceVersion");
        label_object(lint, draft, csvs.items[0], "the first one");
        draft_symptom(draft, "the bundle fails validation: invalid bundle: contains multiple CSVs");
        draft_advice(draft, "keep only one: each release of the operator is a separate bundle");
    }
}
