/* From a place in rendered text to the line that was written. An Origin without a source means: not found. */
#pragma once

#include "render/rendering.h"
#include "render/template_lines.h"

/* The comments in rendered text that name a file: Helm's, and ours for kustomize. */
#define SOURCE_COMMENT "# Source: "
#define ORIGIN_COMMENT "# Origin: "

/* The template that `# Source:` names, and in it the line that fits best. */
Origin locate_in_chart(Rendering *rendering, const Document *document, Range range);
/* Whether it wrote an object of that kind, or with "" any. */
bool chart_template_wrote(Rendering *rendering, const char *path, const char *kind_name);
/* The lines of a template, read once. */
Template *template_in(Rendering *rendering, Source *source);
/* A path as Helm prints it, which starts with the chart's name, as a path on disk. NULL if it lies in an archive. */
const char *chart_file_of(Rendering *rendering, const char *helm_path);
/* The outermost layer that sets the value, else the file that the object came from. */
Origin locate_in_kustomization(Rendering *rendering, const Document *document, Range range);
/* Where a rendered object is given this namespace, by its file or by a layer, whoever has the last word. Else absent.
 */
Node kustomized_from_namespace(Rendering *rendering, Node object, const char *namespace);
