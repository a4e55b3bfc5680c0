/* What an upgrade does to one version of a CRD. */
#pragma once

#include "wiring/model.h"

bool change_surely_stores(const Change *change, const char *version);
/* It was served, and no longer is. To drop a stored version withdraws nothing: the API server refuses that CRD. */
bool change_withdraws(const Change *change, const char *version);
/* Whether a dump shows a client that writes more than the status with it. */
bool change_has_client(const Change *change, const char *version);
/* Where the new CRD stops serving it. */
Node change_place_of(const Change *change, const char *version);
