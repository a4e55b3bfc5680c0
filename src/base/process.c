#include "base/process.h"

#include "base/date.h"
#include "base/file.h"
#include "base/limits.h"
#include "base/offline.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

enum { EXIT_NOT_STARTED = 127 };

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
    for (char **entry = environ; *entry; entry++)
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
static _Noreturn void become(char *const *arguments, char *const *environment, int output, int errors)
{
    int nothing = open("/dev/null", O_RDONLY | O_CLOEXEC);
    setpgid(0, 0);
    signal(SIGPIPE, SIG_DFL);
    confine_child(arguments[0]);
    if (nothing >= 0 && dup2(nothing, STDIN_FILENO) >= 0 && dup2(output, STDOUT_FILENO) >= 0 &&
        dup2(errors, STDERR_FILENO) >= 0)
        execve(arguments[0], arguments, environment);
    _exit(EXIT_NOT_STARTED);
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

static void collect(Arena *arena, pid_t child, struct pollfd pipes[2], int seconds, ProcessResult *result)
{
    Buffer buffers[2] = {buffer_new(arena), buffer_new(arena)};
    int64_t deadline = clock_milliseconds() + (int64_t)seconds * 1000;
    int status = 0;
    bool has_ended = false;
    while (!has_ended && !result->error) {
        bool is_writing = pipes[0].fd >= 0 || pipes[1].fd >= 0;
        int64_t left = deadline - clock_milliseconds();
        has_ended = !is_writing && waitpid(child, &status, WNOHANG) != 0;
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
        kill(-child, SIGKILL);
        kill(child, SIGKILL);
        waitpid(child, &status, 0);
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
    char *const *arguments = null_terminated(arena, command.arguments), *const *environment = environment_with(
                                                                            arena, command.environment);
    int output[2] = {-1, -1}, errors[2] = {-1, -1};
    pid_t child = arguments[0] && pipe2(output, O_CLOEXEC) == 0 && pipe2(errors, O_CLOEXEC) == 0 ? fork() : -1;
    if (!child)
        become(arguments, environment, output[1], errors[1]);
    if (child < 0)
        result.error = format(arena, "could not be started: %s", error_text(errno));
    close(output[1]);
    close(errors[1]);
    if (child > 0)
        collect(arena, child, (struct pollfd[]){{output[0], POLLIN, 0}, {errors[0], POLLIN, 0}},
                command.time_limit_seconds, &result);
    close(output[0]);
    close(errors[0]);
    return result;
}
