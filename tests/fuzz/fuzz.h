/* What the fuzz targets share: a way to state what must hold, and what must hold of every parsed text. */
#pragma once

#include "syntax/stream.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

_Noreturn void fuzz_fail(const char *condition, const char *file, int line);
#define REQUIRE(condition) ((condition) ? (void)0 : fuzz_fail(#condition, __FILE__, __LINE__))

static inline Str fuzz_text(const uint8_t *data, size_t size)
{
    return (Str){(const char *)data, size};
}

/* Every node and problem lies inside the source, and can be shown as UTF-8. */
void require_valid_stream(Arena *arena, Source *source, const Stream *stream);
