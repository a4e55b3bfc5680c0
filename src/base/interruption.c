#include "base/interruption.h"

#include "base/platform.h"
#include "base/vec.h"

#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <unistd.h>

enum { WATCHER_STACK_BYTES = 1 << 20, EXIT_BY_SIGNAL = 128 };

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static Cleanup *cleanups;
static atomic_int caught_signal;
static int wake_pipe[2];

/* A handler may not walk a folder, so it only wakes the watcher. */
static void catch_signal(int number)
{
    int saved = errno, none = 0;
    if (atomic_compare_exchange_strong(&caught_signal, &none, number))
        while (write(wake_pipe[1], "", 1) < 0 && errno == EINTR)
            continue;
    errno = saved;
}

/* Whichever thread gets here first does the work. It keeps the lock, so the others make nothing new. */
static void lock_or_die(void)
{
    pthread_mutex_lock(&lock);
    int number = caught_signal;
    if (!number)
        return;
    for (const Cleanup *cleanup = cleanups; cleanup; cleanup = cleanup->next)
        cleanup->run(cleanup->subject);
    signal(number, SIG_DFL);
    raise(number);
    _exit(EXIT_BY_SIGNAL + number); /* the first process of a container survives its own signal */
}

static void die_if_interrupted(void)
{
    lock_or_die();
    pthread_mutex_unlock(&lock);
}

static void *watch(void *unused)
{
    for (char byte; read(wake_pipe[0], &byte, 1) > 0 || errno == EINTR;)
        die_if_interrupted();
    return unused;
}

static bool start_watcher(void)
{
    pthread_t watcher;
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, WATCHER_STACK_BYTES);
    pthread_attr_setdetachstate(&attributes, PTHREAD_CREATE_DETACHED);
    bool started = platform_pipe(wake_pipe) && pthread_create(&watcher, &attributes, watch, NULL) == 0;
    pthread_attr_destroy(&attributes);
    return started;
}

/* Without a watcher, the signals keep ending the process at once. */
static void catch_signals(void)
{
    static const int numbers[] = {SIGINT, SIGTERM, SIGHUP};
    if (!start_watcher())
        return;
    atexit(die_if_interrupted);
    struct sigaction before, action = {.sa_handler = catch_signal, .sa_flags = SA_RESTART};
    sigemptyset(&action.sa_mask);
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        if (sigaction(numbers[i], NULL, &before) == 0 && before.sa_handler == SIG_DFL) /* nohup ignores one */
            sigaction(numbers[i], &action, NULL);
}

void interruption_defer(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, catch_signals);
    lock_or_die();
}

void interruption_allow(void)
{
    int saved = errno;
    pthread_mutex_unlock(&lock);
    errno = saved;
}

void cleanup_add(Cleanup *cleanup)
{
    cleanup->next = cleanups;
    cleanups = cleanup;
}

void cleanup_drop(const Cleanup *cleanup)
{
    Cleanup **link = &cleanups;
    while (*link != cleanup)
        link = &(*link)->next;
    *link = cleanup->next;
}
