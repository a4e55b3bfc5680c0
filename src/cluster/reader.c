#include "cluster/reader.h"

#include "base/path.h"
#include "kube/manifest.h"
#include "kube/names.h"
#include "kube/secrets.h"

/* ---- Objects ---- */

const char *stated_namespace(const Object *object)
{
    return object->namespace_guessed ? "" : object->namespace;
}

void reader_index(Arena *arena, Map *objects, const Object *object)
{
    map_set(arena, objects, KEY(object->kind_name, stated_namespace(object), object->name), object);
    map_set(arena, objects, KEY(object->kind_name, "*", object->name), object);
}

static const Object *find_in(const Map *objects, const char *kind_name, const char *namespace, const char *name)
{
    const Object *found = map_get(objects, KEY(kind_name, namespace, name));
    return found ? found : map_get(objects, KEY(kind_name, *namespace ? "" : "*", name));
}

const Object *reader_find(DeploymentReader *reader, const char *kind_name, const char *namespace, const char *name)
{
    const Object *found = find_in(reader->objects, kind_name, namespace, name);
    reader->has_missed |= !found;
    return found ? found : find_in(reader->sources, kind_name, namespace, name);
}

/* ---- The repository ---- */

/* A fork, a mirror and another protocol all keep it. */
static const char *repository_name(Arena *arena, const char *url)
{
    char *name = lower_case(arena, path_name(path_clean(arena, replace_all(arena, url, ":", "/"))));
    if (ends_with(name, ".git"))
        name[strlen(name) - strlen(".git")] = '\0';
    return name;
}

bool reader_is_named_by(const DeploymentReader *reader, const char *url)
{
    Arena *arena = reader->arena;
    const char *name = repository_name(arena, url);
    for_each_ptr (const char, remote, reader->remotes)
        if (equal(repository_name(arena, remote), name))
            return true;
    return !*url || is_variable(name) ||
           equal(repository_name(arena, workspace_absolute(arena, reader->workspace, reader->root)), name);
}

bool reader_may_be_in(const DeploymentReader *reader, const char *url)
{
    return !reader->remotes.count || reader_is_named_by(reader, url);
}

const char *reader_path_from(const DeploymentReader *reader, const char *folder, const char *path)
{
    Arena *arena = reader->arena;
    const char *shown = path_join(arena, *path == '/' ? reader->root : folder, path + strspn(path, "/"));
    const char *real = tree_real_path(reader->workspace->tree, arena, shown),
               *root = tree_real_path(reader->workspace->tree, arena, reader->root);
    if (!real || !root || !path_is_within(real, root))
        return NULL;
    /* From a subfolder, the way over the root may lead back into it. */
    return *shown == '/'
               ? shown
               : path_relative(arena, workspace_absolute(arena, reader->workspace, shown), reader->workspace->folder);
}

const char *reader_path(const DeploymentReader *reader, const char *path)
{
    return reader_path_from(reader, reader->root, path);
}

Stream reader_parse(const DeploymentReader *reader, const char *path)
{
    Arena *arena = reader->arena;
    Source *source = tree_source(reader->workspace->tree, arena, path);
    Stream stream = stream_parse(arena, source, (ParseOptions){0});
    manifest_read(arena, source, stream, false); /* hides its Secrets */
    for_each (const Document, document, stream.documents)
        credentials_hide(arena, document->root);
    vec_push(arena, *reader->files, path);
    return stream;
}
