/* Cleans up when SIGINT, SIGTERM or SIGHUP arrives, and then lets that signal end the process. Until the first call,
 * there is no handler and no thread. */
#pragma once

typedef struct Cleanup {
    void (*run)(const void *subject); /* on any thread, while the others still work */
    const void *subject;
    struct Cleanup *next;
} Cleanup;

/* Between these two, an interruption waits: so making a thing and adding its cleanup are one step. They do not nest.
 * After an interruption, `interruption_defer` does not return. */
void interruption_defer(void);
void interruption_allow(void);

/* Both only while interruptions are deferred. The last cleanup that was added runs first. */
void cleanup_add(Cleanup *cleanup);
void cleanup_drop(const Cleanup *cleanup);
