/* The manifests that controller-gen writes from the markers in a project's Go code. They have no header that says so.
 */
#pragma once

#include "render/rendering.h"

bool is_controller_gen_output(const Source *source);
/* The `+kubebuilder:webhook` marker of a webhook in such a file. It has no source if there is none. */
Origin find_webhook_marker(Rendering *rendering, const Source *output, const char *webhook, bool is_mutating);
