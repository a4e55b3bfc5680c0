/* From the paths that the user gives, and the bundles that they configured, to units of work. */
#pragma once

#include "discovery/search.h"
#include "discovery/unit.h"

typedef struct {
    const char *name; /* "" to call it by its path */
    Strings paths;
    const char *namespace;
    HelmOptions helm;
} ConfiguredBundle;

typedef Vec(ConfiguredBundle) ConfiguredBundles;

typedef struct {
    SearchOptions search;
    Strings paths;
    bool each;
    bool discover; /* beside the configured bundles */
    ConfiguredBundles configured;
    HelmOptions helm;
} PlanOptions;

typedef struct {
    Units units;
    Strings errors;
    Vec(Unreadable) unfollowed;
} Plan;

Plan plan_make(Arena *arena, const PlanOptions *options);
