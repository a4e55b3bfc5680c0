#include "base/file.h"

#include "base/interruption.h"
#include "base/limits.h"
#include "base/path.h"
#include "base/watch.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <stdatomic.h>
#include <sys/stat.h>
#include <unistd.h>

enum { WAIT_FOR_WRITER_MILLISECONDS = 1000, READ_CHUNK = 64 << 10 };

const char *error_text(int number)
{
    return strerror(number);
}

static FileType type_of(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return FILE_MISSING;
    return S_ISREG(status.st_mode) ? FILE_REGULAR : S_ISDIR(status.st_mode) ? FILE_FOLDER : FILE_SPECIAL;
}

FileType file_type(const char *path)
{
    watch_note(path);
    return type_of(path);
}

bool file_is_same(const char *a, const char *b)
{
    struct stat first, second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && S_ISREG(first.st_mode) && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

size_t file_size(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 ? (size_t)status.st_size : 0;
}

static const char *too_large(Arena *arena)
{
    return format(arena, "it is larger than the limit of %d MiB; split it", LIMIT_FILE_MIB);
}

static const char *read_to_end(Arena *arena, int descriptor, size_t expected, Str *content)
{
    if (expected > LIMIT_FILE_BYTES)
        return too_large(arena);
    size_t capacity = expected ? expected + 1 : READ_CHUNK, length = 0;
    char *data = arena_bytes(arena, capacity + FILE_PADDING);
    for (;;) {
        ssize_t count = read(descriptor, data + length, capacity - length);
        if (count == 0)
            break;
        if (count < 0 && errno == EAGAIN)
            poll(&(struct pollfd){descriptor, POLLIN, 0}, 1, -1);
        else if (count < 0 && errno != EINTR)
            return error_text(errno);
        length += (size_t)MAX(count, 0);
        if (length > LIMIT_FILE_BYTES)
            return too_large(arena);
        if (length == capacity) {
            capacity = capacity * 4 > LIMIT_FILE_BYTES / 2 ? LIMIT_FILE_BYTES + 1 : capacity * 4;
            data = memcpy(arena_bytes(arena, capacity + FILE_PADDING), data, length);
        }
    }
    memset(data + length, 0, FILE_PADDING);
    *content = (Str){data, length};
    return NULL;
}

static const char *read_path(Arena *arena, const char *path, bool allow_pipe, Str *content)
{
    watch_note(path);
    int descriptor = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC | O_NOCTTY);
    if (descriptor < 0)
        return error_text(errno);
    struct stat status;
    const char *error;
    if (fstat(descriptor, &status) != 0) {
        error = error_text(errno);
    } else if (S_ISREG(status.st_mode)) {
        error = read_to_end(arena, descriptor, (size_t)status.st_size, content);
    } else if (S_ISFIFO(status.st_mode) && allow_pipe) {
        poll(&(struct pollfd){descriptor, POLLIN, 0}, 1, WAIT_FOR_WRITER_MILLISECONDS);
        error = read_to_end(arena, descriptor, 0, content);
        if (!error && !content->length)
            error = "it is a pipe, and nothing wrote to it";
    } else {
        error = S_ISDIR(status.st_mode) ? "it is a folder" : "it is not a regular file";
    }
    close(descriptor);
    return error;
}

const char *file_read(Arena *arena, const char *path, Str *content)
{
    return read_path(arena, path, false, content);
}

const char *file_read_part(Arena *arena, const char *path, size_t start, size_t length, Str *content)
{
    int descriptor = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC | O_NOCTTY);
    if (descriptor < 0)
        return error_text(errno);
    char *data = arena_bytes(arena, length + FILE_PADDING);
    const char *error = NULL;
    for (size_t done = 0; done < length && !error;) {
        ssize_t count = pread(descriptor, data + done, length - done, (off_t)(start + done));
        if (count > 0)
            done += (size_t)count;
        else if (!count || errno != EINTR)
            error = count ? error_text(errno) : "it changed while it was read";
    }
    close(descriptor);
    memset(data + length, 0, FILE_PADDING);
    *content = (Str){data, length};
    return error;
}

const char *file_read_named(Arena *arena, const char *path, Str *content)
{
    if (equal(path, "-"))
        watch_spoil();
    return equal(path, "-") ? read_to_end(arena, STDIN_FILENO, 0, content) : read_path(arena, path, true, content);
}

const char *file_write_all(int descriptor, Str content)
{
    while (content.length) {
        ssize_t count = write(descriptor, content.data, content.length);
        if (count >= 0)
            content = str_slice(content, (size_t)count, content.length);
        else if (errno == EAGAIN)
            poll(&(struct pollfd){descriptor, POLLOUT, 0}, 1, -1);
        else if (errno != EINTR)
            return error_text(errno);
    }
    return NULL;
}

static const char *write_in_place(const char *path, Str content)
{
    int descriptor = open(path, O_WRONLY | O_CLOEXEC | O_NOCTTY | O_NONBLOCK | O_APPEND);
    if (descriptor < 0)
        return error_text(errno);
    const char *error = file_write_all(descriptor, content);
    close(descriptor);
    return error;
}

