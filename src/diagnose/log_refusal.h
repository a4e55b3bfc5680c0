/* The API server's refusals in a log: of a field, of an object that it cannot decode, and by RBAC. */
#pragma once

#include "diagnose/log_object.h"

void log_find_refusals(ObjectSearch *search);
/* The path in the first `spec.x: Invalid value` or the like. Empty if there is none. */
Str first_refused_field(Str text);
