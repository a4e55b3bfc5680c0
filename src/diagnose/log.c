#include "diagnose/log.h"

#include "base/map.h"
#include "base/platform.h"
#include "diagnose/log_credentials.h"
#include "diagnose/log_object.h"
#include "diagnose/log_phrase.h"
#include "diagnose/log_text.h"

/* Room for a certificate with many names. */
enum { LONGEST_ERROR = 4096, LONGEST_NAME = 320 };
/* Warnings that name no kind are told apart by this much of their text. */
enum { TELLING_LENGTH = 36 };

typedef struct {
    LogError error;
    const char *subject; /* what failed, whichever way it did */
    const char *cause;
    bool is_merged;
} Entry;

typedef struct {
    Arena *arena, *scratch;
    LogText log;
    Vec(Str) read; /* the parts of the log that hold an error */
    Map by_key;
    Vec(Entry *) entries;
    Buffer key;
} Collector;

/* ---- Each error once ---- */

static const char *copy_part(Arena *arena, Str part)
{
    return part.length ? log_quote(arena, str_trim(part)) : "";
}

static void put_part(Buffer *key, Str part)
{
    if (part.length)
        put_str(key, part);
    put_char(key, '\n');
}

/* A conversion fails alike for every version, and a list of a kind is that kind. */
static void put_subject(Buffer *key, const Sighting *seen)
{
    Str kind = seen->kind_name;
    bool is_conversion = seen->source == ERROR_CONVERSION;
    if (is_conversion && kind.length > 4 && starts_with(kind.data + kind.length - 4, "List"))
        kind.length -= 4;
    put_char(key, (char)('0' + seen->source));
    put_part(key, seen->name);
    put_part(key, seen->group);
    put_part(key, is_conversion ? (Str){0} : seen->version);
    put_part(key, kind);
    put_part(key, seen->field);
    if (!kind.length && equal(seen->failure, "deprecated"))
        put_part(key, str_slice(seen->text, 0, MIN(seen->text.length, TELLING_LENGTH)));
}

static LogError error_of(Arena *arena, const Sighting *seen, size_t offset)
{
    LogError error = {
        .source = seen->source,
        .name = copy_part(arena, seen->name),
        .group = copy_part(arena, seen->group),
        .version = copy_part(arena, seen->version),
        .kind_name = copy_part(arena, seen->kind_name),
        .service = copy_part(arena, seen->service),
        .namespace = copy_part(arena, seen->namespace),
        .url = copy_part(arena, seen->url),
        .failure = copy_text(arena, seen->failure),
        .text = copy_part(arena, seen->text),
        .field = copy_part(arena, seen->field),
        .target = "",
        .offset = offset,
    };
    error.wording = error.text;
    if (error.source == ERROR_API_SERVICE && *error.version)
        error.name = format(arena, "%s.%s", error.version, error.group);
    return error;
}

static void collect(Collector *collector, const Sighting *seen)
{
    Buffer *key = &collector->key;
    buffer_truncate(key, 0);
    put_subject(key, seen);
    size_t subject_length = key->length;
    put_part(key, str_of(seen->failure));
    put_part(key, seen->service);
    put_part(key, seen->namespace);
    Entry *entry = map_get(&collector->by_key, KEY(key->data));
    if (!entry) {
        entry = map_ensure(collector->scratch, &collector->by_key, KEY(copy_text(collector->scratch, key->data)),
                           sizeof *entry);
        entry->error = error_of(collector->arena, seen, (size_t)(seen->text.data - collector->log.text.data));
        entry->subject = str_copy(collector->scratch, (Str){key->data, subject_length});
        entry->cause = copy_part(collector->scratch, seen->cause);
        vec_push(collector->scratch, collector->entries, entry);
    }
    entry->error.copies++;
    vec_push(collector->scratch, collector->read, seen->text);
}

/* ---- Copies that say less than another ---- */

static bool is_vague(const LogError *error)
{
    return is_one_of(error->failure, "unknown unavailable");
}

static int detail(const LogError *error)
{
    return 8 * !is_vague(error) + 4 * !equal(error->failure, "unknown") + (*error->service != '\0') +
           (*error->namespace != '\0');
}

/* Apart from the marks with which its carrier closed it. */
static bool is_start_of(const char *part, const char *whole)
{
    size_t length = strlen(part);
    while (length && strchr("\"'}],", part[length - 1]))
        length--;
    return strncmp(part, whole, length) == 0;
}

static bool is_cut_short(const Entry *entry, const Entry *full)
{
    return is_start_of(entry->cause, full->cause) || is_start_of(entry->error.text, full->error.text) ||
           contains_one_of(entry->error.text, "... \u2026 truncated");
}

