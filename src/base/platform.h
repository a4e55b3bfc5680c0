/* All that differs between Linux, macOS and their C libraries. Other files use only what both systems have. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* The folder under HOME in which the system's programs, such as Helm, keep their caches. */
extern const char PLATFORM_CACHE_FOLDER[];

/* Call it once, at the start. */
void platform_tune_allocator(void);
/* The processors that this process may use. */
int platform_processor_count(void);
/* NAME=value for each variable, and then NULL. */
char *const *platform_environment(void);

/* A pipe that is closed on exec. macOS needs two steps for that, so no thread may fork during the call. */
bool platform_pipe(int ends[2]);
/* On Linux, the child can no longer open an internet socket, and it ends when we do. Safe between fork and exec.
 * False if the system refused the filter. True where none is tried: for a snap, or on another system. */
bool platform_confine_child(const char *program);

/* The first `part` in `text`, or NULL. An empty part is found at the start. */
const char *find_bytes(const char *text, size_t length, const char *part, size_t part_length);
/* The last `byte` in `text`, or NULL. */
const char *find_last_byte(const char *text, char byte, size_t length);
/* The first `byte` in `text`, or else its end. */
const char *find_byte_or_end(const char *text, char byte);
