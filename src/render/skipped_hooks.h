/* Helm leaves out an object whose hook it does not know, and says so only in its log, with no place. */
#pragma once

#include "base/process.h"
#include "render/rendering.h"

typedef struct {
    Node at;
    const char *hook;
    const char *kind_name, *name; /* as the template writes them, actions included; "" if they were not found */
} SkippedHook;

typedef Vec(SkippedHook) SkippedHooks;

/* Copies that fact from the log to the output, where the cache keeps it. */
ProcessResult mark_skipped_hooks(Arena *arena, ProcessResult result);
/* If Helm skipped any: the lines of the templates that name a hook which it does not know. */
SkippedHooks find_skipped_hooks(Rendering *rendering);
