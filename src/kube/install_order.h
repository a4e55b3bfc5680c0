/* When Helm or Argo CD creates an object, relative to the others. */
#pragma once

#include "kube/bundle.h"

typedef enum { INSTALLER_UNKNOWN, INSTALLER_HELM_3, INSTALLER_HELM_4, INSTALLER_ARGO_CD } Installer;
typedef enum { PHASE_CRDS, PHASE_BEFORE, PHASE_MAIN, PHASE_AFTER, PHASE_NEVER } Phase;

typedef struct {
    Phase phase;
    long wave; /* a hook's weight, or Argo CD's wave */
    bool is_hook;
    Node at; /* the annotation that decides it, else the kind */
} Timing;

/* Argo CD if its annotations are in use, else Helm 3 if there is any sign of Helm. */
Installer installer_of(const Bundle *bundle);
const char *installer_name(Installer installer);
/* On the first install. What a controller makes has the timing of its cause. */
Timing install_timing(Installer installer, const Object *object);
bool installs_before(Installer installer, const Object *first, const Object *second);
/* Whether the installer can be made to wait for `first` to be ready before it creates `second`. */
bool waits_between(Installer installer, const Object *first, const Object *second);
/* Helm installs what is in crds/ once, and neither upgrades nor deletes it. */
bool is_in_crds_folder(const Object *object);
