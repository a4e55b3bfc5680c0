/* What the targets that make a whole run share. */
#pragma once

#include "fuzz.h"
#include "run/run.h"

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed);
/* Changing bytes mostly gives syntax errors. Changing whole values and lines reaches the wiring and the rules. */
size_t mutate_lines(uint8_t *data, size_t size, size_t room, unsigned seed);

/* With every rule on, at a fixed time. */
RunOptions options_for_path(Arena *arena, const Workspace *workspace, const char *path);
/* Every format is UTF-8 without control characters or workflow commands, and JSON is valid. */
void require_valid_reports(Arena *arena, Report *report);
