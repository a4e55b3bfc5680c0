/* Admission policies and their bindings. */
#pragma once

#include "wiring/model.h"

void link_policies(Wiring *wiring);
