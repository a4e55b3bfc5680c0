/* The user's files as a commit has them, at the same paths: the disk, with the differences undone. So a render that is
 * in the cache from when that commit was checked out is found again. What git ignores stays as it is. */
#pragma once

#include "files/history.h"

typedef struct Revision Revision;

Revision *revision_open(Arena *arena, const Workspace *workspace, Differences differences);
const Workspace *revision_workspace(const Revision *revision);
/* Frees the content that was read from git. */
void revision_close(Revision *revision);
