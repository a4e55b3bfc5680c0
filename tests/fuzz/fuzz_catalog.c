/* A file-based catalog: how it is cut into entries, and a run along its upgrades. */
#include "fuzz.h"

#include "discovery/catalog.h"
#include "run/run.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const Workspace workspace = {"/project", "/project", &DISK};
    Arena arena = {0};
    RunOptions options = run_default_options(&arena, &workspace);
    options.paths.items[0] = "-";
    options.checks_upgrades = true;
    options.latest_only = size % 2;
    overlay_set(options.overlay, STANDARD_INPUT_NAME, fuzz_text(data, size));

    Source *source = source_from_text(&arena, STANDARD_INPUT_NAME, fuzz_text(data, size));
    const CatalogFile *file = catalog_file_read(&arena, &options.overlay->tree, source);
    uint32_t end = 0;
    for (size_t i = 0; file && i < file->entries.count; i++) {
        Range range = file->entries.items[i].range;
        REQUIRE(end <= range.start && range.start <= range.end && range.end <= source->text.length);
        end = range.end;
    }
    if (file)
        run_lint(&arena, &options);
    arena_free(&arena);
    return 0;
}
