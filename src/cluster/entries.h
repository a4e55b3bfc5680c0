/* Where clusters start: what the configuration joins, the units and folders that hold a deployer's objects, and
 * helmfiles. */
#pragma once

#include "discovery/plan.h"

typedef struct {
    const char *name;
    const char *root; /* of its repository, as paths are shown */
    Units units;
    Strings helmfiles;
    Strings key_files;  /* a cluster that reads them all has this entry in it */
    const Map *sources; /* Flux's, from all files of the group */
    bool is_configured;
    bool is_late;        /* its unit is not checked in any other way */
    bool has_folder;     /* one that it deploys is there, so `root` is right */
    bool seems_deployed; /* another entry names its folder */
} EntryPoint;

typedef Vec(EntryPoint *) EntryPoints;

/* It looks only into the files that are not very large, and runs no renderer. */
EntryPoints entries_find(Arena *arena, const Workspace *workspace, const Group *group);
/* What that search misses shows once a unit is loaded. */
bool unit_holds_deployers(const Unit *unit, const Snapshot *snapshot, Parts parts);
EntryPoint *entry_of_unit(Arena *arena, const Workspace *workspace, const Group *group, const Unit *unit);
/* Of a chart or a kustomization: whoever reads that file installs the unit. */
const char *unit_main_file(Arena *arena, const Unit *unit);
