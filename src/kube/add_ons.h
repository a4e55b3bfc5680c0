/* The releases of add-ons that the user names as targets. The add-ons are the projects of schemas/addon-apis.tsv. */
#pragma once

#include "base/str.h"

typedef struct {
    const char *project;
    const char *version; /* as it was written */
} AddOnTarget;

typedef Vec(AddOnTarget) AddOnTargets;

/* What is wrong with the name or the version, or NULL. */
const char *add_on_name_fault(Arena *arena, const char *project);
const char *add_on_version_fault(Arena *arena, const char *version);
/* The version of the first target for the project, or NULL. */
const char *add_on_target(AddOnTargets targets, const char *project);
/* Whether `version` is the minor release `since` or a later one. False if `since` is "". */
bool add_on_has_reached(const char *version, const char *since);
