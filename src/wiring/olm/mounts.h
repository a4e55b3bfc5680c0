/* The volumes and mounts that OLM gives a pod for its certificate. */
#pragma once

#include "syntax/node.h"

/* Returns the pod's spec as OLM sends it. */
Node with_olm_certificate(Arena *arena, Node pod, Node secret, bool is_v1);
