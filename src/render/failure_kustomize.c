#include "render/failure.h"

#include "base/path.h"
#include "files/gitignore.h"
#include "kube/secrets.h"
#include "render/messages.h"
#include "render/remote.h"

static void blame(Rendering *rendering, Node at, const char *cause)
{
    rendering->fault = format(rendering->arena, "this kustomization does not build: %s", cause);
    rendering->fault_at = at;
}

static void blame_missing(Rendering *rendering, const Kustomization *layer, const Workspace *workspace)
{
    Arena *arena = rendering->arena;
    const KustomizationEntry *entry = layer->entries.items;
    while (entry->at.text != layer->missing.items[0].text)
        entry++;
    if (gitignore_covers(arena, workspace->root, workspace_absolute(arena, workspace, entry->path))) {
        rendering->obstacle = format(arena, "%s does not exist, and git ignores it", entry->path);
        rendering->remedy = "run the step of your build that generates it";
        return;
    }
    /* The kustomization was read once for all bundles; a finding needs a source of its own. */
    const char *file = entry->at.source->path;
    rendering_parsed_file(rendering, file); /* hides its secrets */
    blame(rendering, node_at_range(rendering_file(rendering, file), entry->at.range),
          format(arena, "there is no \"%s\"", url_without_credentials(arena, entry->written)));
}

bool find_remote_obstacle(Rendering *rendering, const Kustomization *layer)
{
    Arena *arena = rendering->arena;
    if (layer->remote.count) {
        rendering->obstacle = format(arena, "%s includes %s, which is remote", layer->file,
                                     url_without_credentials(arena, layer->remote.items[0].text));
        rendering->remedy = "hooklint does not download anything: pipe `kustomize build` into `hooklint -`, or keep a "
                            "copy with `kustomize localize`";
    }
    return layer->remote.count > 0;
}

bool find_kustomize_obstacle(Rendering *rendering, const Kustomization *layer, const Workspace *workspace)
{
    if (!can_leave_out_remotes(layer)) {
        find_remote_obstacle(rendering, layer);
    } else if (layer->missing.count) {
        blame_missing(rendering, layer, workspace);
    }
    return rendering->obstacle || rendering->fault;
}

static void add_if_broken(Rendering *rendering, Map *seen, const char *path)
{
    if (!map_add(rendering->arena, seen, KEY(path)) || !stream_first_error(rendering_parsed_file(rendering, path)))
        return;
    Source *source = rendering_file(rendering, path);
    credentials_hide_unparsed(source, (Range){0, (uint32_t)source->text.length});
    vec_push(rendering->arena, rendering->broken_files, path);
}

/* A generator's files need not be YAML, so beside the resources only a patch that kustomize names can be broken. */
static void find_broken_files(Rendering *rendering, const Kustomizations *layers, const char *message)
{
    if (!contains(message, "yaml: ") && !contains(message, "unable to parse"))
        return;
    Map seen = {0};
    for_each_ptr (Kustomization, layer, *layers) {
        add_if_broken(rendering, &seen, layer->file);
        for_each_ptr (const char, path, layer->resources)
            add_if_broken(rendering, &seen, path);
        for_each (const KustomizationEntry, entry, layer->entries)
            if (!entry->included && contains(message, entry->written))
                add_if_broken(rendering, &seen, entry->path);
    }
}

/* kustomize wraps a cause in one clause for each layer, the innermost last. */
static const char *failing_file(Rendering *rendering, const Kustomizations *layers, const char *message)
{
    const char *file = rendering->main_file, *latest = NULL;
    for_each_ptr (Kustomization, layer, *layers) {
        const char *at = strstr(message, format(rendering->arena, " path '%s': ", layer->real_folder));
        if (at && (!latest || at > latest)) {
            latest = at;
            file = layer->file;
        }
    }
    return file;
}

void explain_kustomize_failure(Rendering *rendering, const char *message, Strings command)
{
    Arena *arena = rendering->arena;
    find_broken_files(rendering, rendering->layers, message);
    if (rendering->broken_files.count)
        return;
    /* A component's error is quoted once more for each component around it. */
    const char *unescaped = replace_all(arena, replace_all(arena, message, "\\n", " "), "\\", "");
    Quote quote = message_quote(arena, "kustomize", rendering_shorten_paths(rendering, unescaped));
    if (equal(quote.cause, "refused")) {
        rendering->obstacle = format(arena, "kustomize: %s", quote.text);
        rendering->remedy = "hooklint does not enable plugins or lift load restrictions: pipe your own `kustomize "
                            "build` into `hooklint -`";
        return;
    }
    const char *file = failing_file(rendering, rendering->layers, message);
    rendering_parsed_file(rendering, file); /* hides its secrets */
    Source *source = rendering_file(rendering, file);
    blame(rendering, node_at_range(source, line_around(source, 0)),
          quote.text ? quote.text : message_withheld(arena, command));
}
