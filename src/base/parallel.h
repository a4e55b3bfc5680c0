/* Loops that spread over the threads which are idle. They may nest: all share one budget of threads. */
#pragma once

#include <stddef.h>

/* The budget, the calling thread included. It starts at one. */
void parallel_set_jobs(int jobs);
/* Calls `task` once for each index below `count`, starting them in order, and returns when all are done. */
void parallel_for(size_t count, void (*task)(void *context, size_t index), void *context);
