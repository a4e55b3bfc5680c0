#include "cluster/flux.h"

#include "base/path.h"
#include "kube/secrets.h"

Deployment *flux_deployment_add(DeploymentReader *reader, const Object *object, Deployments *deployments)
{
    Arena *arena = reader->arena;
    Deployment *deployment = deployment_add_for(reader, object, deployments);
    Node spec = node_get(object->root, "spec"), remote = node_get(spec, "kubeConfig");
    if (node_is_set(remote))
        deployment->destination = format(arena, "%s/%s%s", object->namespace, text_at(remote, "secretRef.name"),
                                         text_at(remote, "configMapRef.name"));
    for_each_item (other, node_get(spec, "dependsOn"))
        vec_push(arena, deployment->depends_on,
                 deployment_name(arena, object->kind_name,
                                 node_text_or(node_get(other, "namespace"), stated_namespace(object)),
                                 text_at(other, "name")));
    return deployment;
}

const Object *flux_find_source(DeploymentReader *reader, const Object *referrer, Node reference)
{
    return reader_find(reader, text_at(reference, "kind"),
                       node_text_or(node_get(reference, "namespace"), stated_namespace(referrer)),
                       text_at(reference, "name"));
}

/* Where a `copy` of an ArtifactGenerator takes a path of its artifact from, or NULL. */
static const char *copied_from(Arena *arena, Node copy, const char *path)
{
    const char *from = text_after(text_at(copy, "from"), '/'),
               *to = path_clean(arena, text_after(text_at(copy, "to"), '/'));
    if (!equal(to, ".") && !path_is_within(path, to))
        return NULL;
    const char *rest = equal(to, ".") ? path : equal(to, path) ? "." : path_below(path, to);
    if (ends_with(from, "/**") || equal(from, "**"))
        return path_join(arena, path_folder(arena, from), rest);
    /* A folder that is named without a pattern is copied under its own name. */
    from = path_clean(arena, from);
    return path_is_within(rest, path_name(from)) ? path_join(arena, path_folder(arena, from), rest) : NULL;
}

static void use_artifact(DeploymentReader *reader, Deployment *deployment, const Object *generator, const char *name,
                         const char *path)
{
    Arena *arena = reader->arena;
    Node artifact = node_find(node_at(generator->root, "spec.artifacts"), "name", name), chosen = {0};
    const char *origin = NULL;
    size_t copies = 0;
    for_each_item (copy, node_get(artifact, "copy")) {
        const char *from = copied_from(arena, copy, path_join(arena, ".", path + strspn(path, "/")));
        copies += from != NULL;
        origin = from ? from : origin;
        chosen = from ? copy : chosen;
    }
    const char *alias = text_after(text_before(arena, text_at(chosen, "from"), '/'), '@');
    Node source = node_find(node_at(generator->root, "spec.sources"), "alias", alias);
    if (copies == 1 && node_is(node_get(source, "kind"), "GitRepository"))
        flux_use_path(reader, deployment, generator, source, origin);
    else
        deployment_give_up(deployment, format(arena, "its artifact \"%s\" is not a copy of one folder in git", name),
                           "pipe its manifests into `hooklint -`");
}

void flux_index_artifacts(Arena *arena, Map *objects, const Object *object)
{
    if (!equal(object->kind_name, "ArtifactGenerator"))
        return;
    for_each_item (artifact, node_at(object->root, "spec.artifacts")) {
        Object *made = arena_copy(arena, object, sizeof *object);
        made->kind_name = "ExternalArtifact";
        made->name = text_at(artifact, "name");
        made->made_by = object;
        reader_index(arena, objects, made);
    }
}

void flux_use_path(DeploymentReader *reader, Deployment *deployment, const Object *referrer, Node reference,
                   const char *path)
{
    /* Flux's own source is made when it is bootstrapped, so it is often not among the manifests. */
    bool had_missed = reader->has_missed, is_bootstrapped = node_is(node_get(reference, "name"), "flux-system");
    const Object *source = flux_find_source(reader, referrer, reference);
    reader->has_missed = had_missed || (!source && !is_bootstrapped);
    bool is_git = node_is(node_get(reference, "kind"), "GitRepository");
    if (source && source->made_by)
        use_artifact(reader, deployment, source->made_by, source->name, path);
    else if (!is_bootstrapped && (!source || !is_git) &&
             equal(path_clean(reader->arena, path + strspn(path, "/")), "."))
        deployment_give_up(deployment,
                           format(reader->arena,
                                  "it installs all of %s \"%s\", which is not known to be this repository",
                                  text_at(reference, "kind"), text_at(reference, "name")),
                           "run hooklint where that source is made");
    else
        deployment_use_path(reader, deployment,
                            source && is_git && !is_bootstrapped ? text_at(source->root, "spec.url") : "", path);
}

Node flux_find_data(DeploymentReader *reader, Deployment *deployment, const Object *referrer, Node reference)
{
    const char *kind = text_at(reference, "kind"), *name = text_at(reference, "name");
    const Object *holder =
        equal(kind, "ConfigMap") ? reader_find(reader, kind, stated_namespace(referrer), name) : NULL;
    if (holder && !node_is_set(node_get(holder->root, "sops"))) {
        credentials_hide(reader->arena, holder->root);
        return node_or(node_get(holder->root, "data"), node_make_map(holder->root));
    }
    vec_push(reader->arena, deployment->unknown, format(reader->arena, "%s \"%s\"", kind, name));
    return (Node){0};
}