static void remove_draft(const void *path)
{
    unlink(path);
}

static const char *write_and_rename(Arena *scratch, const char *path, const struct stat *old, Str content)
{
    static atomic_uint serial;
    const char *draft =
        format(scratch, "%s/.hooklint-%ld-%u.tmp", path_folder(scratch, path), (long)getpid(), serial++);
    Cleanup cleanup = {.run = remove_draft, .subject = draft};
    interruption_defer();
    int descriptor = open(draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, old ? 0600 : 0666);
    if (descriptor >= 0)
        cleanup_add(&cleanup);
    interruption_allow();
    if (descriptor < 0)
        return error_text(errno);
    const char *error = file_write_all(descriptor, content);
    /* Only root may give a file away; anyone else ends up owning it, as with any editor. */
    if (!error && old && fchown(descriptor, old->st_uid, old->st_gid) != 0 && errno != EPERM && errno != EINVAL)
        error = error_text(errno);
    if (!error && old && (fchmod(descriptor, old->st_mode & 07777) != 0 || fsync(descriptor) != 0))
        error = error_text(errno);
    if (close(descriptor) != 0 && !error)
        error = error_text(errno);
    if (!error && rename(draft, path) != 0)
        error = error_text(errno);
    if (error)
        remove_draft(draft);
    interruption_defer();
    cleanup_drop(&cleanup);
    interruption_allow();
    return error;
}

const char *file_replace(const char *path, Str content)
{
    struct stat old;
    bool exists = stat(path, &old) == 0;
    if (exists && (!S_ISREG(old.st_mode) || starts_with(path, "/dev/std") || starts_with(path, "/dev/fd/")))
        return write_in_place(path, content);
    if (exists && access(path, W_OK) != 0)
        return error_text(errno);
    Arena scratch = {0};
    const char *real = file_real_path(&scratch, path);
    const char *error = write_and_rename(&scratch, real ? real : path, exists ? &old : NULL, content);
    arena_free(&scratch);
    return error;
}

const char *folder_make(const char *path)
{
    if (type_of(path) == FILE_FOLDER)
        return NULL;
    Arena scratch = {0};
    const char *parent = path_folder(&scratch, path);
    const char *error = equal(parent, path) ? NULL : folder_make(parent);
    arena_free(&scratch);
    if (error)
        return error;
    interruption_defer(); /* or this could bring back a temporary folder that was just removed */
    bool exists = mkdir(path, 0700) == 0 || errno == EEXIST;
    interruption_allow();
    return exists ? NULL : error_text(errno);
}

static FileType entry_type(DIR *folder, const struct dirent *entry)
{
    struct stat status;
    unsigned char type = entry->d_type;
    if (type == DT_UNKNOWN && fstatat(dirfd(folder), entry->d_name, &status, AT_SYMLINK_NOFOLLOW) == 0)
        type = (unsigned char)IFTODT(status.st_mode);
    return type == DT_REG ? FILE_REGULAR : type == DT_DIR ? FILE_FOLDER : type == DT_LNK ? FILE_LINK : FILE_SPECIAL;
}

static int compare_entries(const void *a, const void *b)
{
    return strcmp(((const FolderEntry *)a)->name, ((const FolderEntry *)b)->name);
}

const char *folder_list(Arena *arena, const char *path, FolderEntries *entries)
{
    *entries = (FolderEntries){0};
    watch_note(path);
    DIR *folder = opendir(path);
    if (!folder)
        return error_text(errno);
    for (const struct dirent *entry; (entry = readdir(folder));)
        if (!equal(entry->d_name, ".") && !equal(entry->d_name, ".."))
            vec_push(arena, *entries, (FolderEntry){copy_text(arena, entry->d_name), entry_type(folder, entry)});
    closedir(folder);
    vec_sort(*entries, compare_entries);
    return NULL;
}

const char *file_real_path(Arena *arena, const char *path)
{
    char real[PATH_MAX];
    watch_note(path);
    return realpath(path, real) ? copy_text(arena, real) : NULL;
}

const char *file_link_target(Arena *arena, const char *path)
{
    char target[PATH_MAX];
    watch_note(path);
    ssize_t length = readlink(path, target, sizeof target);
    return length < 0 ? NULL : str_copy(arena, (Str){target, (size_t)length});
}

const char *file_create(const char *path, Str content)
{
    int descriptor = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC | O_NOFOLLOW, S_IRUSR | S_IWUSR);
    if (descriptor < 0)
        return error_text(errno);
    const char *error = file_write_all(descriptor, content);
    close(descriptor);
    return error;
}

Str padded_copy(Arena *arena, Str content)
{
    char *copy = arena_bytes(arena, content.length + FILE_PADDING);
    memcpy(copy, content.data, content.length);
    memset(copy + content.length, 0, FILE_PADDING);
    return (Str){copy, content.length};
}
