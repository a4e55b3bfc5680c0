/* Where and why a template failed, read from the message of Helm 3 or Helm 4. */
#pragma once

#include "render/rendering.h"

typedef enum {
    TEMPLATE_OTHER_ERROR,
    TEMPLATE_REFUSAL,   /* `required` or `fail` */
    TEMPLATE_NO_HELPER, /* `subject` is its name */
    TEMPLATE_NO_MAP,    /* `subject` is the key that is not in the values, such as `a.b` */
    TEMPLATE_NO_STRING, /* the same, where a function needs a string */
} TemplateErrorKind;

typedef struct {
    const char *subject;
    const char *path; /* of the innermost template; NULL if it is not on the disk */
    uint32_t line;
    TemplateErrorKind kind;
} TemplateError;

TemplateError template_error_read(Rendering *rendering, const char *message);
/* A form that holds no value, for the cache, and the way back from it. */
const char *template_error_summary(Rendering *rendering, TemplateError error);
TemplateError template_error_from_summary(Rendering *rendering, const char *summary);
/* The entry of values.yaml that was meant by the missing key, or an absent node. */
Node template_error_meant_key(Rendering *rendering, TemplateError error);
