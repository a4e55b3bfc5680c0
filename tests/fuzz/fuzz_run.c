/* A whole run on standard input, with every rule on, through to every report. */
#include "whole_run.h"

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed)
{
    return mutate_lines(data, size, room, seed);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const Workspace workspace = {"/project", "/project", &DISK};
    Arena arena = {0};
    RunOptions options = options_for_path(&arena, &workspace, "-");
    overlay_set(options.overlay, STANDARD_INPUT_NAME, fuzz_text(data, size));
    Report report = run_lint(&arena, &options);
    require_valid_reports(&arena, &report);
    arena_free(&arena);
    return 0;
}
