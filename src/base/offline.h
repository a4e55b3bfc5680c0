/* A second line of defence behind naming remote inputs: on Linux a child cannot open an internet socket, and does not
 * outlive us. Safe between fork and exec. */
#pragma once

#include <stdbool.h>

/* False if the system refused the filter. Where none is tried, for a snap or on another system, true. */
bool confine_child(const char *program);
