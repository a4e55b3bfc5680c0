/* Why a render failed, in words that are safe to show: a finding in its sources, or an obstacle with a remedy. */
#pragma once

#include "render/completion.h"

/* `command` renders the chart as we did, and holds no secret. */
void explain_helm_failure(Rendering *rendering, const Completion *completion, const char *message, Strings command);
/* No values help a template that names a helper or a key wrongly. False if it failed for another reason. */
bool blame_wrong_name(Rendering *rendering, const Completion *completion, const char *message);
/* What stops a build, as far as it shows without running kustomize. False if nothing does. */
bool find_kustomize_obstacle(Rendering *rendering, const Kustomization *layer, const Workspace *workspace);
/* False if the layer has no remote entry. */
bool find_remote_obstacle(Rendering *rendering, const Kustomization *layer);
void explain_kustomize_failure(Rendering *rendering, const char *message, Strings command);

#define PULL_ADVICE "fill a --chart-dir with the `helm pull` commands that `hooklint bundles` prints"
