/* The objects of Flux and Argo CD, a helmfile, and text with Flux's variables. No renderer is started. */
#include "fuzz.h"

#include "base/path.h"
#include "cluster/flux.h"
#include "cluster/helmfile.h"
#include "cluster/variables.h"
#include "files/overlay.h"
#include "render/derived.h"

#define ROOT "tests/fixtures/gitops-repository"

/* A file that we write for a renderer reads as the mapping that it was made from, and each line leads back. */
static void require_derivable(Arena *arena, Node mapping)
{
    if (mapping.kind != NODE_MAP || !mapping.count)
        return;
    DerivedFile *file = derived_new(arena);
    derived_put_document(file, mapping);
    Source *source = source_from_text(arena, "derived.yaml", buffer_str(&file->text));
    source->derived = file;
    Stream stream = stream_parse(arena, source, (ParseOptions){0});
    REQUIRE(stream.problems.count || stream_first_root(&stream, source).count == mapping.count);
    for (uint32_t offset = 0; offset < source->text.length; offset += 7) {
        Origin origin = origin_in_written_file(source, (Range){offset, offset + 1});
        REQUIRE(origin.range.start <= origin.range.end && origin.range.end <= origin.source->text.length);
    }
}

static void require_usable(Arena *arena, const Source *source, const Stream *stream, const Deployment *deployment)
{
    REQUIRE(deployment->name && deployment->namespace && deployment->destination && deployment->at.source);
    REQUIRE(deployment->obstacle ? deployment->remedy != NULL
                                 : deployment->path && path_is_within(deployment->path, ROOT));
    for_each (const Values, values, deployment->values)
        require_derivable(arena, values->mapping);
    require_derivable(arena, deployment->settings);
    require_derivable(arena, deployment->changes);
    if (deployment->variables.is_on)
        variables_substitute(arena, &deployment->variables, source, stream);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char path[] = ROOT "/helmfile.yaml";
    Arena arena = {0};
    Overlay *overlay = overlay_new(&arena, &DISK);
    overlay_set(overlay, path, fuzz_text(data, size));
    Workspace workspace = workspace_find(&arena);
    workspace.tree = &overlay->tree;
    Map objects = {0};
    DeploymentReader reader = {.arena = &arena,
                               .workspace = &workspace,
                               .root = ROOT,
                               .destination = "",
                               .objects = &objects,
                               .sources = &(Map){0},
                               .files = &(Strings){0}};
    Source *source = source_from_text(&arena, path, fuzz_text(data, size));
    const Manifest *manifest =
        manifest_read(&arena, source, stream_parse(&arena, source, (ParseOptions){.fast_path = true}), false);
    for_each_ptr (Object, object, manifest->objects) {
        reader_index(&arena, &objects, object);
        flux_index_artifacts(&arena, &objects, object);
    }
    Deployments deployments = {0};
    for_each_ptr (Object, object, manifest->objects)
        if (deployer_of(object))
            deployer_of(object)->read(&reader, object, &deployments);
    helmfile_read(&reader, path, &deployments);
    for (size_t i = 0; i < MIN(deployments.count, 16); i++)
        require_usable(&arena, source, &manifest->stream, deployments.items[i]);
    arena_free(&arena);
    return 0;
}
