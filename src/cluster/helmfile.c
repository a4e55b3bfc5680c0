#include "cluster/helmfile.h"

#include "base/limits.h"
#include "base/path.h"
#include "cluster/folders.h"
#include "cluster/parameters.h"
#include "kube/names.h"
#include "kube/secrets.h"

#define TEMPLATE_ADVICE "pipe `helmfile template` into `hooklint -`"

/* One helmfile with its bases. */
typedef struct {
    DeploymentReader *reader;
    Arena *arena;
    const char *path, *folder;
    Deployments *deployments;
    Map *met;    /* the files that are read already */
    Nodes parts; /* its documents, each after its bases */
} State;

bool looks_like_helmfile(Str text)
{
    for (Str line; str_next_line(&text, &line);)
        if (str_starts_with(line, "releases:") || str_starts_with(line, "helmfiles:"))
            return true;
    return false;
}

/* ---- Files ---- */

static void name_unread(const State *state, const char *name, Node at, const char *obstacle)
{
    deployment_give_up(deployment_add(state->reader, name, at, state->deployments), obstacle, TEMPLATE_ADVICE);
}

/* An action in quotes is a string of YAML. Any other changes the structure, even where the file still parses. */
static bool has_bare_action(Node node)
{
    if (node.kind != NODE_MAP && node.kind != NODE_LIST)
        return false;
    bool has = starts_with(node.source->text.data + node.range.start, "{{");
    for (size_t i = 0; i < node.count && !has; i++)
        has = has_bare_action(node.children[i]) || contains(node.children[i].key, "{{");
    return has;
}

static void add_parts(State *state, const char *path, bool is_base)
{
    Stream stream = reader_parse(state->reader, path);
    bool is_template = str_find(tree_source(state->reader->workspace->tree, state->arena, path)->text, "{{") != NULL,
         is_whole = true;
    for_each (const Document, document, stream.documents) {
        is_whole &= !document->broken && !has_bare_action(document->root);
        if (document->broken || has_bare_action(document->root))
            continue;
        for_each_item (base, is_base ? (Node){0} : node_get(document->root, "bases")) {
            const char *found = reader_path_from(state->reader, state->folder, node_text(base));
            if (found)
                add_parts(state, found, true);
        }
        vec_push(state->arena, state->parts, document->root);
    }
    const Problem *problem = stream_first_error(&stream);
    if (is_whole ||
        (is_base && !looks_like_helmfile(tree_source(state->reader->workspace->tree, state->arena, path)->text)))
        return;
    name_unread(state, format(state->arena, "helmfile %s", path),
                problem ? problem->at : stream.documents.items[0].root,
                is_template || !problem
                    ? "it is a template, and hooklint reads only plain releases"
                    : format(state->arena, "line %u does not parse: %s",
                             source_position(problem->at.source, problem->at.range.start).line, problem->message));
}

/* The last part that has it wins. */
static Node find_in_parts(const State *state, const char *section, const char *name)
{
    Node found = {0};
    for_each (const Node, part, state->parts) {
        Node entries = node_get(*part, section);
        found = node_or(entries.kind == NODE_LIST ? node_find(entries, "name", name) : node_get(entries, name), found);
    }
    return found;
}

/* ---- One release ---- */

static Node with_template(const State *state, Node release, const char *name, Node exceptions)
{
    for_each_entry (field, find_in_parts(state, "templates", name)) {
        Node own = node_get(release, field.key), joined = node_or(own, field);
        if (field.kind == NODE_LIST && is_one_of(field.key, "values set setString secrets")) {
            joined = field;
            for_each_item (item, own)
                joined = node_append(state->arena, joined, item);
        }
        if (!node_lists(exceptions, field.key))
            release = node_with(state->arena, release, field.key, joined);
    }
    return release;
}

static Node completed(const State *state, Node release)
{
    Arena *arena = state->arena;
    Node inherited = node_get(release, "inherit"), usual = {0};
    for_each_item (entry, inherited)
        release = with_template(state, release, text_at(entry, "template"), node_get(entry, "except"));
    for_each (const Node, part, state->parts)
        usual = node_or(node_get(*part, "defaultInherit"), usual);
    for_each_item (name, node_is_scalar(usual) ? node_append(arena, usual, usual) : usual)
        if (!node_is_set(node_find(inherited, "template", node_text(name))))
            release = with_template(state, release, node_text(name), (Node){0});
    Parameters parameters = {0};
    parameters_add(arena, &parameters, "Release.Name", node_get(release, "name"));
    parameters_add(arena, &parameters, "Release.Namespace", node_get(release, "namespace"));
    return parameters_fill(arena, parameters, release);
}

static void read_chart(const State *state, Node release, Deployment *deployment)
{
    Arena *arena = state->arena;
    const char *chart = text_at(release, "chart"), *version = text_at(release, "version");
    const char *path = *chart && *chart != '/' ? reader_path_from(state->reader, state->folder, chart) : NULL;
    Node repository = find_in_parts(state, "repositories", text_before(arena, chart, '/'));
    const char *url = text_at(repository, "url");
    if (!*chart || is_variable(chart) || is_variable(version)) {
        deployment_give_up(deployment, "a template names its chart", TEMPLATE_ADVICE);
    } else if (path && !node_is_set(repository)) {
        deployment->path = path;
    } else if (starts_with(chart, "oci://") || node_is_true(node_get(repository, "oci"))) {
        const char *address = *url ? format(arena, "oci://%s/%s", url, text_after(chart, '/')) : chart,
                   *tag = text_after(path_name(address), ':');
        deployment_use_registry(state->reader, deployment,
                                str_copy(arena, (Str){address, strlen(address) - strlen(tag) - (*tag != '\0')}),
                                *tag ? tag : version);
    } else if (strchr("./", *chart) || strchr(chart, ':') || !strchr(chart, '/')) {
        deployment_give_up(
            deployment, format(arena, "its chart is not in this repository: %s", url_without_credentials(arena, chart)),
            TEMPLATE_ADVICE);
    } else {
        deployment_use_chart(state->reader, deployment,
                             (ChartRequest){*url ? url : format(arena, "@%s", text_before(arena, chart, '/')),
                                            text_after(chart, '/'), version});
    }
}

