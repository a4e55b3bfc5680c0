/* The YAML and JSON that a Markdown file fences, through cmark. */
#pragma once

#include "syntax/stream.h"

/* Only the documents that parse: examples are often fragments. */
Stream markdown_parse_fences(Arena *arena, Source *source);
