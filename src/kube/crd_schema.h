/* Comparing the schemas of a CRD's versions. */
#pragma once

#include "kube/api.h"

/* In their fields and the types of those; descriptions and validations do not count. */
bool crd_schemas_differ(const ApiVersion *a, const ApiVersion *b);
