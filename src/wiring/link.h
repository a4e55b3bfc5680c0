/* A reference from one object to another by name, resolved once. */
#pragma once

#include "kube/conventions.h"
#include "kube/rbac.h"
#include "wiring/siblings.h"

typedef enum {
    LINK_UNREACHED, /* there is no such reference, or a link before it is broken */
    LINK_FOUND,
    LINK_MISSING,
    LINK_PLACEHOLDER,
    LINK_EXTERNAL, /* in a sibling bundle, or provided by the cluster */
    LINK_UNKNOWN,
} LinkState;

typedef enum { NEAR_NONE, NEAR_NAMESPACE, NEAR_KIND, NEAR_TYPO, NEAR_AFFIX, NEAR_ROLE } NearMiss;

typedef struct {
    LinkState state;
    Kind kind;
    const char *namespace, *name;
    Node from;           /* the name, as it is written */
    Node namespace_from; /* absent where the namespace is the referrer's own */
    const Object *target;
    bool is_in_sibling;
    /* For a missing target: */
    const Object *near;
    NearMiss how;
    bool near_is_only;     /* no other object is as close, so it is a safe fix */
    Certainty certainty;   /* assumed, if it might be found with another namespace or release name */
    const Workload *maker; /* may create it at run time */
} Link;

/* A webhook that fails closed and may be called for new pods, with the wiring that it is part of. */
typedef struct {
    const struct Wiring *wiring;
    const struct Caller *caller;
} PodGuard;

typedef Vec(PodGuard) PodGuards;

/* An object that an earlier install of the cluster has too, in another form. */
typedef struct {
    const Object *own, *other;
    const char *other_install;
    Node own_at, other_at;  /* where they differ */
    bool differs_in_schema; /* and in nothing else */
} Rival;

/* What the other installs of its cluster mean for a bundle. */
typedef struct {
    Loans loans;
    const ApiCatalog *apis; /* of the CRDs that the cluster gets */
    PodGuards guards;       /* the bundle's own too */
    Vec(Rival) rivals;
} ClusterView;

/* What the other bundles of the run have. Zeroed, there are none. */
typedef struct {
    const Siblings *siblings;
    const Inventory *own;
    const ApiCatalog *apis; /* of their CRDs */
    const ClusterView *cluster;
} Surroundings;

/* A target that the bundle lacks. For pods, the name is a label that they would have. */
typedef struct {
    Kind kind;
    const char *namespace, *name;
} Missed;

typedef struct {
    Bundle *bundle;
    Rbac *rbac;
    Surroundings around;
    bool misses_target; /* so a sibling could change a verdict */
    bool misses_type;   /* so another bundle's CRD could */
    Vec(Missed) missed;
    Map reached; /* by kind, namespace and name */
    Map unknown; /* the references that could not be judged */
} Linker;

typedef struct {
    Kind kind;
    const char *namespace, *name;
    Node from, namespace_from;
    const Object *referrer;
    const Map *in_use;           /* kinds, namespaces and names that are no near miss, since they serve another end */
    const Workload *cannot_make; /* needs the target in order to start */
} Reference;

Link link_resolve(Linker *linker, Reference reference);
void linker_note_reached(Linker *linker, const Object *object);
/* As Missed names pods. */
const char *label_as_name(Arena *arena, Node label);
/* Counts a reference that could not be judged, once for each target. */
void linker_note_unknown(Linker *linker, const char *what, const char *namespace, const char *name);
