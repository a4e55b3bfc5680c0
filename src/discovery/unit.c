#include "discovery/unit.h"

const char *unit_kind_name(UnitKind kind)
{
    static const char *const names[] = {"manifests", "olm", "chart", "kustomization", "examples"};
    return names[kind];
}
