/* Folders under TMPDIR that do not outlive the run, even if SIGINT, SIGTERM or SIGHUP ends it. */
#pragma once

#include "base/interruption.h"

#include <limits.h>

typedef struct {
    char path[PATH_MAX]; /* absolute, with links resolved */
    Cleanup cleanup;
} TemporaryFolder;

/* After NULL, errno says why. Make the folders inside it with folder_make, which stops at an interruption. */
TemporaryFolder *temporary_folder_make(void);
/* Removes it and all in it, without following links, and frees `folder`. */
void temporary_folder_remove(TemporaryFolder *folder);
