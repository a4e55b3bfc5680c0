/* A reference from one object to another by name, resolved once. */
#pragma once

#include "kube/rbac.h"

typedef enum {
    LINK_UNREACHED, /* there is no such reference, or a link before it is broken */
    LINK_FOUND,
    LINK_MISSING,
    LINK_PLACEHOLDER,
    LINK_EXTERNAL, /* in a sibling bundle, or provided by the cluster */
    LINK_UNKNOWN,
} LinkState;

typedef enum { NEAR_NONE, NEAR_NAMESPACE, NEAR_KIND, NEAR_SLIP, NEAR_AFFIX, NEAR_ROLE } NearMiss;

typedef struct {
    LinkState state;
    Kind kind;
    const char *namespace, *name;
    Node from;           /* the name, as it is written */
    Node namespace_from; /* absent where the namespace is the referrer's own */
    const Object *target;
    /* For a missing target: */
    const Object *near;
    NearMiss how;
    bool near_is_only;     /* no other object is as close, so it is a safe fix */
    bool rests_on_guess;   /* it might be found with another namespace or release name */
    const Workload *maker; /* may create it at run time */
} Link;

typedef struct {
    Bundle *bundle;
    Rbac *rbac;
    Identities wanted; /* what is missing here and might be in a sibling */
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
/* Whether one sibling offers all of these. If none does, they are noted as wanted. */
bool linker_sibling_offers(Linker *linker, Identities identities);
