/* The trust of a caller: where its CA comes from, and which certificate the pods present. */
#pragma once

#include "kube/cert_manager.h"
#include "pki/pki.h"
#include "wiring/route/model.h"
#include "wiring/trust/certgen_model.h"

/* ---- Certificates ---- */

typedef enum { ISSUER_UNKNOWN, ISSUER_SELF_SIGNED, ISSUER_CA, ISSUER_ACME, ISSUER_REMOTE } IssuerType;

/* Why a `ca` issuer cannot sign with a Secret that is written in the manifests. */
typedef struct {
    const char *fault; /* to follow "which"; NULL if it can */
    const char *error; /* in cert-manager's words */
    Node at;
    bool is_blank; /* the user may be meant to fill it in */
} KeyPairFault;

/* A cert-manager Certificate that a caller depends on. */
typedef struct Issuance {
    const Object *certificate;
    Link issuer;
    IssuerType type;
    Link ca_secret;
    const Object *unfit_signer; /* the Certificate that writes `ca_secret`, if it cannot sign this one */
    KeyPairFault key_pair;
    Rejection rejection, issuer_rejection;
    const char *meant_group; /* where no controller answers to the group in its issuerRef */
    bool issuer_is_empty;    /* its spec says no way to sign */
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

/* ---- The trust ---- */

typedef enum { INJECT_NONE, INJECT_CERTIFICATE, INJECT_SECRET, INJECT_CLUSTER_CA, INJECT_SERVICE_CA } InjectorKind;

typedef struct {
    InjectorKind kind;
    Node annotation;
    const char *fault; /* why the annotation has no effect, or NULL */
    const char *meant_key, *meant_value;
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
    struct {
        const char *sought, *mounted;
    } olm; /* where the server looks for the certificate, and where OLM puts it; only if they differ */
} Handshake;

/* A role's rule to change a kind of object, and the first binding of that role. Either may be absent. */
typedef struct {
    Node rule, binding;
} UnusedRight;

/* An empty Secret that a server mounts for its certificate, and that no workload may update. */
typedef struct {
    const Need *need; /* NULL if there is none */
    const Pod *pod;
    bool is_certain;
    const UnusedRight *unused_right;
} UnfilledSecret;

typedef struct {
    Anchor anchor;
    Node ca_bundle_at;
    const CaBundle *ca_bundle;
    const Injection *injection;
    const Injection *second_injection; /* another controller's annotation, beside one that works; else an empty one */
    bool has_verified_ca_bundle;       /* its caBundle signs all that the pods serve */
    const Workload *patcher;
    const UnusedRight *unused_right; /* with no anchor, what may have been meant to give it one */
    const Setting *patches_other;    /* the patcher is a Job that is told the name of another configuration */
    const Certgen *certgen;          /* the command that writes its CA */
    const Unpatched *unpatched;
    Vec(Handshake) handshakes;
    UnfilledSecret unfilled;
} Trust;

/* The caller has a CA that works without this annotation. */
static inline bool injection_is_spare(const Trust *trust, const Injection *injection)
{
    return injection == trust->second_injection || trust->anchor == ANCHOR_SKIPPED || trust->has_verified_ca_bundle;
}

#define for_each_injection(name, trust)                                                                                \
    for (const Injection *name = (trust)->injection; name;                                                             \
         name = name == (trust)->second_injection ? NULL : (trust)->second_injection)
