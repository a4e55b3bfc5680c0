#include "base/parallel.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>

enum { MOST_HELPERS = 63, STACK_BYTES = 2 << 20 };

static atomic_int idle_threads;

typedef struct {
    void (*task)(void *context, size_t index);
    void *context;
    size_t count;
    atomic_size_t next;
} Loop;

void parallel_set_jobs(int jobs)
{
    idle_threads = jobs - 1;
}

static void *help(void *argument)
{
    Loop *loop = argument;
    for (size_t index; (index = loop->next++) < loop->count;)
        loop->task(loop->context, index);
    idle_threads++;
    return NULL;
}

static bool start_helper(Loop *loop, pthread_t *thread)
{
    int idle = idle_threads;
    if (idle <= 0 || !atomic_compare_exchange_strong(&idle_threads, &idle, idle - 1))
        return false;
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    bool started = pthread_create(thread, &attributes, help, loop) == 0;
    pthread_attr_destroy(&attributes);
    if (!started)
        idle_threads++;
    return started;
}

void parallel_for(size_t count, void (*task)(void *context, size_t index), void *context)
{
    Loop loop = {task, context, count, 0};
    pthread_t helpers[MOST_HELPERS];
    size_t helper_count = 0;
    for (size_t index; (index = loop.next++) < count;) {
        while (helper_count < MOST_HELPERS && loop.next < count && start_helper(&loop, &helpers[helper_count]))
            helper_count++;
        task(context, index);
    }
    if (!helper_count)
        return;
    idle_threads++; /* a waiting thread lends its place to the loops inside the last tasks */
    while (helper_count)
        pthread_join(helpers[--helper_count], NULL);
    idle_threads--;
}
