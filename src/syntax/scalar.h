/* What an unquoted scalar means to Kubernetes, which reads YAML 1.1: `yes` is true and `0443` is 291. */
#pragma once

#include "syntax/node.h"

NodeKind scalar_kind(const char *text);
bool scalar_is_true(const char *text);
bool scalar_integer(const char *text, int64_t *value);
/* Replaces each `${NAME:=default}` by its default, as clusterctl and Flux do. Returns `text` if there is none. */
const char *scalar_apply_defaults(Arena *arena, const char *text);
