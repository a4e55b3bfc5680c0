/* The files in which users say what to check: .hooklint.yaml is refused with a message, or all of it is usable. The
 * same text is also read as a baseline, for its ignore comments, and as a kustomization. */
#include "fuzz.h"

#include "accept/baseline.h"
#include "files/overlay.h"
#include "render/inputs.h"
#include "run/config.h"

static void read_as_other_files(Arena *arena, Str text)
{
    static const char folder[] = "tests/fixtures/operator-repository/config/default",
                      path[] = "tests/fixtures/operator-repository/config/default/kustomization.yaml";
    Overlay *overlay = overlay_new(arena, &DISK);
    overlay_set(overlay, path, text);
    const char *error =
        baseline_accept(arena, &(Workspace){"/project", "/project", &overlay->tree}, path, (Findings){0});
    REQUIRE(!error || contains(error, path));
    ignores_from_comments(arena, source_from_text(arena, path, text), &(Ignores){0});
    const Kustomization *kustomization = kustomization_load(arena, &overlay->tree, &(Map){0}, folder);
    REQUIRE(!kustomization || kustomization_possible_inputs(arena, &overlay->tree, kustomization).count);
}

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
    read_as_other_files(&arena, fuzz_text(data, size));
    arena_free(&arena);
    return 0;
}
