/* From drafts, which point into a bundle, to findings, which outlive it. */
#pragma once

#include "lint/lint.h"

const char *lint_object_id(Arena *arena, const Object *object);
/* As the API server writes it: `spec.ports[0].name`. NULL if the node is in no object. */
const char *lint_field_path(Arena *owner, const Lint *lint, Node at);
/* Whether it is part of the previous release. */
bool lint_is_old_render(const Lint *lint, const Rendering *rendering);
/* In the file that the user edits. */
Place lint_place(Arena *owner, Lint *lint, Node at, const char *label);
/* Appends the findings. */
void lint_finish(Arena *owner, Lint *lint, const char *bundle_name, const char *scope, Findings *findings);
/* Equal for one cause in all releases of an OLM bundle, whichever rule reports it. */
uint64_t lint_lasting_cause(const Lint *lint, const Draft *draft);
