/* Runs another program: without a shell, with a time limit, and where the system allows it, without a network. */
#pragma once

#include "base/str.h"

typedef struct {
    Strings arguments;   /* the first is the program's absolute path */
    Strings environment; /* NAME=value, over our own */
    int time_limit_seconds;
} Command;

typedef struct {
    const char *error; /* why it did not run to its end, or NULL */
    int status;
    Str output, errors;
} ProcessResult;

/* The absolute path of a program on PATH, or NULL. */
const char *process_find(Arena *arena, const char *name);
ProcessResult process_run(Arena *arena, Command command);
/* Whether the system refused to cut some program of this run off from the network. */
bool process_any_ran_unconfined(void);
