/* The built-in and add-on APIs of schemas/, loaded on first use. docs/api-tables.md describes the columns. */
#pragma once

#include "kube/api.h"

const ApiCatalog *api_tables(void);