static bool holds_action(Node node)
{
    bool holds = contains(node_text(node), "{{") || starts_with(node_text(node), "ref+");
    for (size_t i = 0; (node.kind == NODE_MAP || node.kind == NODE_LIST) && i < node.count && !holds; i++)
        holds = holds_action(node.children[i]);
    return holds;
}

static void read_values(const State *state, Node entry, Deployment *deployment)
{
    Arena *arena = state->arena;
    const char *path = node_is_scalar(entry) ? reader_path_from(state->reader, state->folder, entry.text) : NULL;
    bool is_template = path && ends_with(path, ".gotmpl") &&
                       str_find(tree_source(state->reader->workspace->tree, arena, path)->text, "{{");
    if (entry.kind == NODE_MAP || (path && !is_template))
        vec_push(arena, deployment->values, (Values){path, entry});
    if (entry.kind == NODE_MAP ? holds_action(entry) : !path || is_template)
        vec_push(arena, deployment->unknown,
                 entry.kind == NODE_MAP ? "its templates" : url_without_credentials(arena, node_text(entry)));
}

static void read_settings(const State *state, Node list, bool as_string, Deployment *deployment)
{
    for_each_item (setting, list) {
        Node value = node_get(setting, "value");
        if (node_is_scalar(value) && !holds_action(value))
            deployment_set(state->reader, deployment, text_at(setting, "name"), value, as_string);
        else
            vec_push(state->arena, deployment->unknown,
                     format(state->arena, "its setting %s", text_at(setting, "name")));
    }
}

static void read_release(const State *state, Node written)
{
    Arena *arena = state->arena;
    Node release = completed(state, written);
    if (node_is_false(node_get(release, "installed")))
        return;
    const char *name = text_at(release, "name"), *namespace = text_at(release, "namespace");
    Deployment *deployment = deployment_add(state->reader, deployment_name(arena, "helmfile release", namespace, name),
                                            node_get(written, "name"), state->deployments);
    deployment->tool = TOOL_HELM;
    deployment->is_chart = true;
    deployment->namespace = namespace;
    deployment->helm.release_name = name;
    deployment->destination = node_text_or(node_get(release, "kubeContext"), deployment->destination);
    for_each_entry (field, release)
        if (is_one_of(field.key, "condition installedTemplate valuesTemplate setTemplate jsonPatches "
                                 "strategicMergePatches transformers postRenderer dependencies forceNamespace") ||
            (equal(field.key, "installed") && field.kind != NODE_BOOL))
            deployment_give_up(deployment, format(arena, "only helmfile can work out its `%s`", field.key),
                               TEMPLATE_ADVICE);
    read_chart(state, release, deployment);
    const Tree *tree = state->reader->workspace->tree;
    if (deployment->path && tree_type(tree, deployment->path) == FILE_FOLDER &&
        tree_type(tree, path_join(arena, deployment->path, "Chart.yaml")) != FILE_REGULAR) {
        deployment->is_chart = false;
        deployment->resources = folder_resources(arena, state->reader->workspace, deployment->path,
                                                 (FolderScan){.extensions = "yaml yml", .recurses = true});
        return;
    }
    for_each_item (entry, node_get(release, "values"))
        read_values(state, entry, deployment);
    for_each_item (entry, node_get(release, "secrets"))
        vec_push(arena, deployment->unknown,
                 node_is_scalar(entry) ? url_without_credentials(arena, entry.text) : "its secrets");
    read_settings(state, node_get(release, "set"), false, deployment);
    read_settings(state, node_get(release, "setString"), true, deployment);
}

/* ---- Helmfiles ---- */

static void read_state(State state, int depth);

static void read_included(const State *state, Node entry, int depth)
{
    Arena *arena = state->arena;
    const char *written = node_text(node_or(node_get(entry, "path"), entry));
    const char *folder = reader_path_from(state->reader, state->folder, path_folder(arena, written));
    FolderEntries entries = {0};
    size_t matches = 0;
    if (folder && depth < LIMIT_DEPLOYMENT_DEPTH && !node_get(entry, "selectors").count)
        tree_list(state->reader->workspace->tree, arena, folder, &entries);
    for_each (const FolderEntry, file, entries) {
        if (file->type == FILE_FOLDER || !path_matches(path_name(written), file->name))
            continue;
        read_state((State){state->reader,
                           arena,
                           path_join(arena, folder, file->name),
                           folder,
                           state->deployments,
                           state->met,
                           {0}},
                   depth + 1);
        matches++;
    }
    if (!matches)
        name_unread(state, format(arena, "helmfile %s", url_without_credentials(arena, written)), entry,
                    format(arena, "only helmfile can work out what %s includes of it", state->path));
}

static void read_state(State state, int depth)
{
    if (!map_add(state.arena, state.met, KEY(state.path)))
        return;
    add_parts(&state, state.path, false);
    for_each (const Node, part, state.parts) {
        for_each_item (entry, node_get(*part, "helmfiles"))
            read_included(&state, entry, depth);
        for_each_item (release, node_get(*part, "releases"))
            read_release(&state, release);
    }
}

void helmfile_read(DeploymentReader *reader, const char *path, Deployments *deployments)
{
    read_state((State){reader, reader->arena, path, path_folder(reader->arena, path), deployments, &(Map){0}, {0}}, 0);
}
