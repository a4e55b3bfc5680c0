#include "cluster/deployment.h"

#include "base/limits.h"
#include "base/path.h"
#include "kube/names.h"
#include "kube/secrets.h"
#include "render/failure.h"

static const Deployer *const DEPLOYERS[] = {&FLUX_KUSTOMIZATION, &FLUX_HELM_RELEASE, &FLUX_INSTANCE,
                                            &FLUX_RESOURCE_SET,  &ARGO_APPLICATION,  &ARGO_APPLICATION_SET};

const Deployer *deployer_of(const Object *object)
{
    for (size_t i = 0; i < COUNT_OF(DEPLOYERS) && object->kind == KIND_OTHER && !object->is_live; i++)
        if (equal(object->kind_name, DEPLOYERS[i]->kind_name) && equal(object->group, DEPLOYERS[i]->group))
            return DEPLOYERS[i];
    return NULL;
}

bool may_hold_deployers(Str text)
{
    for (size_t i = 0; i < COUNT_OF(DEPLOYERS); i++)
        if (contains(text.data, DEPLOYERS[i]->group) && contains(text.data, DEPLOYERS[i]->kind_name))
            return true;
    return false;
}

const char *deployment_name(Arena *arena, const char *kind_name, const char *namespace, const char *name)
{
    return format(arena, "%s %s%s%s", kind_name, namespace, *namespace ? "/" : "", name);
}

Deployment *deployment_add(DeploymentReader *reader, const char *name, Node at, Deployments *deployments)
{
    Deployment *deployment = NEW(reader->arena, Deployment);
    *deployment = (Deployment){.name = name,
                               .owner = name,
                               .at = at,
                               .destination = reader->destination,
                               .namespace = "",
                               .helm = {.release_name = ""},
                               .settings = node_make_map(at),
                               .changes = node_make_map(at)};
    vec_push(reader->arena, *deployments, deployment);
    return deployment;
}

Deployment *deployment_add_for(DeploymentReader *reader, const Object *object, Deployments *deployments)
{
    return deployment_add(reader,
                          deployment_name(reader->arena, object->kind_name, stated_namespace(object), object->name),
                          node_get(object->root, "kind"), deployments);
}

void deployment_give_up(Deployment *deployment, const char *obstacle, const char *remedy)
{
    if (deployment->obstacle)
        return;
    deployment->obstacle = obstacle;
    deployment->remedy = remedy;
}

/* ---- Folders and charts ---- */

void deployment_use_path(DeploymentReader *reader, Deployment *deployment, const char *url, const char *path)
{
    Arena *arena = reader->arena;
    const char *shown = reader_path(reader, path);
    /* Without remotes, that the path is here has to tell. But every repository has a root. */
    bool is_elsewhere = !reader_is_named_by(reader, url) &&
                        (reader->remotes.count || !shown || equal(shown, path_clean(arena, reader->root)));
    if (is_elsewhere)
        deployment_give_up(deployment,
                           format(arena, "it comes from another repository, %s", url_without_credentials(arena, url)),
                           "run hooklint in that repository");
    else if (!shown || (!deployment->is_chart && tree_type(reader->workspace->tree, shown) != FILE_FOLDER))
        deployment_give_up(deployment, format(arena, "this repository has no folder \"%s\"", path),
                           "correct the path, or run hooklint in the repository that has it");
    else
        deployment->path = shown;
}

void deployment_use_chart(DeploymentReader *reader, Deployment *deployment, ChartRequest request)
{
    deployment->is_foreign = true;
    if (!*request.name || is_variable(request.name)) {
        deployment_give_up(deployment, "the name of its chart is not known", "name the chart");
        return;
    }
    request.version = is_variable(request.version) ? "" : request.version;
    deployment->request = request;
    deployment->path = chart_store_find(reader->charts, reader->arena, request);
    if (!deployment->path)
        deployment_give_up(deployment,
                           format(reader->arena, "its chart has not been pulled: %s%s%s", request.name,
                                  *request.version ? " " : "", request.version),
                           PULL_ADVICE);
}

void deployment_use_registry(DeploymentReader *reader, Deployment *deployment, const char *url, const char *version)
{
    const char *name = path_name(url),
               *repository = str_copy(reader->arena, (Str){url, (size_t)(name - url) - (name > url)});
    deployment_use_chart(
        reader, deployment,
        (ChartRequest){repository, name, equal(version, "latest") ? "" : text_before(reader->arena, version, '@')});
}

/* ---- Values and changes ---- */

static NodeKind kind_as_set(const char *text)
{
    if (is_one_of(text, "true false"))
        return NODE_BOOL;
    if (equal(text, "0") || (*text != '0' && parse_count(text, &(int){0})))
        return NODE_INTEGER;
    return equal(text, "null") ? NODE_NULL : NODE_STRING;
}

/* A plain key becomes part of a values file, so that a finding can lead to its line. Helm reads the others. */
void deployment_set(DeploymentReader *reader, Deployment *deployment, const char *key, Node value, bool as_string)
{
    Arena *arena = reader->arena;
    const char *text = node_text(value);
    bool is_list = *text == '{' && ends_with(text, "}");
    if (is_list || !*key || strpbrk(key, "[\\,=") || split(arena, key, '.').count > LIMIT_DEPTH) {
        Strings *options = as_string ? &deployment->helm.set_string : &deployment->helm.set;
        const char *escaped = replace_all(arena, replace_all(arena, text, "\\,", ","), ",", "\\,");
        vec_push(arena, *options, format(arena, "%s=%s", key, is_list ? text : escaped));
        return;
    }
    value.kind = (uint8_t)(as_string ? NODE_STRING : kind_as_set(text));
    value.text = text;
    value.count = 0;
    deployment->settings = node_with(arena, deployment->settings, key, value);
}

void deployment_set_unknown(DeploymentReader *reader, Deployment *deployment, const char *key, Node at)
{
    deployment_set(reader, deployment, key, node_make_scalar(at, NODE_STRING, "${UNKNOWN}"), true);
}

void deployment_add_text_values(DeploymentReader *reader, Deployment *deployment, Node text)
{
    Stream stream = stream_parse_embedded(reader->arena, text, str_of(node_text(text)));
    Node root = stream_first_root(&stream, text.source);
    credentials_hide(reader->arena, root);
    if (stream_first_error(&stream) || (node_is_set(root) && root.kind != NODE_MAP))
        deployment_give_up(deployment,
                           format(reader->arena, "the text under its key \"%s\" is not a mapping in YAML", text.key),
                           "correct those values");
    vec_push(reader->arena, deployment->values, (Values){.mapping = root});
}

Node pick_fields(Arena *arena, Node mapping, const char *keys)
{
    Node picked = node_make_map(mapping);
    for_each_entry (entry, mapping)
        if (is_one_of(entry.key, keys) && (entry.count || *node_text(entry)))
            picked = node_with(arena, picked, entry.key, entry);
    return picked;
}

void deployment_add_components(DeploymentReader *reader, Deployment *deployment, Node options)
{
    Node components = node_make_list(options);
    for_each_item (component, node_get(options, "components"))
        if (!node_is_true(node_get(options, "ignoreMissingComponents")) ||
            reader_path_from(reader, deployment->path, node_text(component)))
            components = node_append(reader->arena, components, component);
    if (components.count)
        deployment->changes = node_with(reader->arena, deployment->changes, "components", components);
}
