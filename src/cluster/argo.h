/* What Argo CD's Applications and ApplicationSets have in common. */
#pragma once

#include "cluster/deployment.h"

/* `application` has the `metadata` and the `spec` of one. It is named as if it were in the namespace of `object`. */
void argo_read_application(DeploymentReader *reader, const Object *object, Node application, Deployments *deployments);
