/* The phrases by which an error shows in a cleaned log, and how each is read. */
#pragma once

#include "diagnose/failure.h"
#include "diagnose/log.h"
#include "diagnose/log_scan.h"

/* One copy of an error. Its texts are views into the log, and empty where it does not say. */
typedef struct {
    ErrorSource source;
    Str name, group, version, kind_name, service, namespace, url, field;
    Str cause; /* the part of `text` that gives the reason */
    const char *failure;
    Str text;
} Sighting;

typedef struct {
    const char *text;
    bool (*read)(Scan *scan, Sighting *sighting); /* false if it is no error after all */
    bool may_be_cause;                            /* it may be part of an error that starts before it */
} Phrase;

enum { PHRASE_COUNT = 20 };

extern const Phrase PHRASES[PHRASE_COUNT];
