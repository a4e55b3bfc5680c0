/* What Flux's Kustomizations and HelmReleases have in common. */
#pragma once

#include "cluster/deployment.h"

/* With its destination, and what it depends on. */
Deployment *flux_deployment_add(DeploymentReader *reader, const Object *object, Deployments *deployments);
/* The object that a `sourceRef` or a `chartRef` names, or NULL. */
const Object *flux_find_source(DeploymentReader *reader, const Object *referrer, Node reference);
/* For a path in the source that the reference names. */
void flux_use_path(DeploymentReader *reader, Deployment *deployment, const Object *referrer, Node reference,
                   const char *path);
/* The `data` of the ConfigMap that an item of `valuesFrom` or `substituteFrom` names. If that is a Secret, or is not in
 * the cluster, it is absent, and noted as unknown. */
Node flux_find_data(DeploymentReader *reader, Deployment *deployment, const Object *referrer, Node reference);
/* Indexes the artifacts that an ArtifactGenerator makes. Any other object has none. */
void flux_index_artifacts(Arena *arena, Map *objects, const Object *object);
