/* The built-in and add-on APIs of schemas/, loaded on first use. docs/api-tables.md describes the columns. */
#pragma once

#include "kube/api.h"

/* One group, or all if `group` is NULL. An install names few, and loading all would double the time of a small run. */
const ApiCatalog *api_tables(const char *group);
