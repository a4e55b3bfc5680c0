/* The findings that an earlier commit has too. */
#pragma once

#include "files/workspace.h"
#include "lint/finding.h"

/* Marks them as accepted. A fault that moved to another file is the same one. A copy of one is new, and so is one that
 * has a new place or a higher level. */
void earlier_accept(const Workspace *workspace, Findings earlier, Findings findings);
