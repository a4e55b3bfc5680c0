/* Where the sources have what a render lacks, and leave it out. An Origin without a source means: nowhere. */
#pragma once

#include "render/rendering.h"

typedef struct {
    const char *text;      /* that the sources would hold for it */
    const char *kind_name; /* of the object that it concerns; if NULL, the sources must name the object */
    const char *name;      /* as it is rendered */
} Lack;

/* The first line of the entry that fits best, in a kustomization. The text may be in a file that the entry names. */
Origin find_commented_out(Rendering *rendering, Lack lack);
/* The condition around it, in the one template of a chart that has it and did not write it. */
Origin find_switched_off(Rendering *rendering, Lack lack);
