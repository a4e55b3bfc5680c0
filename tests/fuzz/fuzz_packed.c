/* A packed chart. libarchive also takes a tar archive that is not compressed, which the fuzzer can change. */
#include "fuzz.h"

#include "base/path.h"
#include "files/overlay.h"
#include "files/packed.h"
#include "render/render.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char path[] = "chart.tgz";
    Arena arena = {0};
    Overlay *overlay = overlay_new(&arena, &DISK);
    overlay_set(overlay, path, fuzz_text(data, size));
    packed_is_chart(&overlay->tree, path);
    const Tree *unpacked;
    Strings files =
        packed_open(&arena, &overlay->tree, path, &unpacked) ? (Strings){0} : chart_files(&arena, unpacked, path);
    for_each_ptr (const char, file, files)
        REQUIRE(path_is_within(path_clean(&arena, file), path) && !tree_read(unpacked, &arena, file, &(Str){0}));
    arena_free(&arena);
    return 0;
}
