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
    bool is_certain; /* the server comes in a later phase, so no timing can save it */
} EarlyObject;

/* A hook or wave that needs an object which is installed after it. */
typedef struct {
    const Object *object, *needed;
    Node from;
    Installer installer;
} LateNeed;

typedef struct {
    Vec(EarlyObject) early_objects;
    Vec(LateNeed) late_needs;
} OrderFaults;
