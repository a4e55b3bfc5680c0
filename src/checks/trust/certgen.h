/* What kube-webhook-certgen adds to rules that are about more than it. */
#pragma once

#include "checks/checks.h"

/* For secret-not-found. */
void report_missing_ca_secrets(Lint *lint, const Wiring *wiring);
/* For ca-missing, where the caller's trust has `unpatched`. */
Draft *report_unpatched(Lint *lint, const Caller *caller);
/* For ca-mismatch, where `patch` reads another Secret than the one that is served. */
Draft *report_other_ca(Lint *lint, const Caller *caller, const Object *served);
/* Says which keys `create` writes, if it makes this Secret. */
void explain_certgen_keys(Lint *lint, Draft *draft, const Object *secret);
