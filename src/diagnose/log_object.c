#include "diagnose/log_object.h"

#include "base/platform.h"
#include "diagnose/log_credentials.h"
#include "diagnose/log_predicted.h"
#include "diagnose/log_refusal.h"

#define LOG_READ "\x02"

/* A refusal may print a whole object. */
enum { LONGEST_REFUSAL = 16384, LONGEST_LEAD = 400, LONGEST_MESSAGE = 320 };

void log_mark_read(Str part)
{
    memset((char *)part.data, *LOG_READ, part.length);
}

/* Helm joins its errors, and the indented events of `kubectl describe` are read as one line. */
static bool starts_next_message(const char *at)
{
    return *at == ' ' && (starts_with(at, " && ") || starts_with(at, " Warning ") || starts_with(at, " Normal "));
}

const char *object_message_end(const Scan *scan)
{
    const char *at = scan->at, *end = at + MIN(scan->end - at, LONGEST_MESSAGE);
    for (bool is_open = false; at < end && *at != '\n' && *at != *LOG_READ; at++) {
        bool opens = *at == '"' && !is_open;
        if ((opens && at > scan->at && !strchr(" (=[", at[-1]) && strchr(" ,}\n", at[1])) || starts_next_message(at))
            break;
        is_open ^= *at == '"';
    }
    return at;
}

/* The next search starts after what was read, and each look ahead is bounded, so the time is linear. */
void object_search_each(ObjectSearch *search, Str phrase, ObjectReader *read, const void *context)
{
    const char *first = search->log.data, *end = first + search->log.length;
    for (const char *at = first; (at = find_bytes(at, (size_t)(end - at), phrase.data, phrase.length));) {
        const char *after = at + phrase.length;
        Scan scan = {{0}, at - MIN(at - first, LONGEST_LEAD), at, after, after + MIN(end - after, LONGEST_REFUSAL)};
        read(search, &scan, context);
        arena_free(search->scratch);
        at = after;
    }
}

static const char *quote(Arena *arena, Str part)
{
    return part.length ? replace_all(arena, log_quote(arena, str_trim(part)), LOG_READ, "") : "";
}

static LogError error_of(Arena *arena, const ObjectSighting *seen)
{
    return (LogError){
        .source = ERROR_OBJECT,
        .name = quote(arena, seen->name),
        .kind_name = quote(arena, seen->kind_name),
        .namespace = quote(arena, seen->namespace),
        .group = "",
        .version = "",
        .service = "",
        .url = "",
        .failure = copy_text(arena, seen->failure),
        .text = quote(arena, seen->shown.length ? seen->shown : seen->read),
        .field = quote(arena, seen->field),
        .target = quote(arena, seen->target),
        .wording = quote(arena, seen->wording.length ? seen->wording : seen->read),
    };
}

void object_search_add(ObjectSearch *search, const ObjectSighting *seen)
{
    LogError copy = error_of(search->scratch, seen);
    /* What follows a refused field may be the log's next message. */
    const char *key = format(search->scratch, "%s\n%s\n%s\n%s\n%s", copy.kind_name, copy.name, copy.namespace,
                             copy.target, *copy.field ? copy.field : copy.text);
    size_t *position = typed_get(search->positions, KEY(key)), offset = (size_t)(seen->read.data - search->log.data);
    if (!position) {
        position = typed_ensure(&search->keys, search->positions, KEY(copy_text(&search->keys, key)));
        vec_push(search->arena, *search->errors, error_of(search->arena, seen));
        vec_last(*search->errors).offset = offset;
        *position = search->errors->count;
    }
    LogError *error = &search->errors->items[*position - 1];
    error->offset = MIN(error->offset, offset);
    error->copies++;
    log_mark_read(seen->read);
}

void log_find_object_errors(Arena *arena, const Predictions *predictions, Str log, LogErrors *errors)
{
    Arena scratch = {0};
    ObjectSearch search = {
        .arena = arena, .scratch = &scratch, .predictions = predictions, .log = log, .errors = errors};
    log_find_refusals(&search);
    log_find_predicted(&search);
    arena_free(&search.keys);
}
