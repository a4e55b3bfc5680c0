/* The route of a caller: its Service, the pods behind that, and what they need to start. */
#pragma once

#include "kube/selector.h"
#include "wiring/link.h"
#include "wiring/route/health_model.h"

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

/* A flag, a variable or a webhook's selector that names a namespace in which the bundle has nothing. */
typedef struct {
    Node at;
    const char *namespace;
    const Object *server;
    const Caller *caller; /* NULL unless it is in that webhook's namespaceSelector */
} ForeignNamespace;

/* An object on a route that names no namespace, though others there do. */
typedef struct {
    const Object *object, *placed;
    const Caller *caller;
} UnplacedObject;

typedef struct {
    Vec(ForeignNamespace) foreign;
    Vec(UnplacedObject) unplaced;
} NamespaceUses;

/* ---- The route ---- */

typedef enum { PORT_UNCLAIMED, PORT_SERVED, PORT_ELSEWHERE, PORT_NAME_MISSING } PortState;
typedef enum { NETWORK_OPEN, NETWORK_SOME_ADDRESSES, NETWORK_PODS_ONLY, NETWORK_CLOSED } NetworkState;

/* The private key that a server is told to read, where no mount puts it. */
typedef struct {
    const Setting *path; /* NULL unless it is missing */
    Certainty certainty;
} MissingKey;

/* The names for which a server is told to issue its own certificate, where they lack the one that is called. */
typedef struct {
    Strings names; /* empty unless they lack it */
    Nodes flags;
    Certainty certainty;
} OwnHosts;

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
    const Container *other_program;         /* of a stray that has the port too: what the real server runs */
    const Setting *switched_off, *loopback; /* what keeps the server from listening for calls */
    Node lost_probe;                        /* the port of a probe that can never succeed */
    const Setting *health_flag;             /* shows where that should go; NULL if it names no port of the container */
    bool health_is_off;                     /* that flag turns the health server off */
    NetworkState network;
    Objects policies;
    Node closest_policy_rule;
    const Setting *certificate_path;
    Certainty path_certainty;
    const Mount *certificate_mount;
    MissingKey missing_key;
    OwnHosts own_hosts;
    const WorkloadHealth *health; /* NULL unless the bundle has objects from a cluster */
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
    ServiceHealth health;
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
