/* Lists every path that the process looks at, so that a later run can tell that none of them has changed. */
#pragma once

#include "base/buffer.h"

/* Before other threads start. Paths inside the folder are not listed. */
void watch_start(const char *ignored_folder);
/* Any thread may call these two. They do nothing unless the watch has started. */
void watch_note(const char *path);
/* The run depends on something that paths do not show. */
void watch_spoil(void);
/* Sorted, each once. None if the watch was spoiled. */
Strings watch_finish(Arena *arena);
/* Appends what stat says of the paths. False if one is a pipe or a device, or has changed since that time. */
bool paths_describe(Buffer *out, Strings paths, int64_t unchanged_since);
