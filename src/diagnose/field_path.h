/* Compares the field that the API server names with the one at which a finding is. */
#pragma once

#include "base/str.h"

typedef enum {
    FIELD_OTHER,
    FIELD_NEAR, /* one holds the other, they end in the same key, or they are in one mapping below `spec` */
    FIELD_SAME,
} FieldFit;

/* Positions in lists count where both paths have them. */
FieldFit field_fit(const char *refused, const char *written);
