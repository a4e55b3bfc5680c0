/* A variation is a chart rendered again with one thing changed. */
#pragma once

#include "render/render.h"

enum { MOST_VARIATIONS = 20 };

typedef enum {
    VARY_RELEASE,
    VARY_NAMESPACE,
    VARY_OVERRIDE, /* of a name or the namespace */
    VARY_PORT,
    VARY_MODE, /* a string that templates compare */
    VARY_SWITCH_OFF,
    VARY_SWITCH_ON,
} VariationKind;

typedef struct {
    VariationKind kind;
    const char *key; /* NULL for the release name and the namespace */
    const char *value;
    bool is_string;
    bool is_only_declared; /* a port that templates write into port fields, and nowhere else */
} Variation;

typedef Vec(Variation) Variations;

typedef enum { VARIES_NOTHING, VARIES_NAMES, VARIES_ALL } VariationScope;

/* What the wiring of a chart is made of. */
typedef struct {
    Strings templates; /* as Helm names them */
    Strings names;     /* of its Services, Secrets and the like */
    Vec(int) ports;
} WiringParts;

/* All that could break a link, the likeliest first. */
Variations variations_find(Rendering *base, VariationScope scope, const WiringParts *wiring);
/* As in `service.port=8443`. */
const char *variation_title(Arena *arena, const Variation *variation);
/* Any thread may call it. There is no output if the chart refuses the setting. */
Rendered render_variation(Arena *arena, const Rendering *base, const Variation *variation);
