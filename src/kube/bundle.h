/* The objects that are installed together, indexed. References resolve inside one bundle. */
#pragma once

#include "kube/add_ons.h"
#include "kube/api.h"

#include "kube/manifest.h"
#include "kube/release.h"

/* An object that the cluster has already. "" stands for any name or namespace. */
typedef struct {
    const char *kind_name, *name, *namespace;
} Provided;

typedef Vec(Provided) ProvidedObjects;

/* A version in which a cluster has stored objects of a CRD, or may have. */
typedef struct {
    const char *crd, *version;
    bool is_certain;
} KnownStorage;

typedef Vec(KnownStorage) KnownStorages;

/* What is known to install a bundle. */
typedef enum { TOOL_UNKNOWN, TOOL_HELM, TOOL_ARGO_CD, TOOL_FLUX_KUSTOMIZE } Tool;

typedef struct {
    int release;
    Releases all_releases; /* of the run: a fix has to suit each */
    Tool tool;
    const Map *unopened; /* as in UnseenIndex */
    AddOnTargets add_ons;
    Nodes patches; /* of its kustomization files */
    int64_t now;
    const char *namespace; /* for objects that name none; "" to infer it */
    bool namespace_guessed;
    const char *guessed_release_name; /* "" unless we made one up to render a chart */
    bool is_olm_layout;
    bool is_for_olm_v1;   /* operator-controller installs a ClusterServiceVersion, and not OLM v0 */
    bool examples_only;   /* checked for versions, and not linked */
    bool is_named;        /* on the command line, or in the configuration */
    bool is_loose;        /* files that a search found: nothing says that they are applied together */
    bool may_lack_pods;   /* if it has no workload at all, the pods are installed some other way */
    bool is_partial;      /* a step that we cannot run completes it: only a near miss shows that a target is missing */
    bool feeds_olm;       /* it is also packaged for OLM, which supplies certificates */
    bool predates_target; /* an older release, and the target is only our default: it was made for an older cluster */
    bool has_unread_file;
    Node openshift_versions;                /* the range that an OLM bundle declares */
    int last_release;                       /* the Kubernetes release at which that range ends, or 0 */
    Node olm_media_type;                    /* where its annotations say that it is a bundle of OLM v0; may be absent */
    Node olm_annotations;                   /* absent if the bundle has no metadata */
    Nodes olm_dependencies, olm_properties; /* the entries of those lists in its metadata */
    const char *olm_subfolder;              /* the name of a folder among its manifests, or NULL */
    const KnownStorages *stored;            /* of a previous release whose own past is known; else NULL */
    ProvidedObjects provided;
    int moved_port;  /* where a variation has moved a port of the wiring, or 0 */
    Strings servers; /* workloads that serve a webhook with other values, and must start here too */
} BundleSettings;

typedef struct {
    Arena *arena;
    BundleSettings settings;
    Manifests manifests;
    Objects written;             /* as the files have them, in order, those defined twice included */
    Objects of_kind[KIND_COUNT]; /* as the cluster will have them, what controllers make included */
    Map by_identity, by_name, by_namespace, manifest_by_path, type_by_crd;
    ApiCatalog apis;
    UnseenIndex unseen;
    bool is_dump;
    const char *inferred_namespace; /* "" unless one had to be, and could be, inferred */
} Bundle;

/* The manifests are not changed: the bundle has objects of its own, which get their namespaces. */
Bundle *bundle_new(Arena *arena, Manifests manifests, BundleSettings settings);
/* The type as the named release of its add-on has it. A CRD that the bundle installs stays as it is, and so does NULL.
 */
const ApiType *bundle_type_at_target(const Bundle *bundle, const ApiType *type);
/* The type that one of the bundle's CRDs defines. */
const ApiType *bundle_crd_type(const Bundle *bundle, const Object *crd);
/* Adds an object that a controller makes. */
void bundle_add(Bundle *bundle, Object *object);

/* An object of another install of the cluster. */
typedef struct {
    const Object *object;
    const Manifest *manifest;
} Loan;

typedef Vec(Loan) Loans;

/* Adds a copy, unless the bundle has such an object itself. It is not among those that are written. */
void bundle_borrow(Bundle *bundle, Loan loan);
/* NULL if there is none. The namespace of a cluster-scoped kind is ignored. */
Object *bundle_find(const Bundle *bundle, Kind kind, const char *namespace, const char *name);
/* The object with the identity of one from another bundle. */
const Object *bundle_counterpart(const Bundle *bundle, const Object *other);
Objects bundle_named(const Bundle *bundle, Kind kind, const char *name);
/* Sorted by name. */
Objects bundle_in_namespace(const Bundle *bundle, Kind kind, const char *namespace);
const Manifest *bundle_manifest_of(const Bundle *bundle, const Source *source);
/* The written object that holds a node, or NULL. */
const Object *bundle_object_at(const Bundle *bundle, Node node);
