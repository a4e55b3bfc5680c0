/* The entries that a kustomization leaves commented out, as kubebuilder's scaffold does until webhooks are wanted. */
#pragma once

#include "render/rendering.h"

/* What a fault is for want of. */
typedef struct {
    const char *text;      /* the entry holds it, or a file that the entry names */
    const char *kind_name; /* of the object that it concerns; if NULL, the entry must name the object */
    const char *name;      /* as it is rendered */
} Lack;

/* The first line of the entry that fits best. It has no source if there is none. */
Origin find_commented_out(Rendering *rendering, Lack lack);
