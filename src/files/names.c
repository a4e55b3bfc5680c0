#include "files/names.h"

#include "base/path.h"

bool is_manifest_name(const char *path)
{
    return path_has_extension(path, "yaml yml json");
}

bool is_markdown_name(const char *path)
{
    return path_has_extension(path, "md markdown mdx");
}

bool is_archive_name(const char *path)
{
    return ends_with(path, ".tgz");
}

bool is_kustomization_name(const char *name)
{
    return is_one_of(name, "kustomization.yaml kustomization.yml Kustomization");
}

bool is_template_name(const char *path)
{
    return contains_one_of(path_name(path), ".yaml. .yml.") && !is_manifest_name(path) && !is_markdown_name(path);
}

bool is_helmfile_name(const char *path)
{
    return contains(path, "helmfile") && path_has_extension(path, "yaml yml gotmpl");
}
