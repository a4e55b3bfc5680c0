#include "checks/checks.h"

#include "kube/names.h"

void check_duplicate_key(Lint *lint, const Wiring *wiring)
{
    for_each_fault (fault, manifest, wiring, FAULT_DUPLICATE_KEY) {
        const Object *object = manifest_object_at(manifest, fault->at.key_range.start);
        bool is_harmless = node_equal(fault->at, fault->earlier);
        const char *key = source_is_hidden(manifest->source, fault->at.key_range) ? "<hidden>" : fault->at.key;
        Draft *draft = lint_report(
            lint, is_harmless ? LEVEL_NOTE : LEVEL_WARNING, node_key(fault->at), "the key \"%s\" appears twice%s in %s",
            key, is_harmless ? ", with the same value," : "", object ? title_of(lint, object) : "a list of objects");
        draft_here(draft, "this one is used");
        draft_label(draft, node_key(fault->earlier), "this one is silently dropped");
        draft_advice(draft, "keep one of them");
    }
}

static bool is_same_text(const Object *a, const Object *b)
{
    Node first = a->root, second = b->root;
    return str_equal(str_trim(str_slice(first.source->text, first.range.start, first.range.end)),
                     str_trim(str_slice(second.source->text, second.range.start, second.range.end)));
}

/* Nothing says that two files which a search found are applied together. */
static bool may_be_alternatives(const Wiring *wiring, const Object *a, const Object *b)
{
    return wiring->bundle->settings.is_loose && a->root.source != b->root.source && !wiring_reaches(wiring, a);
}

void check_duplicate_object(Lint *lint, const Wiring *wiring)
{
    for_each_ptr (const Object, object, wiring->bundle->written) {
        const Object *earlier = object->earlier;
        if (!earlier || differ_as_hooks(object, earlier) || (object->is_live && earlier->is_live) ||
            is_variable(object->name) || is_variable(object->namespace))
            continue;
        bool is_repeat = is_same_text(object, earlier) || node_equal(object->root, earlier->root);
        /* Files often repeat their Namespace so that each can be applied alone. */
        bool is_harmless =
            (is_repeat && object->kind == KIND_NAMESPACE) || may_be_alternatives(wiring, object, earlier);
        bool is_refused = object->kind == KIND_CRD && is_under_olm_v1(wiring);
        Level level = is_refused ? LEVEL_ERROR : is_harmless ? LEVEL_NOTE : LEVEL_WARNING;
        const char *where = *object->namespace ? format(lint->arena, " in namespace \"%s\"", object->namespace) : "";
        Draft *draft = lint_report_cause(lint, cause_in(object, ""), level, object_name_node(object),
                                         "%s is defined twice%s", title_of(lint, object), where);
        draft_here(draft, "%s", is_repeat ? "this repeats it" : "this replaces it");
        draft_label(draft, object_name_node(earlier), "first defined here");
        if (is_refused)
            draft_symptom(draft, "bundle contains duplicate custom resource definition '%s'", object->name);
        draft_advice(draft, "remove one, or rename it if you need both");
    }
}

void check_object_claimed_twice(Lint *lint, const Wiring *wiring)
{
    const ClusterView *cluster = wiring->linker.around.cluster;
    for (size_t i = 0; cluster && i < cluster->rivals.count; i++) {
        const Rival *rival = &cluster->rivals.items[i];
        Draft *draft = lint_report_cause(
            lint, cause_in(rival->own, ""), rival->differs_in_schema ? LEVEL_NOTE : LEVEL_WARNING, rival->own_at,
            "%s is also installed by %s, %s", title_of(lint, rival->own), rival->other_install,
            rival->differs_in_schema ? "with a different schema" : "with different content");
        draft_here(draft, "defined here in this install");
        draft_label(draft, rival->other_at, "defined here in the other install");
        draft_advice(draft, "the cluster keeps only one of them: keep it in one install, and turn it off in the other");
    }
}
