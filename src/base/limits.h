/* The bounds on input, far above real use. docs/limits.md states them. */
#pragma once

enum {
    LIMIT_FILE_MIB = 128,
    LIMIT_FILE_BYTES = LIMIT_FILE_MIB << 20,
    LIMIT_VALUES_PER_FILE = 10000000,
    LIMIT_ALIASED_VALUES_PER_FILE = 1000000,
    LIMIT_DEPTH = 256,
    LIMIT_PROBLEMS_PER_FILE = 1000,
    LIMIT_FINDINGS_PER_BUNDLE = 25000,
    LIMIT_PLACES_PER_FINDING = 100,
};
