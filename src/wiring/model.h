/* The wiring of a bundle: every caller followed to its pods, its certificate and the resources that it matches.
 *
 *   caller -> Service -> port -> pods -> container port           the route
 *     |                           '-> mount -> Secret <- Certificate -> Issuer
 *     |-> caBundle, or whoever injects it ------'                 the trust
 *     '-> rules -> group, version, resource                       the match
 *
 * Everything past a broken link is left unreached, which gives one finding for one cause. Rules read this and never
 * search for themselves. */
#pragma once

#include "wiring/olm/model.h"
#include "wiring/route/order_model.h"
#include "wiring/trust/model.h"
#include "wiring/versions/written_model.h"

/* ---- The match ---- */

typedef enum { RULE_ALIVE, RULE_WRONG_RESOURCE, RULE_WRONG_GROUP, RULE_WRONG_VERSION, RULE_WRONG_SCOPE } RuleFault;

/* One entry of a webhook's or a policy's rules. It is dead only if all its combinations are. */
typedef struct {
    const char *owner_title;
    Node rule;
    RuleFault fault;
    Node at;
    const char *group, *version, *resource;
    const ApiType *type; /* the one that was meant; may be NULL */
    ApiState state;
    bool is_exact;   /* matchPolicy: Exact */
    bool is_covered; /* another rule of the same list matches that resource */
} RuleMatch;

/* ---- Callers ---- */

typedef enum { CALLER_ADMISSION, CALLER_CONVERSION, CALLER_API_SERVICE, CALLER_EXTENSION } CallerKind;

typedef struct {
    const char *fault; /* why the API server rejects it, or NULL */
    const char *host;
    const char *service, *namespace; /* "" unless the host is the name of a Service */
} Url;

/* Whatever makes the control plane call a Service. */
struct Caller {
    CallerKind kind;
    const Object *owner;
    Node node;
    const char *name, *title;
    Node name_at;
    Node client, service, url_at;
    Node review_versions;
    const Caller *namesake; /* an earlier webhook of the configuration with the same name */
    Url url;
    const char *client_fault; /* why the API server rejects the client configuration, or NULL */
    Node client_fault_at;
    bool is_legacy;  /* written as v1beta1, with that version's defaults */
    bool is_dormant; /* a conversion webhook with nothing to convert */
    bool fails_closed, matches_exactly;
    Route route;
    Trust trust;
    Answer blocks_own_pods;
    Node blocking_rule;
};

/* Two webhooks, each of which is called for the pods of the other. */
typedef struct {
    const Caller *caller, *other; /* the other may be part of another install */
    Node rule, other_rule;
    Answer is_certain;
} MutualDeadlock;

/* ---- Shape and versions ---- */

typedef enum { FIELD_UNKNOWN, FIELD_PERHAPS_NEWER, FIELD_OF_WRONG_TYPE, FIELD_EMPTY, FIELD_REFUSED } FieldFaultKind;

/* A field of the wiring that the API server drops, cannot decode or refuses. */
typedef struct {
    FieldFaultKind kind;
    const Object *object;
    Node at;
    const char *expected; /* the field that was meant, the type, or why it is refused */
    bool is_read;         /* the wiring reads the mapping that it is in, or a CRD requires the field */
    Node mapping;         /* of a refused one: where the path `field` starts */
    const char *field, *error;
} FieldFault;

/* A ValidatingAdmissionPolicyBinding whose policy is not in the bundle. */
typedef struct {
    const Object *binding;
    Node name;
    const Object *meant; /* a policy that nothing binds, or NULL */
} DanglingBinding;

typedef enum {
    USE_OBJECT,
    USE_REFERENCE,
    USE_SAMPLE,
    USE_REQUIRED,
    USE_EMBEDDED,
    USE_PATCH_TARGET,
    USE_POLICY_RULE,
} UseKind;

/* A place that names a group, a version and a kind. */
typedef struct {
    UseKind use;
    const Object *object; /* NULL in a kustomization file */
    Node at;
    const char *group, *version, *kind_name;
    const ApiType *type;
    ApiState state;
    const char *drop_in; /* the apiVersion to write, if nothing else has to change and all targets serve it; or NULL */
    bool is_harmless;    /* a target or a rule that may still select what it is meant to */
} VersionUse;

/* A caller of the previous release that stays in the cluster while its Service goes. */
typedef struct {
    const Caller *caller;
    const Object *successor; /* the new definition that is never applied, or NULL */
    Link service;
    bool is_certain;
} StaleCaller;

/* A version that a cluster with the previous release has in status.storedVersions, or may have. */
typedef struct {
    const char *name;
    Node at; /* what says so */
    bool is_certain;
} StoredVersion;

typedef struct {
    const Object *old, *new;
    const ApiType *old_type, *new_type; /* NULL unless they are CRDs */
    Nodes owned_before;                 /* the entries for the CRD in the previous CSV */
    Vec(StoredVersion) stored;
    WrittenVersions written;
    Node lost_conversion; /* the previous release's conversion webhook, if the upgrade takes it from the CRD */
} Change;

typedef struct Wiring {
    Arena *arena;
    Bundle *bundle;
    Linker linker;
    Workloads workloads;
    Vec(Caller *) callers;
    Vec(Destination *) destinations;
    Vec(Pod *) pods; /* those behind a caller, and those of BundleSettings.servers */
    PodGuards guards;
    Vec(MutualDeadlock) deadlocks;
    Vec(Issuance *) issuances;
    Vec(SecretContest) contests;
    Vec(Certgen *) certgens;
    Vec(RuleMatch) rule_matches;
    Vec(VersionUse) version_uses;
    WrittenVersions written_versions;
    Vec(FieldFault) field_faults;
    Vec(DanglingBinding) dangling_bindings;
    Vec(OlmPackage *) packages;
    OrderFaults order;
    NamespaceUses namespaces;
    const struct Wiring *previous; /* the release that this one upgrades, or NULL */
    Vec(Change) changes;
    Vec(StaleCaller) stale_callers;
    struct Handover *handover;
    struct Memo *memo;
} Wiring;
