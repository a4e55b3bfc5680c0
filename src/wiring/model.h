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

#include "kube/install_order.h"
#include "kube/selector.h"
#include "pki/pki.h"
#include "wiring/link.h"

typedef struct Caller Caller;
typedef struct Destination Destination;

/* ---- Pods ---- */

/* A volume's source, or a Secret or ConfigMap in the environment, that the kubelet wants before it starts a pod. */
typedef struct {
    Link link;
    bool optional;
    bool is_olm_leftover; /* a certificate that cert-manager made before the operator was packaged for OLM */
    Node source;          /* holds `items` */
    Node missing_key;     /* one that is asked for, and that the target will never have */
} Need;

typedef struct {
    Node node;
    const Container *container;
    const char *path;
    bool volume_found;
    Vec(Need *) secrets;
} Mount;

typedef struct {
    int port;
    Node at;
    const Workload *other; /* NULL for a port that every node uses already */
    Node other_at;
    const char *node_daemon;
} HostPortClash;

typedef struct {
    const Workload *workload;
    Containers containers;
    Link account;
    Vec(Need *) needs;
    Vec(Mount) mounts;
    Vec(const Destination *) destinations;
    Vec(HostPortClash) clashes;
    bool is_scaled_by_other; /* another object names the workload, and may run its pods */
} Pod;

/* ---- Certificates ---- */

typedef enum { ISSUER_UNKNOWN, ISSUER_SELF_SIGNED, ISSUER_CA, ISSUER_ACME } IssuerType;

/* A cert-manager Certificate that a caller depends on. */
typedef struct Issuance {
    const Object *certificate;
    Link issuer;
    IssuerType type;
    Link ca_secret;
    const Object *unfit_signer; /* the Certificate that writes `ca_secret`, if it cannot sign this one */
    bool has_subject;
    bool issuer_is_empty; /* its spec says no way to sign */
    /* What its chain ends in: a self-signed Certificate, a Secret, or NULL if we cannot see. */
    const Object *root;
} Issuance;

/* What a Secret will hold for a server to present. */
typedef struct {
    const Object *secret;
    const Issuance *issuance; /* if cert-manager fills it */
    bool is_contested;
    bool is_for_clients_only;
    Node written;            /* the certificate, if it is in the manifests */
    Node certificate_as_key; /* a tls.key that holds a certificate, and no key */
    PemResult pem;
    DerChain chain;
    Strings names;
    const char *common_name;
    Node names_at;
    bool is_known;
} ServingCertificate;

typedef struct {
    const Object *secret;
    const Object *first, *second;
    Node first_at, second_at;
} SecretContest;

/* ---- The route ---- */

typedef enum { PORT_UNCLAIMED, PORT_SERVED, PORT_ELSEWHERE, PORT_NAME_MISSING } PortState;
typedef enum { NETWORK_OPEN, NETWORK_SOME_ADDRESSES, NETWORK_PODS_ONLY, NETWORK_CLOSED } NetworkState;

/* One workload behind a destination. */
typedef struct {
    Pod *pod;
    const Container *container; /* the one that serves; NULL if the pod has none */
    PortState port_state;
    int port;     /* where traffic arrives; 0 if that is not known */
    Node port_at; /* what shows where the container listens */
    int listens_on;
    bool port_is_only_declared; /* no flag shows it */
    Certainty port_certainty;   /* that it listens there, and not where traffic arrives */
    bool declares_target;
    bool is_stray;                          /* selected beside the real server */
    const Setting *switched_off, *loopback; /* what keeps the server from listening for calls */
    Node lost_probe;                        /* the port of a probe that can never succeed */
    const Setting *health_flag;             /* shows where that should go; NULL if it names no port of the container */
    NetworkState network;
    Objects policies;
    Node closest_policy_rule;
    const Setting *certificate_path;
    Certainty path_certainty;
    const Mount *certificate_mount;
} Backend;

typedef enum { SERVICE_ORDINARY, SERVICE_HEADLESS, SERVICE_EXTERNAL_NAME, SERVICE_NO_SELECTOR } ServiceShape;

/* The pods that a Service selects. */
typedef struct {
    LinkState state;
    Workloads workloads;
    const Workload *near;
    bool near_is_close;
    Certainty certainty;
    const Workload *maker;
} Selection;

/* One port of one Service, shared by all who call it. */
struct Destination {
    const Object *service;
    const char *host;
    const Caller *caller; /* the first one that is not dormant, if any */
    bool fails_closed;
    ServiceShape shape;
    const char *ports_fault; /* why the API server rejects the Service, or NULL */
    Node ports_fault_at;
    Node port, target;
    const Selection *pods;
    Vec(Backend) backends;
    bool has_endpoint;          /* some backend has the target port, as far as we know */
    const Workload *unselected; /* if none has: a workload that does */
};

typedef struct {
    Link service;
    LinkState port_state;
    int port;
    Node port_from;
    Node likely_port; /* where the port is missing, the one that was meant */
    Certainty likely_port_certainty;
    bool is_headless;
    bool is_set_up_at_run_time; /* a workload evidently creates the Service and its certificate */
    bool is_certified;          /* a certificate is issued for the Service's name */
    Destination *destination;   /* NULL unless the Service and its port are found */
} Route;

/* ---- The trust ---- */

typedef enum { INJECT_NONE, INJECT_CERTIFICATE, INJECT_SECRET, INJECT_CLUSTER_CA, INJECT_SERVICE_CA } InjectorKind;

typedef struct {
    InjectorKind kind;
    Node annotation;
    const char *fault; /* why the annotation has no effect, or NULL */
    const char *mended_key, *mended_value;
    Link source;
    const char *source_fault; /* why the source, though found, gives no CA */
    Node source_fault_at;
    const Issuance *issuance;
} Injection;

