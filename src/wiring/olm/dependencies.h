/* What a bundle needs of other operators, from every place from which a catalog takes it. */
#pragma once

#include "wiring/model.h"

void find_olm_dependencies(Wiring *wiring, OlmPackage *package);
