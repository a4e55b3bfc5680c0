/* From the paths that the user gives, and the bundles that they configured, to units of work. */
#pragma once

#include "discovery/unit.h"

typedef struct {
    const char *name; /* "" to call it by its path */
    Strings paths;
    const char *namespace;
    HelmOptions helm;
} ConfiguredBundle;

typedef Vec(ConfiguredBundle) ConfiguredBundles;

typedef struct {
    const char *name;
    Strings paths;
} ConfiguredCluster;

typedef Vec(ConfiguredCluster) ConfiguredClusters;

typedef struct {
    const Workspace *workspace;
    Strings paths;
    Strings excluded; /* absolute patterns */
    bool each;
    bool discover; /* beside the configured bundles */
    ConfiguredBundles configured;
    const HelmOptions *helm;
    Strings chart_folders; /* of pulled charts, which are not searched */
    ConfiguredClusters clusters;
} PlanOptions;

/* Units that may be siblings: all of a run, or with --each those of one path. */
typedef struct {
    const char *path;
    Units units;
    Strings named_pages; /* Markdown files on the command line */
    Strings helmfiles;   /* the files whose names suggest one */
    Ledger ledger;       /* what the search left out */
} Group;

typedef struct {
    Vec(Group) groups;
    Strings errors, notices;
} Plan;

Plan plan_make(Arena *arena, const PlanOptions *options);
/* The unit for what a group's settled ledger has checked for versions only, or NULL if there is nothing. */
const Unit *group_examples(Arena *arena, const Group *group, Ledger ledger);
