"""Only src/base/platform.c knows the operating system. scripts/build-for-macos shows that the rest builds there."""

import re

from support.programs import ROOT

PLATFORM = ROOT / "src/base/platform.c"
COMMENT = re.compile(r"/\*.*?\*/", re.DOTALL)
# Missing on Linux or on macOS, or there with another meaning.
UNPORTABLE_NAMES = """
    accept4 close_range dup3 environ epoll_create1 eventfd execvpe explicit_bzero fallocate get_nprocs getauxval
    getrandom inotify_init1 kqueue malloc_trim mallopt memfd_create memmem mempcpy memrchr mremap pipe2 posix_fadvise
    ppoll prctl program_invocation_name pthread_barrier_init pthread_setname_np qsort_r rawmemchr renameat2
    sched_getaffinity secure_getenv sem_init sendfile signalfd sigtimedwait sigwaitinfo st_atim st_ctim st_mtim
    st_mtimespec statx strchrnul strerror_r strverscmp syscall sysctl CLOCK_BOOTTIME O_PATH O_TMPFILE SOCK_CLOEXEC
""".split()
UNPORTABLE = re.compile(rf"\b(?:{'|'.join(UNPORTABLE_NAMES)})\b" + r'|"/(?:proc|sys)\b'
                        r"|<(?:linux/|mach/|malloc\.h|endian\.h|sys/(?:prctl|syscall|epoll|inotify|sysctl))")
NOT_ABOUT_THE_SYSTEM = {"defined", "__SSE2__", "__BYTE_ORDER__", "__ORDER_BIG_ENDIAN__", "HOOKLINT_PORTABLE",
                        "HOOKLINT_POISON_ARENAS"}


def unportable_uses(path):
    return UNPORTABLE.findall(COMMENT.sub("", path.read_text()))


def system_conditions(path):
    conditions = re.findall(r"^\s*#\s*(?:el)?if(?:n?def)?\b(.*)", path.read_text(), re.MULTILINE)
    return sorted(set(re.findall(r"[A-Za-z_]\w*", " ".join(conditions))) - NOT_ABOUT_THE_SYSTEM)


def files_with(find):
    return {path: found for path in (ROOT / "src").rglob("*.[ch]") if (found := find(path))}


def test_only_the_platform_file_uses_what_one_system_lacks():
    found = files_with(unportable_uses)
    assert found.pop(PLATFORM) and found == {}


def test_only_the_platform_file_asks_which_system_it_is_built_for():
    found = files_with(system_conditions)
    assert found.pop(PLATFORM) and found == {}
