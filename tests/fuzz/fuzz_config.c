/* .hooklint.yaml: it is refused with a message, or all of it is usable. */
#include "fuzz.h"

#include "run/config.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const Workspace workspace = {"/project/deploy", "/project", &DISK};
    Arena arena = {0};
    Config config = config_read(&arena, &workspace, source_from_text(&arena, CONFIG_FILE_NAME, fuzz_text(data, size)));
    for_each_ptr (const char, error, config.errors)
        REQUIRE(starts_with(error, CONFIG_FILE_NAME ":"));
    if (!config.errors.count) {
        REQUIRE(config.namespace && config.baseline && config.fail_on);
        for (size_t i = 0; i < RULE_COUNT; i++)
            REQUIRE(config.levels[i] == LEVEL_UNSET || config.levels[i] <= LEVEL_ERROR);
        for_each_ptr (const char, pattern, config.excluded)
            REQUIRE(*pattern == '/');
    }
    arena_free(&arena);
    return 0;
}
