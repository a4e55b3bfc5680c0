/* What goes wrong through the order in which an installer creates objects. */
#pragma once

#include "kube/install_order.h"
#include "wiring/route/model.h"

/* An object that must pass a webhook which cannot be up yet. */
typedef struct {
    const Object *object;
    const Caller *caller;
    const Object *server;
    Installer installer;
    bool is_certain; /* the server comes in a later phase, so no timing can save it, with any installer */
} EarlyObject;

typedef enum {
    ABSENT_NOT,
    ABSENT_UNTIL_LATER,
    ABSENT_UNTIL_READY,      /* it comes after the pods, so only an install that waits for them fails */
    ABSENT_FROM_CRDS_FOLDER, /* Helm resolves the kinds of a release before it creates any of it */
    ABSENT_ON_INSTALL,       /* a hook of other events */
    ABSENT_AFTER_HOOKS,      /* deleted by its policy */
    ABSENT_AFTER_INSTALL,    /* the same, but the first pods may start in time */
} Absence;

/* An object that needs another at a time when the installer has not made it yet, or has deleted it. */
typedef struct {
    const Object *object, *needed;
    Node from;
    Installer installer;
    Absence absence;
    const Pod *pod;     /* NULL unless the object is a workload */
    bool is_on_upgrade; /* the first install works */
    bool may_work;      /* with the bundle's other installer, or since a workload may create what is needed */
} LateNeed;

typedef struct {
    Vec(EarlyObject) early_objects;
    Vec(LateNeed) late_needs;
} OrderFaults;
