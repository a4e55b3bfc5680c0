#include "base/temporary.h"

#include "base/str.h"

#include <errno.h>
#include <ftw.h>
#include <unistd.h>

enum { MOST_OPEN_FOLDERS = 16, MOST_PASSES = 100 };

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *position)
{
    (void)status, (void)type, (void)position;
    remove(path);
    return 0;
}

/* During an interruption, another thread may still be adding files. */
static void remove_tree(const void *path)
{
    for (int pass = 0; pass < MOST_PASSES && access(path, F_OK) == 0; pass++)
        nftw(path, remove_entry, MOST_OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
}

TemporaryFolder *temporary_folder_make(void)
{
    const char *given = getenv("TMPDIR");
    char parent[PATH_MAX];
    if (!realpath(given && *given == '/' ? given : "/tmp", parent))
        return NULL;
    TemporaryFolder *folder = malloc(sizeof *folder);
    if (!folder)
        out_of_memory();
    int length = snprintf(folder->path, sizeof folder->path, "%s/hooklint-XXXXXX", equal(parent, "/") ? "" : parent);
    folder->cleanup = (Cleanup){.run = remove_tree, .subject = folder->path};
    errno = ENAMETOOLONG;
    interruption_defer();
    bool is_made = length < PATH_MAX && mkdtemp(folder->path);
    if (is_made)
        cleanup_add(&folder->cleanup);
    interruption_allow();
    if (is_made)
        return folder;
    free(folder);
    return NULL;
}

void temporary_folder_remove(TemporaryFolder *folder)
{
    remove_tree(folder->path);
    interruption_defer();
    cleanup_drop(&folder->cleanup);
    interruption_allow();
    free(folder);
}
