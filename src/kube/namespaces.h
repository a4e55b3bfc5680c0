/* Gives a namespace to the objects that name none: the one that the user stated, or the one that the bundle's own
 * references expect. It is never simply `default`. */
#pragma once

#include "kube/bundle.h"

void namespaces_assign(Bundle *bundle);
