/* Flux's `postBuild`: fills in `${NAME}` in what kustomize built. */
#pragma once

#include "cluster/deployment.h"

/* A variable that is not known, or that is cut or converted, stays as `${NAME}`. The lines stay as they are. */
Str variables_substitute(Arena *arena, const Variables *variables, const Source *source, const Stream *stream);
