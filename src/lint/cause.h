/* What a finding is about. Reports of one rule with the same cause are one finding, whatever their words. */
#pragma once

#include "wiring/link.h"

typedef struct {
    const char *kind_name; /* NULL if the cause is the reported field itself */
    const char *namespace, *name;
    const char *detail;  /* tells apart the causes of one rule in one object or field */
    Certainty certainty; /* of the weakest fact that the finding rests on */
} Cause;

/* The field that is reported: each such place needs its own edit. */
Cause cause_here(const char *detail);
/* One edit to this object repairs every place that is reported. */
Cause cause_in(const Object *object, const char *detail);
/* The target that is missing. */
Cause cause_of_link(const Link *link);
Cause cause_resting_on(Cause cause, Certainty certainty);

/* A ClusterServiceVersion's name holds the release, as in `shop.v1.2.0`. This is `1.2.0`, or "" for any other object.
 */
const char *release_in_name(const char *kind_name, const char *name);
/* The text without what changes by itself: that release, and the hash that kustomize appends. */
const char *lasting_text(Arena *arena, const char *text, const char *release);
