#include "render/cache.h"

#include "base/file.h"
#include "base/hash.h"
#include "base/path.h"
#include "pki/pki.h"

#include <inttypes.h>
#include <stdatomic.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum { KEPT_SECONDS = 30 * 24 * 3600, CERTIFICATES_KEPT_SECONDS = 12 * 3600 };

const char *cache_default_folder(Arena *arena)
{
    const char *own = getenv("HOOKLINT_CACHE_DIR"), *shared = getenv("XDG_CACHE_HOME"), *home = getenv("HOME");
    if (own && *own)
        return own;
    if (shared && *shared == '/')
        return path_join(arena, shared, "hooklint");
    return home && *home == '/' ? path_join(arena, home, ".cache/hooklint") : "";
}

static void drop_old_entries(Arena *scratch, const char *folder)
{
    FolderEntries entries;
    folder_list(scratch, folder, &entries);
    for_each (const FolderEntry, entry, entries) {
        struct stat status;
        const char *path = path_join(scratch, folder, entry->name);
        if (strspn(entry->name, "0123456789abcdef") == 64 && !entry->name[64] && stat(path, &status) == 0 &&
            status.st_mtime < time(NULL) - KEPT_SECONDS)
            unlink(path);
    }
}

/* An entry's first line. A change to the redaction needs a new number here. */
static const char *header_for(Arena *arena, Str content)
{
    return format(arena, "# hooklint cache 3: %016" PRIx64 "\n", hash_str(0, content));
}

/* A chart may issue certificates as it is rendered, for as little as a day: they would seem to expire. */
static bool is_stale(const char *path, Str content)
{
    struct stat status;
    return stat(path, &status) == 0 && status.st_mtime < time(NULL) - CERTIFICATES_KEPT_SECONDS &&
           (str_find(content, "-----BEGIN CERTIFICATE") || str_find(content, "LS0tLS1CRUdJTiBDRVJUSUZJQ0FU"));
}

bool cache_load(Arena *arena, const char *folder, const char *key, Str *content)
{
    const char *path = path_join(arena, folder, key);
    Str header;
    return !file_read(arena, path, content) && str_next_line(content, &header) && !is_stale(path, *content) &&
           starts_with(header.data, header_for(arena, *content));
}

bool cache_store(const char *folder, const char *key, Str content)
{
    static atomic_flag is_swept = ATOMIC_FLAG_INIT;
    Arena scratch = {0};
    Buffer entry = buffer_new(&scratch);
    put(&entry, header_for(&scratch, content));
    put_str(&entry, content);
    bool is_stored = !folder_make(folder) && !file_replace(path_join(&scratch, folder, key), buffer_str(&entry));
    if (is_stored && !atomic_flag_test_and_set(&is_swept))
        drop_old_entries(&scratch, folder);
    arena_free(&scratch);
    return is_stored;
}

bool cache_load_sealed(Arena *arena, const char *folder, const char *key, const char *secret, Str *content)
{
    Arena scratch = {0};
    Str sealed;
    bool is_loaded = cache_load(&scratch, folder, key, &sealed) && pki_unseal(arena, secret, sealed, content) &&
                     !is_stale(path_join(&scratch, folder, key), *content);
    arena_free(&scratch);
    return is_loaded;
}

bool cache_store_sealed(const char *folder, const char *key, const char *secret, Str content)
{
    Arena scratch = {0};
    bool is_stored = cache_store(folder, key, pki_seal(&scratch, secret, content));
    arena_free(&scratch);
    return is_stored;
}
