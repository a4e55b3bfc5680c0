/* The file of findings that a repository has accepted for now. docs/configuration.md describes both versions. */
#pragma once

#include "files/workspace.h"
#include "lint/finding.h"

Str baseline_text(Arena *arena, const Workspace *workspace, Findings findings);
/* Marks the findings that the file lists as accepted. Returns an error or NULL. */
const char *baseline_accept(Arena *arena, const Workspace *workspace, const char *path, Findings findings);
