/* What a ClusterServiceVersion declares, linked to the rest of its bundle. */
#pragma once

#include "wiring/link.h"

/* An entry of webhookdefinitions or of apiservicedefinitions.owned. */
typedef struct {
    Node node, name_at;
    size_t index;     /* in webhookdefinitions */
    const char *type; /* "APIService" for the latter */
    Node deployment;  /* absent if the CSV has none of that name */
    Node near_deployment;
    bool is_repeated;
    const char *missing_field; /* one that it must have, or NULL */
} OlmDefinition;

/* An entry of customresourcedefinitions.owned, or of a definition's conversionCRDs. */
typedef struct {
    Node entry;
    Link crd;
    const ApiType *type;
    bool is_owned;
    Node listed_before_in; /* the definition that converts the same CRD first; may be absent */
} OlmCrd;

/* What a bundle needs of other operators. */
typedef struct {
    Node at;
    const char *property; /* its type in a catalog */
} OlmDependency;

typedef struct {
    const Object *csv;
    bool is_v1; /* installed by operator-controller */
    Node root;  /* that of the CSV, with each misspelt field also under the name that was meant */
    Vec(OlmDefinition) definitions;
    Vec(OlmCrd) owned, converted;
    Vec(OlmDependency) dependencies;
    Nodes repeated_deployments; /* their names */
    Objects unowned_crds;
    bool may_grant_rights; /* the operator may bind roles, so what it installs may have rights that we do not see */
    bool has_aimless_conversion; /* it lists no CRD, or one that is not there: any may have been meant */
    Stream samples;
} OlmPackage;
