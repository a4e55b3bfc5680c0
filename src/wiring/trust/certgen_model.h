/* kube-webhook-certgen: `create` makes a Secret with a new CA, and `patch` writes that CA into configurations. */
#pragma once

#include "wiring/link.h"

typedef enum { PATCH_API_SERVICE, PATCH_VALIDATING, PATCH_MUTATING, PATCH_TARGET_COUNT } PatchTargetKind;

typedef struct {
    Link link;         /* unreached if the command leaves this kind alone */
    Node switched_off; /* the flag that does that */
} PatchTarget;

/* Why the command exits with an error. */
typedef enum {
    CERTGEN_WORKS,
    CERTGEN_PATCHES_NOTHING,
    CERTGEN_INVALID_POLICY,
    CERTGEN_MAY_NOT_READ,
    CERTGEN_LACKS_CA_KEY,
    CERTGEN_LACKS_TARGET,
} CertgenFault;

/* One container that runs it. */
typedef struct Certgen {
    const Workload *workload;
    const Container *container;
    bool is_patch;
    Node command_at;
    const char *namespace;
    const char *ca_key, *certificate_key, *private_key;
    Link secret;
    PatchTarget targets[PATCH_TARGET_COUNT];
    CertgenFault fault;
    Node fault_at;
    const Link *fault_link;
    bool is_blamed; /* a caller that gets no CA speaks for its fault */
} Certgen;

typedef enum { UNPATCHED_NO_COMMAND, UNPATCHED_OTHER_NAME, UNPATCHED_SWITCHED_OFF, UNPATCHED_KIND } UnpatchedReason;

/* A caller whose pods serve a certificate from `create`, and that no `patch` reaches. */
typedef struct {
    const Certgen *certgen;
    UnpatchedReason reason;
    Node at;
    const Workload *other_patcher; /* may write the CA all the same */
} Unpatched;
