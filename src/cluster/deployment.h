/* What Flux, Argo CD and helmfile each say in their own words: install this folder or chart, in this namespace, with
 * these changes. A deployer reads its objects into this one form, and nothing else knows their fields. */
#pragma once

#include "cluster/reader.h"
#include "kube/bundle.h"
#include "render/chart_store.h"
#include "render/render.h"

/* A file of the repository, or else a mapping. */
typedef struct {
    const char *path;
    Node mapping;
} Values;

typedef struct {
    Map known; /* the text of each variable, by its name */
    bool is_on;
    bool is_complete; /* no source of variables is out of sight, so a default holds */
} Variables;

typedef struct {
    const char *name;  /* as in `HelmRelease apps/web` */
    const char *owner; /* the same for all sources of one Application */
    Node at;
    const char *destination;       /* "" for the cluster of the entry point */
    const char *namespace;         /* of objects that name none; "" if it is not known */
    const char *path;              /* NULL if it is not at hand */
    const char *obstacle, *remedy; /* why it cannot be opened, or NULL */
    Strings unknown;               /* values that we cannot read, such as `Secret "values"` */
    Strings depends_on;            /* names of deployments */
    Tool tool;

    bool is_chart;
    bool is_foreign; /* the chart is not part of the repository */
    bool skips_crds;
    ChartRequest request; /* for such a chart; else its name is NULL */
    HelmOptions helm;     /* without `values` */
    Vec(Values) values;   /* later ones win */
    Node settings;        /* single values, which win over those */

    Strings resources; /* for a folder without a kustomization: its files, and the folders in it that have one */
    Node changes;      /* fields that are added to the folder's kustomization, or that patch the chart's output */
    Variables variables;
} Deployment;

typedef Vec(Deployment *) Deployments;

typedef struct {
    const char *group, *kind_name;
    const char *folder_fields; /* where it names the folders that it deploys, with spaces between */
    void (*read)(DeploymentReader *reader, const Object *object, Deployments *deployments);
} Deployer;

extern const Deployer FLUX_KUSTOMIZATION, FLUX_HELM_RELEASE, FLUX_INSTANCE, FLUX_RESOURCE_SET, ARGO_APPLICATION,
    ARGO_APPLICATION_SET;

/* NULL if the object deploys nothing, or is read back from a cluster. */
const Deployer *deployer_of(const Object *object);
/* A quick test that spares parsing. */
bool may_hold_deployers(Str text);

const char *deployment_name(Arena *arena, const char *kind_name, const char *namespace, const char *name);
Deployment *deployment_add(DeploymentReader *reader, const char *name, Node at, Deployments *deployments);
/* Appends one that is named after the object. */
Deployment *deployment_add_for(DeploymentReader *reader, const Object *object, Deployments *deployments);
/* The first reason stands. */
void deployment_give_up(Deployment *deployment, const char *obstacle, const char *remedy);
/* Sets `path`, or gives up. `url` is that of the git repository, or "" if it is not known. */
void deployment_use_path(DeploymentReader *reader, Deployment *deployment, const char *url, const char *path);
/* The same for a chart of a Helm repository or a registry. */
void deployment_use_chart(DeploymentReader *reader, Deployment *deployment, ChartRequest request);
/* The same where the address ends with the chart's name. */
void deployment_use_registry(DeploymentReader *reader, Deployment *deployment, const char *url, const char *version);
/* As --set does, or --set-string. */
void deployment_set(DeploymentReader *reader, Deployment *deployment, const char *key, Node value, bool as_string);
/* For one value that we cannot read. */
void deployment_set_unknown(DeploymentReader *reader, Deployment *deployment, const char *key, Node at);
/* Values that are written as YAML inside a string. */
void deployment_add_text_values(DeploymentReader *reader, Deployment *deployment, Node text);
/* A mapping with those fields that are set. `keys` has a space between its words. */
Node pick_fields(Arena *arena, Node mapping, const char *keys);
/* Adds the `components` of these options to the changes, but for the absent ones if the options allow that. */
void deployment_add_components(DeploymentReader *reader, Deployment *deployment, Node options);
