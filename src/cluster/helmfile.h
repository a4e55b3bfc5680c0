/* The releases of a helmfile. helmfile itself is never run: a file can make it start any program, in more ways than its
 * switches turn off. So only what is plain YAML is read, and the rest is named. */
#pragma once

#include "cluster/deployment.h"

/* A quick test of a file whose name suggests it. */
bool looks_like_helmfile(Str text);
/* With those of the helmfiles that it includes. */
void helmfile_read(DeploymentReader *reader, const char *path, Deployments *deployments);
