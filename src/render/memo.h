/* What the renderers answered during this run, failures too, kept in memory by the cache's key. */
#pragma once

#include "render/render.h"

/* The first caller for a key runs `run`, and the others wait for its result. The result belongs to `arena`. */
ProcessResult render_memo_run(RenderMemo *memo, Arena *arena, const char *key, ProcessResult (*run)(const void *),
                              const void *context);
