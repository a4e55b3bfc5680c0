/* Finds the errors of webhooks, conversions, APIServices, API versions and objects in a log of any shape. */
#pragma once

#include "diagnose/prediction.h"

typedef enum {
    ERROR_ADMISSION,
    ERROR_CONVERSION,
    ERROR_API_SERVICE,
    ERROR_API_VERSION,
    ERROR_EXTENSION,
    ERROR_SERVER, /* from the log of the server that is called */
    ERROR_OBJECT, /* an object is refused, or does not start to work */
} ErrorSource;

/* What the log does not say is "". */
typedef struct {
    ErrorSource source;
    const char *name; /* of the caller, the object, or the server's pod */
    const char *group, *version, *kind_name;
    const char *service, *namespace;
    const char *url;
    const char *failure; /* as the rule pages name it, such as "timeout"; else "unknown" */
    const char *text;    /* the first full copy, without escapes or the credentials of URLs */
    const char *field;   /* that is refused */
    const char *target;  /* what the error is about besides its object: a Secret, a key, a path, an account */
    const char *wording; /* what rule pages are matched against. It may hold any value, so it is never shown */
    size_t offset;       /* in the cleaned log */
    size_t line, copies;
} LogError;

typedef Vec(LogError) LogErrors;

/* Each error once, in the order of the log. The time is linear in its length. */
LogErrors log_find_errors(Arena *arena, const Predictions *predictions, Str log);
/* As docs/diagnosis.md names it. */
const char *error_source_name(ErrorSource source);
