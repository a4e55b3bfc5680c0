#include "checks/checks.h"

#include "syntax/portable.h"

void check_yaml_not_portable(Lint *lint, const Wiring *wiring)
{
    for_each_ptr (Manifest, manifest, wiring->bundle->manifests) {
        Disagreements found = {0};
        if (manifest->stream.is_json || !manifest->objects.count || manifest->is_markdown)
            continue;
        for_each (const Document, document, manifest->stream.documents)
            if (!document->broken)
                portable_compare(lint->arena, document, &found);
        for_each (const Disagreement, disagreement, found) {
            const Object *object = manifest_object_at(manifest, disagreement->at.range.start);
            Draft *draft = lint_report(lint, LEVEL_WARNING, disagreement->at, "%s, in %s", disagreement->message,
                                       object ? title_of(lint, object) : manifest->source->path);
            draft_advice(draft, "write it so that both read the same value: quote strings, and use true, false and "
                                "plain decimal numbers");
        }
    }
}
