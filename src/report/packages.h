/* What a run over OLM bundles found in each package. */
#pragma once

#include "report/report.h"

/* Nothing for a run of one package, or where all are clean. */
void put_package_table(Buffer *out, const Report *report);
/* Nothing for a run without OLM bundles. */
void json_packages(JsonWriter *json, const Report *report);
