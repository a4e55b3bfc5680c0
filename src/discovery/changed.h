/* Which units and files a commit touches. */
#pragma once

#include "discovery/unit.h"

typedef struct {
    const Workspace *workspace;
    Map paths;          /* absolute: files, links and submodules */
    Map folders;        /* that hold one of them, at any depth */
    Map lost_files;     /* the folders directly above what was deleted, and above that where they are gone too */
    Map lost_manifests; /* the folders that held a deleted manifest, at any depth */
    bool has_manifests; /* by their names */
} Changes;

Changes *changes_index(Arena *arena, const Workspace *workspace, Strings paths);
/* By its own path, or by where its links lead. A changed link or submodule changes all below it. */
bool changes_touch_path(const Changes *changes, const char *path);
bool changes_touch_unit(const Changes *changes, const Unit *unit);
