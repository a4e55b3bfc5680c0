/* Preloaded into hooklint, this makes a mishap strike at an exact moment. SABOTAGE names it. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

static bool wanted(const char *mishap)
{
    const char *name = getenv("SABOTAGE");
    return name && strcmp(name, mishap) == 0;
}

ssize_t write(int descriptor, const void *data, size_t size)
{
    bool fatal = descriptor > STDERR_FILENO && wanted("kill-while-writing");
    ssize_t count = syscall(SYS_write, descriptor, data, fatal ? size / 2 : size);
    if (fatal)
        raise(SIGKILL);
    return count;
}

int rename(const char *from, const char *to)
{
    if (wanted("kill-before-renaming"))
        raise(SIGKILL);
    if (wanted("term-before-renaming")) {
        raise(SIGTERM);
        for (;;)
            pause();
    }
    return renameat(AT_FDCWD, from, AT_FDCWD, to);
}

int open(const char *path, int flags, ...)
{
    va_list rest;
    va_start(rest, flags);
    mode_t mode = flags & O_CREAT ? va_arg(rest, mode_t) : 0;
    va_end(rest);
    if (strstr(path, "vanishing") && wanted("vanish"))
        unlink(path);
    return openat(AT_FDCWD, path, flags, mode);
}

int prctl(int option, ...)
{
    va_list rest;
    va_start(rest, option);
    unsigned long second = va_arg(rest, unsigned long), third = va_arg(rest, unsigned long);
    va_end(rest);
    if (option == PR_SET_SECCOMP && wanted("no-seccomp")) {
        errno = EINVAL;
        return -1;
    }
    return (int)syscall(SYS_prctl, option, second, third, 0L, 0L);
}
