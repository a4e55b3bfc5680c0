/* The repository and the cluster so far, as a deployer sees them. */
#pragma once

#include "files/workspace.h"
#include "kube/object.h"
#include "render/chart_store.h"
#include "syntax/stream.h"

typedef struct {
    Arena *arena;
    const Workspace *workspace;
    const char *root;        /* of the repository, as paths are shown */
    const char *destination; /* of the install that holds the object */
    const ChartStore *charts;
    const Map *objects; /* of the installs that are open */
    const Map *sources; /* Flux's, from anywhere in the run */
    Strings remotes;
    Strings *files;  /* that it has read, beside those of the installs */
    bool has_missed; /* an object that an install which is not open yet may have */
} DeploymentReader;

/* "" where it is only our guess. */
const char *stated_namespace(const Object *object);
void reader_index(Arena *arena, Map *objects, const Object *object);
/* `namespace` is "" for any. */
const Object *reader_find(DeploymentReader *reader, const char *kind_name, const char *namespace, const char *name);
/* Whether the address of a git repository has the name of this one, or is not known. */
bool reader_is_named_by(const DeploymentReader *reader, const char *url);
/* Without remotes, any may be this one. */
bool reader_may_be_in(const DeploymentReader *reader, const char *url);
/* A path from the root of the repository as it is shown, or NULL if nothing is there or it leads outside. */
const char *reader_path(const DeploymentReader *reader, const char *path);
/* The same from a folder that is shown. */
const char *reader_path_from(const DeploymentReader *reader, const char *folder, const char *path);
/* The documents of a file, with its credentials hidden. */
Stream reader_parse(const DeploymentReader *reader, const char *path);
