/* Finds the errors that are about an object, not about a call. Each kind is one pass through the log, which overwrites
 * what it has read, so no text counts twice. */
#pragma once

#include "base/map.h"
#include "diagnose/log.h"
#include "diagnose/log_scan.h"

/* One copy of an error. Its texts are empty where the log does not say. */
typedef struct {
    const char *failure;
    Str kind_name, name, namespace, field, target;
    Str read;           /* the part of the log that it takes up */
    Str wording, shown; /* as LogError's wording and text; the same as `read` if empty */
} ObjectSighting;

typedef struct {
    Arena *arena;   /* of the errors */
    Arena *scratch; /* freed after each sighting */
    const Predictions *predictions;
    Str log;
    LogErrors *errors;
    Arena keys;
    MapOf(size_t) positions; /* in `errors`, counted from 1 */
} ObjectSearch;

/* Is given the surroundings of a phrase, and adds what it finds there. */
typedef void ObjectReader(ObjectSearch *search, Scan *scan, const void *context);

void log_mark_read(Str part);
/* Appends to `errors`, in no order. */
void log_find_object_errors(Arena *arena, const Predictions *predictions, Str log, LogErrors *errors);

void object_search_each(ObjectSearch *search, Str phrase, ObjectReader *read, const void *context);
void object_search_add(ObjectSearch *search, const ObjectSighting *seen);
/* Where the message at the cursor ends: with its line, with its carrier's quote, or after a few sentences. */
const char *object_message_end(const Scan *scan);
