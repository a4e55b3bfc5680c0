#include "base/process.h"

#include "base/date.h"
#include "base/file.h"
#include "base/interruption.h"
#include "base/limits.h"
#include "base/platform.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdatomic.h>
#include <sys/wait.h>
#include <unistd.h>

enum { EXIT_NOT_STARTED = 127 };

typedef struct {
    pid_t id;
    int output[2], errors[2];
    int refusal[2]; /* gets a byte if the child could not be confined */
    Cleanup cleanup;
} Child;

static atomic_bool any_unconfined;

const char *process_find(Arena *arena, const char *name)
{
    const char *path = getenv("PATH");
    Strings folders = split(arena, path ? path : "", ':');
    for_each_ptr (const char, folder, folders) {
        /* A relative entry would let the tree that is being linted supply the program. */
        const char *candidate = format(arena, "%s/%s", folder, name);
        if (*folder == '/' && file_type(candidate) == FILE_REGULAR && access(candidate, X_OK) == 0)
            return candidate;
    }
    return NULL;
}

static char *const *null_terminated(Arena *arena, Strings strings)
{
    char **list = NEW_ARRAY(arena, char *, strings.count + 1);
    for (size_t i = 0; i < strings.count; i++)
        list[i] = (char *)strings.items[i];
    return list;
}

/* Later changes win. */
static char *const *environment_with(Arena *arena, Strings changes)
{
    Strings all = {0}, kept = {0};
    for (char *const *entry = platform_environment(); *entry; entry++)
        vec_push(arena, all, *entry);
    for_each_ptr (const char, change, changes)
        vec_push(arena, all, change);
    for (size_t i = 0; i < all.count; i++) {
        bool is_replaced = false;
        for (size_t j = MAX(i + 1, all.count - changes.count); j < all.count; j++)
            is_replaced |= strncmp(all.items[i], all.items[j], strcspn(all.items[j], "=") + 1) == 0;
        if (!is_replaced)
            vec_push(arena, kept, all.items[i]);
    }
    return null_terminated(arena, kept);
}

/* Other threads may hold locks, so only system calls are made here. */
static _Noreturn void become(char *const *arguments, char *const *environment, const Child *child)
{
    int nothing = open("/dev/null", O_RDONLY | O_CLOEXEC);
    setpgid(0, 0);
    signal(SIGPIPE, SIG_DFL);
    if (!platform_confine_child(arguments[0]))
        file_write_all(child->refusal[1], str_of("!"));
    if (nothing >= 0 && dup2(nothing, STDIN_FILENO) >= 0 && dup2(child->output[1], STDOUT_FILENO) >= 0 &&
        dup2(child->errors[1], STDERR_FILENO) >= 0)
        execve(arguments[0], arguments, environment);
    _exit(EXIT_NOT_STARTED);
}

/* With all that it started. */
static void end_child(const void *subject)
{
    const Child *child = subject;
    kill(-child->id, SIGKILL);
    if (kill(child->id, SIGKILL) == 0)
        waitpid(child->id, NULL, 0);
}

static bool start_child(Child *child, char *const *arguments, char *const *environment)
{
    child->cleanup = (Cleanup){.run = end_child, .subject = child};
    interruption_defer(); /* this also stops other threads from forking while the pipes are made */
    bool has_pipes = platform_pipe(child->output) && platform_pipe(child->errors) && platform_pipe(child->refusal) &&
                     fcntl(child->refusal[0], F_SETFL, O_NONBLOCK) == 0;
    child->id = arguments[0] && has_pipes ? fork() : -1;
    if (!child->id)
        become(arguments, environment, child);
    if (child->id > 0)
        cleanup_add(&child->cleanup);
    interruption_allow();
    return child->id > 0;
}

/* In one step with dropping the cleanup, which must not signal an id that is free again. */
static bool reap_if_ended(Child *child, int *status)
{
    interruption_defer();
    bool has_ended = waitpid(child->id, status, WNOHANG) != 0;
    if (has_ended)
        cleanup_drop(&child->cleanup);
    interruption_allow();
    return has_ended;
}

static void read_some(struct pollfd *pipe, Buffer *buffer)
{
    enum { CHUNK = 64 << 10 };
    buffer_reserve(buffer, CHUNK);
    ssize_t count = read(pipe->fd, buffer->data + buffer->length, CHUNK);
    if (count > 0)
        buffer_truncate(buffer, buffer->length + (size_t)count);
    else if (!count || errno != EINTR)
        pipe->fd = -1;
}

static void collect(Arena *arena, Child *child, int seconds, ProcessResult *result)
{
    struct pollfd pipes[2] = {{child->output[0], POLLIN, 0}, {child->errors[0], POLLIN, 0}};
    Buffer buffers[2] = {buffer_new(arena), buffer_new(arena)};
    int64_t deadline = clock_milliseconds() + (int64_t)seconds * 1000;
    int status = 0;
    bool has_ended = false;
    while (!has_ended && !result->error) {
        bool is_writing = pipes[0].fd >= 0 || pipes[1].fd >= 0;
        int64_t left = deadline - clock_milliseconds();
        has_ended = !is_writing && reap_if_ended(child, &status);
        if (!has_ended && left <= 0)
            result->error = format(arena, "did not finish in %d s", seconds);
        else if (buffers[0].length + buffers[1].length > LIMIT_FILE_BYTES)
            result->error = format(arena, "printed more than the limit of %d MiB", LIMIT_FILE_MIB);
        else if (!has_ended && poll(pipes, 2, is_writing ? (int)MIN(left, 1000) : 1) > 0)
            for (size_t i = 0; i < 2; i++)
                if (pipes[i].revents)
                    read_some(&pipes[i], &buffers[i]);
    }
    if (!has_ended) {
        interruption_defer();
        end_child(child);
        cleanup_drop(&child->cleanup);
        interruption_allow();
    } else if (!WIFEXITED(status) || (WEXITSTATUS(status) == EXIT_NOT_STARTED && !buffers[0].length)) {
        result->error = WIFEXITED(status) ? "could not be started" : "was ended by a signal";
    }
    result->status = WEXITSTATUS(status);
    result->output = buffer_str(&buffers[0]);
    result->errors = buffer_str(&buffers[1]);
}

ProcessResult process_run(Arena *arena, Command command)
{
    ProcessResult result = {.output = {"", 0}, .errors = {"", 0}};
    Child child = {.output = {-1, -1}, .errors = {-1, -1}, .refusal = {-1, -1}};
    bool has_started =
        start_child(&child, null_terminated(arena, command.arguments), environment_with(arena, command.environment));
    if (!has_started)
        result.error = format(arena, "could not be started: %s", error_text(errno));
    close(child.output[1]);
    close(child.errors[1]);
    close(child.refusal[1]);
    if (has_started)
        collect(arena, &child, command.time_limit_seconds, &result);
    char byte;
    if (has_started && read(child.refusal[0], &byte, 1) > 0)
        any_unconfined = true;
    close(child.output[0]);
    close(child.errors[0]);
    close(child.refusal[0]);
    return result;
}

bool process_any_ran_unconfined(void)
{
    return any_unconfined;
}
