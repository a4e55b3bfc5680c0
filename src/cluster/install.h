/* One thing that is installed in a cluster: what a deployment stands for, or a unit from which the cluster starts. */
#pragma once

#include "cluster/deployment.h"
#include "discovery/unit.h"

typedef struct Install {
    const Deployment *deployment; /* NULL for a unit of the plan */
    const struct Install *holder; /* of the object that deploys it; may be NULL */
    const char *destination;
    int depth;
    bool is_superseded; /* a unit of the plan that the cluster deploys too, as when Flux manages itself */
    Unit unit;
    /* Set when it is loaded: */
    Arena arena;
    Snapshot *snapshot;
    Vec(Snapshot *) steps; /* all that were loaded, as a chart is before it is patched */
    Parts parts;
    Strings files; /* of the repository, that it reads */
    Ledger ledger;
} Install;

typedef Vec(Install *) Installs;

/* `root` is that of the repository. Any thread may call it. */
void install_load(Install *install, const char *root, RenderOptions options);
/* Whether it may have objects that we do not see. */
bool install_is_incomplete(const Install *install);
void install_free(Install *install);
