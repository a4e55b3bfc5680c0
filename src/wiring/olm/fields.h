/* The fields of a ClusterServiceVersion that decide its wiring, as OLM's own CRD has them. */
#pragma once

#include "wiring/model.h"

/* Records the misspelt, unknown and mistyped fields. Returns the CSV's root as it was meant, so that a misspelt field
 * is not reported as missing too. */
Node read_csv_fields(Wiring *wiring, const Object *csv);
/* A field that the definition must have and lacks, or NULL. */
const char *missing_definition_field(Node definition, bool is_api_service);
/* The same for a webhook under OLM v1. No API server sees the CSV there, so nothing gives `containerPort` its default.
 */
const char *missing_v1_definition_field(Node definition);
