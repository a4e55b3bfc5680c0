/* `dependsOn` between deployments. */
#pragma once

#include "cluster/install.h"

/* An error that names a cycle, or NULL. */
const char *find_dependency_cycle(Arena *arena, Installs installs);
