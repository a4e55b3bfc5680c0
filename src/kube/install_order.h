/* When Helm or Argo CD creates an object, relative to the others, and how long it stays. */
#pragma once

#include "kube/bundle.h"

typedef enum { INSTALLER_HELM_3, INSTALLER_HELM_4, INSTALLER_ARGO_CD } Installer;

/* A first install and then an upgrade. Argo CD does not tell them apart, and has only the phases of an install. */
typedef enum {
    PHASE_CRDS,
    PHASE_BEFORE,
    PHASE_MAIN,
    PHASE_AFTER,
    PHASE_BEFORE_UPGRADE,
    PHASE_AFTER_UPGRADE,
    PHASE_NEVER,
} Phase;

typedef struct {
    Phase phase;
    long wave; /* a hook's weight, or Argo CD's wave */
    bool is_hook;
    bool is_skipped; /* left out on purpose, or by a hook that the installer does not know */
    Node deleted_by; /* the policy that deletes it once the hooks have succeeded */
    Node at;         /* the annotation that decides it, else the kind */
} Timing;

/* Whether the bundle shows signs of the installer. It may show signs of both. */
bool may_be_installed_by(const Bundle *bundle, Installer installer);
const char *installer_name(Installer installer);
/* The object itself if it is written, else the one for which a controller makes it. */
const Object *installed_cause(const Object *object);
/* The first time that the object is created in this phase or a later one. */
Timing timing_from(Installer installer, const Object *object, Phase earliest);
Timing install_timing(Installer installer, const Object *object);
/* For two objects of one phase. */
bool sorts_before(Installer installer, const Object *first, const Object *second);
bool installs_before(Installer installer, const Object *first, const Object *second);
/* Whether the installer can be made to wait for `first` to be ready before it creates `second`. */
bool waits_between(Installer installer, const Object *first, const Object *second);
/* Helm installs what is in crds/ once, and neither upgrades nor deletes it. */
bool is_in_crds_folder(const Object *object);
/* The first word in a `helm.sh/hook` annotation that Helm does not know, or NULL. */
const char *unknown_helm_hook(Arena *arena, const char *events);
