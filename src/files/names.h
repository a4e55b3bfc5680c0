/* What the name of a file says of its content. */
#pragma once

#include <stdbool.h>

bool is_manifest_name(const char *path);
bool is_markdown_name(const char *path);
bool is_archive_name(const char *path);
bool is_kustomization_name(const char *name);
/* As in `install.yaml.tmpl`. */
bool is_template_name(const char *path);
/* It may be a state file of helmfile, by its own name or that of a folder above it. */
bool is_helmfile_name(const char *path);
