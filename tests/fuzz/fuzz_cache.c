/* The entries of the cache: a render, a sealed render, and the report of the last run. */
#include "fuzz.h"

#include "base/file.h"
#include "base/path.h"
#include "base/temporary.h"
#include "cli/repeat.h"
#include "render/cache.h"

static const char *const ENTRY = "entry";

static void read_damaged_entry(Arena *arena, const char *folder, Str text)
{
    Str content;
    REQUIRE(!file_replace(path_join(arena, folder, ENTRY), text));
    REQUIRE(!cache_load(arena, folder, ENTRY, &content) || content.length < text.length);
}

/* The checksum is right here, so the text reaches the readers behind it. */
static void read_intact_entry(Arena *arena, const char *folder, Str text)
{
    Str content;
    REQUIRE(cache_store(folder, ENTRY, text));
    REQUIRE(cache_load(arena, folder, ENTRY, &content) && str_equal(content, text));
    REQUIRE(!cache_load_sealed(arena, folder, ENTRY, "secret", &content));
    Repeat repeat = {arena, folder, ENTRY, buffer_new(arena), .started = 1000};
    int status;
    REQUIRE(!repeat_load(&repeat, &content, &status) || content.length < text.length);
}

static void read_sealed_entry(Arena *arena, const char *folder, Str text)
{
    Str content;
    REQUIRE(cache_store_sealed(folder, ENTRY, "secret", text));
    REQUIRE(cache_load_sealed(arena, folder, ENTRY, "secret", &content) && str_equal(content, text));
    REQUIRE(!cache_load_sealed(arena, folder, ENTRY, "another", &content));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Arena arena = {0};
    TemporaryFolder *folder = temporary_folder_make();
    REQUIRE(folder);
    read_damaged_entry(&arena, folder->path, fuzz_text(data, size));
    read_intact_entry(&arena, folder->path, fuzz_text(data, size));
    read_sealed_entry(&arena, folder->path, fuzz_text(data, size));
    temporary_folder_remove(folder);
    arena_free(&arena);
    return 0;
}
