/* A finding in a chart that a HelmRelease, an Application or a helmfile deploys. */
#pragma once

#include "lint/lint.h"

/* Starts the finding at the value of the release that causes it. If there is none and the chart is not the user's, it
 * starts at the release. What may follow from a value that we do not know becomes a note. */
void finding_lead_with_release(Arena *owner, const Lint *lint, const Rendering *chart, const Draft *draft,
                               bool reads_variable, Finding *finding);
