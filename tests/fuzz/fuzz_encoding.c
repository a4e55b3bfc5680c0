/* From any bytes to text, and back. */
#include "fuzz.h"

#include "base/file.h"
#include "base/utf8.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Arena arena = {0};
    Str bytes = fuzz_text(data, size);
    Source *source = source_from_text(&arena, "input.yaml", bytes);
    REQUIRE(utf8_is_valid(source->text));
    bool may_have_lost_a_unit = source->encoding && str_find(source->text, "\xEF\xBF\xBD");
    REQUIRE(may_have_lost_a_unit || str_equal(source_encode(&arena, source, source->text), bytes));
    Str padded = {memcpy(arena_zeroed(&arena, size + FILE_PADDING), data, size), size};
    REQUIRE(utf8_is_valid(source_decode_any(&arena, "input.log", padded)->text));
    arena_free(&arena);
    return 0;
}
