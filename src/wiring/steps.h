/* The steps of wiring_build, in the order in which they run, and what they share. Private to this folder. */
#pragma once

#include "wiring/wiring.h"

/* In seconds. A chart makes its certificates while it is rendered, which is after we have read the clock. */
enum { RENDERING_GRACE = 24 * 3600 };
enum { CONTROLLER_RUNTIME_PORT = 9443 };

#define NAMESPACE_NAME_LABEL "kubernetes.io/metadata.name"

/* What a step leaves for later ones. */
typedef struct Handover {
    MapOf(const Node) olm_converted;                  /* CRD names, to the conversion that OLM writes over theirs */
    MapOf(SecretContest) contested;                   /* Secrets, to those who fill them */
    MapOf(const Object) secrets_by_host;              /* DNS names, to the Secret that is issued for them */
    MapOf(const ServingCertificate) job_certificates; /* Secrets, to what a Job's flags promise */
    MapOf(const Setting) patched_by_jobs;  /* names of configurations, and Jobs' accounts, to the flag that names one */
    MapOf(const Certgen) certgen_creates;  /* Secrets, and accounts, to the command that creates one */
    MapOf(const Certgen) certgen_patches;  /* kinds and names, to the command that writes their CA */
    MapOf(WrittenVersions) written_by_crd; /* by its name */
    Map certgen_jobs;                      /* the set of Jobs that run either command */
    Map scaled;        /* the set of workloads that another object takes its pods from, or scales up from zero */
    Map in_use;        /* the set of Secrets and ConfigMaps that a workload names */
    bool has_webhooks; /* some caller is not an APIService */
} Handover;

/* What a step has worked out already. Each member belongs to one file. */
typedef struct Memo {
    MapOf(bool) has_field_fault;
    MapOf(Workloads) workloads_by_label;
    MapOf(Selection) selections;
    MapOf(Destination) destinations;
    MapOf(Pod) pods;
    MapOf(Objects) policies;
    MapOf(Issuance) issuances;
    MapOf(ServingCertificate) serving_certificates;
    MapOf(Injection) injections;
    MapOf(CaBundle) ca_bundles;
    MapOf(Verification) verifications;
    MapOf(UnusedRight) unused_rights;
    Map noted_contests;
    int issuer_depth;
    bool has_plugin_policies;
} Memo;

void expand_olm(Wiring *wiring);
void add_made_secrets(Wiring *wiring);
void index_workloads(Wiring *wiring);
void read_certificate_jobs(Wiring *wiring);
void link_olm_crds(Wiring *wiring);
void read_callers(Wiring *wiring);
void follow_route(Wiring *wiring, Caller *caller);
void find_backends(Wiring *wiring, Destination *destination);
void mark_strays(Wiring *wiring, Destination *destination);
void check_probes(const Destination *destination, Backend *backend);
void evaluate_network(Wiring *wiring, Backend *backend);
void find_anchor(Wiring *wiring, Caller *caller);
void shake_hands(Wiring *wiring, Caller *caller);
void find_olm_certificate(Wiring *wiring, Caller *caller);
void find_unfilled_secret(Wiring *wiring, Caller *caller);
void follow_certgen(Wiring *wiring, Caller *caller);
void find_deadlock(Wiring *wiring, Caller *caller);
void read_health(Wiring *wiring);
void find_mutual_deadlocks(Wiring *wiring);
void find_host_port_clashes(Wiring *wiring);
void find_namespace_uses(Wiring *wiring);
void match_rules(Wiring *wiring);
void find_version_uses(Wiring *wiring);
void check_install_order(Wiring *wiring);
void find_written_versions(Wiring *wiring);
void compare_with_previous(Wiring *wiring);

/* Records the faults in the fields of an object that the wiring reads, once. True if it has any. */
bool inspect_shape(Wiring *wiring, const Object *object);
const Object *add_made_secret(Wiring *wiring, const Object *maker, Node name);
/* The Secret, which joins the bundle unless it is there. */
Object *add_secret_named(Wiring *wiring, const Object *maker, const char *namespace, Node name);
/* False only where the target's keys are all known. */
bool may_have_key(Wiring *wiring, const Object *target, const char *key);
const char *job_flag_value(Arena *arena, const Workload *job, const Container *container, const Setting *setting);
void promise_certificate(Wiring *wiring, const Object *secret, Strings names, Node names_at);
/* False if the container does not run kube-webhook-certgen. Once all are read, link_certgens follows their flags. */
bool read_certgen(Wiring *wiring, const Workload *workload, const Container *container);
void link_certgens(Wiring *wiring);
const Certgen *certgen_patch_of(const Wiring *wiring, const Object *owner);
/* Whether the CA that it writes for the caller signs the certificate in that Secret. */
Answer certgen_trusts(const Wiring *wiring, const Caller *caller, const Object *served);
/* The port of a flag that says where to listen, else 0. */
int setting_port(const Setting *setting);
/* Whether the value of a flag for a port or an address means that there is to be no server. */
bool setting_closes_port(const Setting *setting);
/* What tells the container to serve no webhooks, or NULL. */
const Setting *find_off_switch(const Backend *backend);
/* The same for the flag that places its one TLS server, which serves an APIService too. */
const Setting *find_closed_secure_port(const Backend *backend);
void find_own_hosts(Wiring *wiring, const Destination *destination, Backend *backend);
/* The flag by which the caller's patcher, a Job, names another configuration and not this one; or NULL. */
const Setting *job_patches_other(Wiring *wiring, const Caller *caller);
/* One that has the port which the destination names, or NULL. */
const Workload *workload_with_port(const Wiring *wiring, const Destination *destination);
const Selection *select_pods(Wiring *wiring, const Object *service);
/* All the Pods from a cluster that the Service selects. */
Workloads select_live_pods(Wiring *wiring, const Object *service);
const char *service_of_slice(const Object *slice);
Pod *pod_of(Wiring *wiring, const Workload *workload);
/* Notes the Secrets and ConfigMaps that a workload names: they are no near miss for another. */
void mark_needs_in_use(Wiring *wiring, const Workload *workload);
const Issuance *issuance_of(Wiring *wiring, const Object *certificate);
/* Keeps the Secret for secret-claimed-twice, if two controllers write it. */
void note_contest(Wiring *wiring, const char *namespace, const char *secret_name);
/* It has no value in any entry. */
bool secret_is_blank(const Object *secret);
bool secret_may_be_filled(Wiring *wiring, const Object *secret);
/* `key` is the entry that holds the certificate; NULL for the usual ones. */
const ServingCertificate *serving_certificate_of(Wiring *wiring, const Object *secret, const char *key);
/* The decoded value of a Secret's entry, and where it is written. False if it has none. */
bool secret_value(Arena *arena, const Object *secret, const char *key, Str *value, Node *at);
/* Sets both injections of the caller's trust. */
void find_injections(Wiring *wiring, Caller *caller, bool is_set_by_olm);
bool patcher_may_be_unseen(const Wiring *wiring, const Caller *caller);
const UnusedRight *find_unused_right(Wiring *wiring, Kind kind);
bool injection_is_broken(const Injection *injection);
/* The annotation that names the Secret which OpenShift's service CA issues for a Service. */
Node service_ca_secret(const Object *service);
void find_certificate_path(Wiring *wiring, const Destination *destination, Backend *backend);
/* Whether an admission webhook is called when such an object is created, and by which rule. */
Answer webhook_guards(const Wiring *wiring, const Caller *caller, const ApiType *type, const Object *object,
                      Node labels, Node *rule);

static inline Key object_key(const Object *object)
{
    return KEY(object->kind_name, object->namespace, object->name);
}
