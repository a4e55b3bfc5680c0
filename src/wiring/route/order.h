/* What the two halves of check_install_order share. */
#pragma once

#include "wiring/steps.h"

typedef Vec(Installer) Installers;

bool installed_together(const Wiring *wiring, Installer installer, const Object *a, const Object *b);
/* Records that the CRD, which may be NULL, is not there for its object. True if so. */
bool check_own_crd(Wiring *wiring, Installers installers, const Object *object, const Object *crd);
void find_late_needs(Wiring *wiring, Installers installers);
