#include "discovery/releases.h"

#include "base/map.h"
#include "files/names.h"
#include "kube/conventions.h"

#include <limits.h>

enum { NUMBERS = 3, SHORTEST_SERIES = 3, PREVIEWS = 1000 /* of one stage: alpha, beta or rc */ };

typedef struct {
    const char *prefix; /* NULL if the name holds no release */
    const char *suffix;
    long numbers[NUMBERS];
    long preview; /* LONG_MAX for the release itself */

} Release;

typedef struct {
    Release newest;
    size_t count;
} Series;

static Release read_release(Arena *arena, const char *name, size_t least_numbers)
{
    for (const char *start = name; *start; start++) {
        if (!is_digit(*start) || (start > name && is_digit(start[-1])))
            continue;
        bool has_v = start > name && start[-1] == 'v';
        Release release = {0};
        char *at = (char *)start;
        size_t count = 0;
        while (count < NUMBERS && (!count || ((*at == '.' || (*at == '_' && has_v)) && is_digit(at[1]))))
            release.numbers[count] = strtol(at + (count > 0), &at, 10), count++;
        if (count < least_numbers)
            continue;
        const char *stage = at + (*at == '-' || *at == '_');
        bool is_preview = starts_with(stage, "rc") || starts_with(stage, "alpha") || starts_with(stage, "beta");
        release.preview = is_preview
                              ? *stage * PREVIEWS + strtol(stage + strcspn(stage, "0123456789"), NULL, 10) % PREVIEWS
                              : LONG_MAX;
        release.suffix = is_preview ? (is_manifest_name(at) || is_archive_name(at) ? strrchr(at, '.') : "") : at;
        release.prefix = str_copy(arena, (Str){name, (size_t)(start - name) - has_v});
        return release;
    }
    return (Release){0};
}

static int compare_releases(const Release *a, const Release *b)
{
    for (size_t i = 0; i < NUMBERS; i++)
        if (a->numbers[i] != b->numbers[i])
            return COMPARE(a->numbers[i], b->numbers[i]);
    return COMPARE(a->preview, b->preview);
}

bool *releases_find_older(Arena *arena, FolderEntries entries, bool in_docs)
{
    bool *is_older = NEW_ARRAY(arena, bool, entries.count), has_current = false;
    Release *releases = NEW_ARRAY(arena, Release, entries.count);
    Map all_series = {0};
    for (size_t i = 0; i < entries.count; i++) {
        const Release *release = &releases[i];
        releases[i] = read_release(arena, entries.items[i].name, in_docs ? NUMBERS - 1 : NUMBERS);
        has_current |= in_docs && name_means(entries.items[i].name, MEANS_CURRENT_RELEASE);
        if (!release->prefix)
            continue;
        Series *series = map_ensure(arena, &all_series, KEY(release->prefix, release->suffix), sizeof *series);
        if (!series->count++ || compare_releases(release, &series->newest) > 0)
            series->newest = *release;
    }
    for (size_t i = 0; i < entries.count; i++) {
        const Series *series =
            releases[i].prefix ? map_get(&all_series, KEY(releases[i].prefix, releases[i].suffix)) : NULL;
        is_older[i] = series && (in_docs || series->count >= SHORTEST_SERIES) &&
                      (compare_releases(&releases[i], &series->newest) < 0 ||
                       (has_current && entries.items[i].type == FILE_FOLDER));
    }
    return is_older;
}
