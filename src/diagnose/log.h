/* Finds the errors of webhooks, conversions, APIServices and API versions in a log of any shape. */
#pragma once

#include "base/str.h"

typedef enum { ERROR_ADMISSION, ERROR_CONVERSION, ERROR_API_SERVICE, ERROR_API_VERSION } ErrorSource;

/* What the log does not say is "". */
typedef struct {
    ErrorSource source;
    const char *name; /* of the webhook or the APIService */
    const char *group, *version, *kind_name;
    const char *service, *namespace;
    const char *url;
    const char *failure; /* as the rule pages name it, such as "timeout"; else "unknown" */
    const char *text;    /* the first full copy, without escapes or the credentials of URLs */
    size_t line, copies;
} LogError;

typedef Vec(LogError) LogErrors;

/* Each error once, in the order of the log. The time is linear in its length. */
LogErrors log_find_errors(Arena *arena, Str log);
/* "admission", "conversion", "api-service" or "api-version". */
const char *error_source_name(ErrorSource source);
