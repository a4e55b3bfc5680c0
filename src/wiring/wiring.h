/* Builds the wiring of a bundle. */
#pragma once

#include "wiring/model.h"

/* `previous` may be NULL. Adds to the bundle what controllers will make. */
Wiring *wiring_build(Bundle *bundle, const Wiring *previous, Surroundings around);
/* Whether a misspelt or mistyped field of this object is the cause of whatever else seems wrong with it. */
bool wiring_has_field_fault(const Wiring *wiring, const Object *object);
/* Whether a webhook converts between the versions of a CRD, by its own word or by OLM's. */
bool wiring_converts(const Wiring *wiring, const Object *crd);
/* Whether the object is a webhook, or one that a webhook leads to. */
bool wiring_reaches(const Wiring *wiring, const Object *object);
/* For a missing target without a near miss: the one object that it may have been renamed to, or NULL. */
const Object *wiring_only_candidate(const Wiring *wiring, const Link *link);
/* A network plugin's own policies add to NetworkPolicies, and can name the API server. */
bool is_plugin_policy(const Object *object);
/* Whether a mounted Secret is the one from which the server reads its certificate. */
bool holds_certificate(const Backend *backend, const Mount *mount, const Need *secret);