static bool is_copy_of(const Entry *entry, const Entry *full)
{
    const LogError *part = &entry->error, *whole = &full->error;
    if (entry == full || (*part->service && !equal(part->service, whole->service)) ||
        (*part->namespace && !equal(part->namespace, whole->namespace)))
        return false;
    return equal(part->failure, whole->failure) || (is_vague(part) && part->source == ERROR_API_SERVICE) ||
           (equal(part->failure, "unknown") && is_cut_short(entry, full));
}

static void keep_fullest(Arena *arena, Map *fullest, Key key, const Entry *entry)
{
    const Entry *known = map_get(fullest, key);
    if (!known || detail(&entry->error) > detail(&known->error))
        map_set(arena, fullest, key, entry);
}

static void merge_copies(Collector *collector)
{
    Map fullest = {0};
    for_each_ptr (Entry, entry, collector->entries) {
        keep_fullest(collector->scratch, &fullest, KEY(entry->subject, entry->error.failure), entry);
        keep_fullest(collector->scratch, &fullest, KEY(entry->subject, "any"), entry);
    }
    for_each_ptr (Entry, entry, collector->entries) {
        Entry *full = map_get(&fullest, KEY(entry->subject, "any"));
        if (!is_copy_of(entry, full))
            full = map_get(&fullest, KEY(entry->subject, entry->error.failure));
        if (full->is_merged || !is_copy_of(entry, full))
            continue;
        entry->is_merged = true;
        full->error.copies += entry->error.copies;
    }
}

/* ---- The search ---- */

static const char *find_from(const char *at, const char *end, const Phrase *phrase)
{
    const char *found = find_bytes(at, (size_t)(end - at), phrase->text, strlen(phrase->text));
    return found ? found : end;
}

/* Each phrase is searched for once through the log, and what is read after it ends at its next occurrence. */
static void search(Collector *collector, ErrorPatterns patterns)
{
    const char *floor = collector->log.text.data, *end = floor + collector->log.text.length, *next[PHRASE_COUNT];
    for (size_t i = 0; i < PHRASE_COUNT; i++)
        next[i] = find_from(floor, end, &PHRASES[i]);
    for (;;) {
        size_t first = 0;
        for (size_t i = 0; i < PHRASE_COUNT; i++)
            first = next[i] < next[first] ? i : first;
        const char *start = next[first];
        if (start == end)
            return;
        const char *after = start + strlen(PHRASES[first].text), *limit = after + MIN(end - after, LONGEST_ERROR);
        for (size_t i = 0; i < PHRASE_COUNT; i++) {
            next[i] = next[i] < after ? find_from(after, end, &PHRASES[i]) : next[i];
            limit = i == first || !PHRASES[i].may_be_cause ? MIN(limit, next[i]) : limit;
        }
        if (start < floor)
            continue;
        const char *line_end = memchr(after, '\n', (size_t)(limit - after));
        Scan scan = {patterns, start - MIN(start - floor, LONGEST_NAME), start, after, line_end ? line_end : limit};
        Sighting seen = {0};
        if (!PHRASES[first].read(&scan, &seen))
            continue;
        collect(collector, &seen);
        /* The end of a deprecation or of an unknown cause is a guess, so what follows it is searched too. */
        floor = is_one_of(seen.failure, "deprecated denied unknown") ? after : seen.text.data + seen.text.length;
    }
}

static int by_offset(const void *a, const void *b)
{
    return COMPARE(((const LogError *)a)->offset, ((const LogError *)b)->offset);
}

static void number_lines(LogErrors errors, const LogText *log)
{
    size_t behind = 0;
    for_each (LogError, error, errors) {
        while (behind < log->line_starts.count && log->line_starts.items[behind] <= error->offset)
            behind++;
        error->line = behind + 1;
    }
}

LogErrors log_find_errors(Arena *arena, const Predictions *predictions, Str log)
{
    Arena scratch = {0};
    Collector collector = {
        .arena = arena, .scratch = &scratch, .log = log_text_clean(&scratch, log), .key = buffer_new(&scratch)};
    log_mask_credentials(collector.log.text);
    search(&collector, failure_patterns(&scratch, predictions));
    merge_copies(&collector);
    LogErrors errors = {0};
    for_each_ptr (Entry, entry, collector.entries)
        if (!entry->is_merged)
            vec_push(arena, errors, entry->error);
    for_each (const Str, part, collector.read)
        log_mark_read(*part);
    log_find_object_errors(arena, predictions, collector.log.text, &errors);
    vec_sort(errors, by_offset);
    number_lines(errors, &collector.log);
    arena_free(&scratch);
    return errors;
}

const char *error_source_name(ErrorSource source)
{
    static const char *const names[] = {"admission", "conversion", "api-service", "api-version",
                                        "extension", "server",     "object"};
    return names[source];
}
