/* YAML through libyaml, of which Kubernetes' own parser is a port. */
#pragma once

#include "syntax/stream.h"

Stream yaml_parse(Arena *arena, Source *source, ParseOptions options);
/* Builds a mapping that the fast path skipped. Any other node comes back as it is. */
Node yaml_expand(Arena *arena, Node node);
/* The same, but the mappings inside it stay skipped: for reading a few branches of a large schema. */
Node yaml_expand_top(Arena *arena, Node node);
