/* A unit of work: files that are read together. Plain manifests may turn out to be several bundles. */
#pragma once

#include "render/render.h"

typedef enum { UNIT_PLAIN, UNIT_OLM, UNIT_CHART, UNIT_KUSTOMIZATION, UNIT_EXAMPLES } UnitKind;

typedef struct {
    UnitKind kind;
    const char *name;
    const char *path;
    const char *reason;    /* why it is a bundle, or why it is passed over */
    Strings named_files;   /* these stay one bundle, and must parse */
    Strings found_files;   /* for a chart or a kustomization, every input; an OLM bundle is listed when it is read */
    const char *namespace; /* "" for that of the run */
    const HelmOptions *helm;
    const Kustomization *kustomization;
    size_t group;        /* only units of one group are siblings */
    bool is_required;    /* named or configured: failing to check it fails the run */
    bool values_guessed; /* we turned its switches */
    bool is_variant;     /* a chart again, with other values */
    bool is_passed_over;
} Unit;

typedef Vec(Unit *) Units;

const char *unit_kind_name(UnitKind kind);
