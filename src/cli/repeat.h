/* A run that finds nothing changed since the last prints the same report again, and reads no manifest. */
#pragma once

#include "cli/command.h"

typedef struct {
    Arena *arena;
    const char *folder; /* of the cache; "" if the run is not one to repeat */
    const char *key;
    Buffer setting; /* what decides the report beside files */
    int64_t started;
} Repeat;

/* Before the run looks at any file. */
Repeat repeat_start(const Invocation *invocation);
/* False unless the last such run still holds. */
bool repeat_load(const Repeat *repeat, Str *output, int *status);
void repeat_store(const Repeat *repeat, Str output, int status);
