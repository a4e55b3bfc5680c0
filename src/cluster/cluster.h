/* A cluster: all that one entry point deploys, to any depth. */
#pragma once

#include "cluster/entries.h"
#include "cluster/install.h"

typedef struct {
    Arena arena;
    const EntryPoint *entry;
    Installs installs; /* in the order in which they were opened */
    size_t deployed;   /* those that stand for a deployment */
    Strings files;     /* of the repository, that it reads; some more than once */
    Strings errors, notices;
} Cluster;

/* It must not move afterwards. */
void cluster_open(Cluster *cluster, const EntryPoint *entry, RenderOptions options);
size_t cluster_bytes(const Cluster *cluster);
void cluster_free(Cluster *cluster);