typedef enum {
    CA_BUNDLE_ABSENT,
    CA_BUNDLE_UNKNOWN,
    CA_BUNDLE_NOT_BASE64,
    CA_BUNDLE_NOT_CERTIFICATES,
    CA_BUNDLE_VALID
} CaBundleState;

typedef struct {
    CaBundleState state;
    PemResult pem;
    DerChain roots;
    bool has_current_root;
    CertificateFacts newest;
} CaBundle;

typedef enum {
    ANCHOR_UNKNOWN,
    ANCHOR_NONE,
    ANCHOR_SKIPPED,
    ANCHOR_SYSTEM,
    ANCHOR_INLINE,
    ANCHOR_INJECTED,
    ANCHOR_PATCHED,
    ANCHOR_OLM,
} Anchor;

typedef enum {
    HANDSHAKE_UNKNOWN,
    HANDSHAKE_OK,
    HANDSHAKE_NOT_MOUNTED,
    HANDSHAKE_WRONG_PATH,
    HANDSHAKE_UNUSABLE,
    HANDSHAKE_WRONG_CA,
    HANDSHAKE_WRONG_NAME,
    HANDSHAKE_OUT_OF_DATE,
} HandshakeResult;

typedef struct {
    HandshakeResult result;
    const Backend *backend; /* NULL if the pods are not visible */
    const ServingCertificate *served;
    const Mount *mount;
    Verification verification;
    bool is_read_from_api; /* nothing mounts the Secret, and the pods may read it themselves */
    Node placeholder;      /* among the names, where they do not fit */
    Certainty certainty;
} Handshake;

/* A ClusterRole's rule for a kind of caller, and the first binding of that role. Either may be absent. */
typedef struct {
    Node rule, binding;
} UnusedRight;

typedef struct {
    Anchor anchor;
    Node ca_bundle_at;
    const CaBundle *ca_bundle;
    const Injection *injection;
    const Workload *patcher;
    const UnusedRight *unused_right; /* with no anchor, what may have been meant to give it one */
    const Setting *patches_other;    /* the patcher is a Job that is told the name of another configuration */
    Vec(Handshake) handshakes;
} Trust;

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

/* ---- Shape, versions, order ---- */

typedef enum { FIELD_UNKNOWN, FIELD_OF_WRONG_TYPE, FIELD_EMPTY } FieldFaultKind;

/* A field of the wiring that the API server drops or cannot decode. */
typedef struct {
    FieldFaultKind kind;
    const Object *object;
    Node at;
    const char *expected; /* the field that was meant, or the type */
} FieldFault;

typedef enum { USE_OBJECT, USE_REFERENCE, USE_SAMPLE, USE_REQUIRED } UseKind;

/* A place that names a group, a version and a kind. */
typedef struct {
    UseKind use;
    const Object *object;
    Node at;
    const char *group, *version, *kind_name;
    const ApiType *type;
    ApiState state;
} VersionUse;

/* An object that must pass a webhook which cannot be up yet. */
typedef struct {
    const Object *object;
    const Caller *caller;
    const Object *server;
    Installer installer;
    bool is_certain; /* the server comes in a later phase, so no timing can save it */
} EarlyObject;

/* A hook or wave that needs an object which is installed after it. */
typedef struct {
    const Object *object, *needed;
    Node from;
    Installer installer;
} LateNeed;

/* A caller of the previous release that stays in the cluster while its Service goes. */
typedef struct {
    const Caller *caller;
    const Object *successor; /* the new definition that is never applied, or NULL */
    Link service;
    bool is_certain;
} StaleCaller;

typedef struct {
    const Object *old, *new;
    const ApiType *old_type, *new_type; /* NULL unless they are CRDs */
    Nodes owned_before;                 /* the entries for the CRD in the previous CSV */
} Change;

/* ---- OLM ---- */

/* An entry of webhookdefinitions or of apiservicedefinitions.owned. */
typedef struct {
    Node node, name_at;
    const char *type; /* "APIService" for the latter */
    Node deployment;  /* absent if the CSV has none of that name */
    Node near_deployment;
    bool is_repeated;
} OlmDefinition;

/* An entry of customresourcedefinitions.owned, or of a definition's conversionCRDs. */
typedef struct {
    Node entry;
    Link crd;
    const ApiType *type;
    bool is_owned;
} OlmCrd;

typedef struct {
    const Object *csv;
    Vec(OlmDefinition) definitions;
    Vec(OlmCrd) owned, converted;
    Objects unowned_crds;
    bool has_aimless_conversion; /* it lists no CRD, or one that is not there: any may have been meant */
    Stream samples;
} OlmPackage;

typedef struct Wiring {
    Arena *arena;
    Bundle *bundle;
    Linker linker;
    Workloads workloads;
    Vec(Caller *) callers;
    Vec(Destination *) destinations;
    Vec(Pod *) pods; /* those behind a caller, and those of BundleSettings.servers */
    Vec(Issuance *) issuances;
    Vec(SecretContest) contests;
    Vec(RuleMatch) rule_matches;
    Vec(VersionUse) version_uses;
    Vec(FieldFault) field_faults;
    Vec(OlmPackage *) packages;
    Vec(EarlyObject) early_objects;
    Vec(LateNeed) late_needs;
    const struct Wiring *previous; /* the release that this one upgrades, or NULL */
    Vec(Change) changes;
    Vec(StaleCaller) stale_callers;
    struct Handover *handover;
    struct Memo *memo;
} Wiring;
