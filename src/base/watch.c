#include "base/watch.h"

#include "base/path.h"

#include <errno.h>
#include <pthread.h>
#include <stdatomic.h>
#include <sys/stat.h>

enum { MOST_NOTED = 100000 };

static struct {
    atomic_bool is_on;
    const char *ignored_folder;
    pthread_mutex_t lock;
    Arena arena;
    Strings paths;
} watch = {.lock = PTHREAD_MUTEX_INITIALIZER};

void watch_start(const char *ignored_folder)
{
    watch.ignored_folder = ignored_folder;
    watch.is_on = true;
}

void watch_note(const char *path)
{
    if (!watch.is_on || !*path || path_is_within(path, watch.ignored_folder))
        return;
    pthread_mutex_lock(&watch.lock);
    vec_push(&watch.arena, watch.paths, copy_text(&watch.arena, path));
    if (watch.paths.count > MOST_NOTED)
        watch_spoil();
    pthread_mutex_unlock(&watch.lock);
}

void watch_spoil(void)
{
    watch.is_on = false;
}

Strings watch_finish(Arena *arena)
{
    Strings all = atomic_exchange(&watch.is_on, false) ? watch.paths : (Strings){0}, distinct = {0};
    vec_sort(all, compare_strings);
    for_each_ptr (const char, path, all)
        if (!distinct.count || !equal(path, vec_last(distinct)))
            vec_push(arena, distinct, path);
    arena_adopt(arena, &watch.arena);
    watch.paths = (Strings){0};
    return distinct;
}

/* Every change to a file or to the entries of a folder sets its ctime, which no program can set back. */
static bool describe(Buffer *out, const char *path, int64_t unchanged_since)
{
    struct stat status;
    if (stat(path, &status) != 0) {
        put_format(out, "%d\n", errno);
        /* It may have been there while it was read. */
        return stat(path_folder(out->arena, path), &status) != 0 || status.st_ctime < unchanged_since;
    }
    uint64_t facts[] = {(uint64_t)status.st_dev, status.st_ino, (uint64_t)status.st_size, (uint64_t)status.st_mtime,
                        (uint64_t)status.st_ctime};
    put_str(out, (Str){(const char *)facts, sizeof facts});
    return (S_ISREG(status.st_mode) || S_ISDIR(status.st_mode)) && status.st_ctime < unchanged_since;
}

bool paths_describe(Buffer *out, Strings paths, int64_t unchanged_since)
{
    for_each_ptr (const char, path, paths)
        if (!describe(out, path, unchanged_since))
            return false;
    return true;
}
