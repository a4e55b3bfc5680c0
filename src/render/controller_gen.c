#include "render/controller_gen.h"

#include "base/path.h"
#include "kube/conventions.h"

static const char MARKER[] = "+kubebuilder:webhook:";

enum { MOST_FOLDERS = 20000, MOST_LEVELS_UP = 5 };

typedef struct {
    bool is_read;
    size_t folders;
    Vec(Origin) all;
} Markers;

bool is_controller_gen_output(const Source *source)
{
    enum { HEAD_BYTES = 512 };
    Str head = str_slice(source->text, 0, HEAD_BYTES);
    if (str_find(source->text, "{{"))
        return false;
    return str_find(head, "controller-gen.kubebuilder.io/version") ||
           (starts_with(path_name(source->path), "manifests.") && str_find(head, "WebhookConfiguration") &&
            str_find(source->text, "\n- admissionReviewVersions:"));
}

static void read_file(Rendering *rendering, const char *path, Markers *markers)
{
    Arena scratch = {0};
    bool has_marker = str_find(tree_source(rendering->tree, &scratch, path)->text, MARKER) != NULL;
    arena_free(&scratch);
    if (!has_marker)
        return;
    Source *source = rendering_file(rendering, path);
    for (const char *at = source->text.data; (at = strstr(at, MARKER)); at++) {
        uint32_t start = (uint32_t)(at - source->text.data);
        vec_push(rendering->arena, markers->all,
                 origin_at(source, (Range){start, start + (uint32_t)strcspn(at, "\r\n")}, false));
    }
}

static void read_folder(Rendering *rendering, const char *folder, Markers *markers)
{
    FolderEntries entries = {0};
    if (markers->folders++ < MOST_FOLDERS)
        tree_list(rendering->tree, rendering->arena, folder, &entries);
    for_each (const FolderEntry, entry, entries) {
        const char *name = entry->name;
        if (entry->type == FILE_FOLDER && *name != '.' && !name_means(name, MEANS_VENDOR_FOLDER) &&
            !equal(name, "testdata"))
            read_folder(rendering, path_join(rendering->arena, folder, name), markers);
        else if (entry->type == FILE_REGULAR && ends_with(name, ".go") && !ends_with(name, "_test.go"))
            read_file(rendering, path_join(rendering->arena, folder, name), markers);
    }
}

/* The folder of the Go module, or NULL. */
static const char *module_around(Rendering *rendering, const char *path)
{
    for (int i = 0; i < MOST_LEVELS_UP; i++) {
        path = path_join(rendering->arena, path, "..");
        if (tree_type(rendering->tree, path_join(rendering->arena, path, "go.mod")) == FILE_REGULAR)
            return path;
    }
    return NULL;
}

Origin find_webhook_marker(Rendering *rendering, const Source *output, const char *webhook, bool is_mutating)
{
    Markers *markers = rendering_index(rendering, "markers", output, sizeof *markers);
    const char *module = markers->is_read ? NULL : module_around(rendering, output->path);
    if (module)
        read_folder(rendering, module, markers);
    markers->is_read = true;
    for_each (const Origin, marker, markers->all) {
        Str text = str_slice(marker->source->text, marker->range.start + strlen(MARKER), marker->range.end);
        Strings arguments = split(
            rendering->arena, replace_all(rendering->arena, str_copy(rendering->arena, str_trim(text)), "\"", ""), ',');
        if (strings_contain(arguments, format(rendering->arena, "name=%s", webhook)) &&
            strings_contain(arguments, "mutating=true") == is_mutating)
            return *marker;
    }
    return (Origin){0};
}
