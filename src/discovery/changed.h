/* Which units a commit touches. */
#pragma once

#include "discovery/unit.h"
#include "files/workspace.h"

/* Whether the unit holds a changed or deleted file. Examples stand alone, so those that did not change are dropped. */
bool unit_keep_changed(Arena *arena, const Workspace *workspace, Unit *unit, const Changes *changes);
