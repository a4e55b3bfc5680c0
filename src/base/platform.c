#include "base/platform.h"

#include "base/str.h"

#include <fcntl.h>
#include <sched.h>
#include <unistd.h>

/* A portable build takes the same paths as macOS, so that the tests can run them on Linux. */
#if defined(__linux__) && !defined(HOOKLINT_PORTABLE)
#define USES_GNU_CALLS
#endif

/* ---- The C library ---- */

#ifdef __GLIBC__
#include <malloc.h>
#else
extern char **environ;
#endif

void platform_tune_allocator(void)
{
#ifdef __GLIBC__
    /* Each bundle reuses the pages of the last; fresh ones would cost more than reading the files. */
    mallopt(M_MMAP_THRESHOLD, 32 << 20);
    mallopt(M_TRIM_THRESHOLD, 64 << 20);
#endif
}

char *const *platform_environment(void)
{
    return environ;
}

const char *find_bytes(const char *text, size_t length, const char *part, size_t part_length)
{
    /* The memmem of macOS does not find an empty part. */
    return part_length ? memmem(text, length, part, part_length) : text;
}

const char *find_last_byte(const char *text, char byte, size_t length)
{
#ifdef USES_GNU_CALLS
    return memrchr(text, byte, length);
#else
    while (length--)
        if (text[length] == byte)
            return text + length;
    return NULL;
#endif
}

const char *find_byte_or_end(const char *text, char byte)
{
#ifdef USES_GNU_CALLS
    return strchrnul(text, byte);
#else
    while (*text && *text != byte)
        text++;
    return text;
#endif
}

/* ---- The system ---- */

#ifdef __APPLE__
const char PLATFORM_CACHE_FOLDER[] = "Library/Caches";
#else
const char PLATFORM_CACHE_FOLDER[] = ".cache";
#endif

int platform_processor_count(void)
{
#ifdef __linux__
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        return CPU_COUNT(&allowed);
#endif
    long online = sysconf(_SC_NPROCESSORS_ONLN);
    return online > 0 ? (int)online : 1;
}

bool platform_pipe(int ends[2])
{
#ifdef USES_GNU_CALLS
    return pipe2(ends, O_CLOEXEC) == 0;
#else
    return pipe(ends) == 0 && fcntl(ends[0], F_SETFD, FD_CLOEXEC) == 0 && fcntl(ends[1], F_SETFD, FD_CLOEXEC) == 0;
#endif
}

/* ---- The socket filter ---- */

#if defined(__linux__) && (defined(__x86_64__) || defined(__aarch64__))
#include <errno.h>
#include <linux/audit.h>
#include <linux/filter.h>
#include <linux/net.h>
#include <linux/seccomp.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/syscall.h>

/* The kernel also runs 32-bit programs, whose system calls have other numbers. x32 sets one bit in the usual ones. */
#ifdef __x86_64__
#define ARCH_64 AUDIT_ARCH_X86_64
#define ARCH_32 AUDIT_ARCH_I386
enum { SOCKET_32 = 359, X32_BIT = __X32_SYSCALL_BIT };
#else
#define ARCH_64 AUDIT_ARCH_AARCH64
#define ARCH_32 AUDIT_ARCH_ARM
enum { SOCKET_32 = 281, X32_BIT = 0 };
#endif
enum { SOCKETCALL_32 = 102, IO_URING_SETUP = 425 };

/* The lines of the filter, in order. */
enum {
    LOAD_ARCH,
    IS_64,
    LOAD_CALL_64,
    DROP_X32_BIT,
    IS_SOCKET_64,
    IS_32,
    LOAD_CALL_32,
    IS_SOCKET_32,
    IS_SOCKETCALL,
    LOAD_OPERATION,
    IS_NEW_SOCKET,
    IS_IO_URING,
    LOAD_FAMILY,
    IS_IPV4,
    IS_IPV6,
    DENY,
    ALLOW,
};

#define LOAD(line, field) [line] = BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, field))
#define BRANCH(line, value, if_equal, otherwise)                                                                       \
    [line] = BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, value, (if_equal) - (line)-1, (otherwise) - (line)-1)

bool platform_confine_child(const char *program)
{
    struct sock_filter filter[] = {
        LOAD(LOAD_ARCH, arch),
        BRANCH(IS_64, ARCH_64, LOAD_CALL_64, IS_32),
        LOAD(LOAD_CALL_64, nr),
        [DROP_X32_BIT] = BPF_STMT(BPF_ALU | BPF_AND | BPF_K, ~(unsigned)X32_BIT),
        BRANCH(IS_SOCKET_64, SYS_socket, LOAD_FAMILY, IS_IO_URING),
        BRANCH(IS_32, ARCH_32, LOAD_CALL_32, DENY),
        LOAD(LOAD_CALL_32, nr),
        BRANCH(IS_SOCKET_32, SOCKET_32, LOAD_FAMILY, IS_SOCKETCALL),
        /* socketcall and io_uring keep the family in memory, which a filter cannot read. */
        BRANCH(IS_SOCKETCALL, SOCKETCALL_32, LOAD_OPERATION, IS_IO_URING),
        LOAD(LOAD_OPERATION, args),
        BRANCH(IS_NEW_SOCKET, SYS_SOCKET, DENY, ALLOW),
        BRANCH(IS_IO_URING, IO_URING_SETUP, DENY, ALLOW),
        LOAD(LOAD_FAMILY, args),
        BRANCH(IS_IPV4, AF_INET, DENY, IS_IPV6),
        BRANCH(IS_IPV6, AF_INET6, DENY, ALLOW),
        [DENY] = BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EACCES),
        [ALLOW] = BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
    };
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    /* A snap starts through a privileged program, which a filter would stop. */
    return starts_with(program, "/snap/") ||
           (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
            prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &(struct sock_fprog){COUNT_OF(filter), filter}) == 0);
}
#else
bool platform_confine_child(const char *program)
{
    (void)program;
    return true;
}
#endif
