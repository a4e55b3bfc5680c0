/* An ApplicationSet, as far as its generators need nothing but the repository. */
#include "base/limits.h"
#include "base/path.h"
#include "cluster/argo.h"
#include "cluster/parameters.h"
#include "kube/secrets.h"

typedef Vec(Parameters) ParameterSets;

typedef struct {
    DeploymentReader *reader;
    Arena *arena;
    bool is_go_template;
    int matrices;         /* around the generator in hand */
    const char *obstacle; /* of the first generator that cannot be read */
} Generation;

static void give_up(Generation *generation, const char *obstacle)
{
    generation->obstacle = generation->obstacle ? generation->obstacle : obstacle;
}

/* ---- git ---- */

/* Appends the paths from the root that match, of folders or of files. Hidden ones are left out. */
static void find_matches(const Generation *generation, const char *folder, const char *pattern, FileType type,
                         Strings *found)
{
    Arena *arena = generation->arena;
    const char *first = text_before(arena, pattern, '/'), *rest = text_after(pattern, '/');
    FolderEntries entries = {0};
    tree_list(generation->reader->workspace->tree, arena, path_join(arena, generation->reader->root, folder), &entries);
    bool is_any_depth = type == FILE_REGULAR && equal(first, "**") && *rest && !starts_with(rest, "**");
    if (is_any_depth)
        find_matches(generation, folder, rest, type, found);
    for_each (const FolderEntry, entry, entries) {
        if (*entry->name == '.' || !path_matches(first, entry->name))
            continue;
        const char *path = path_join(arena, folder, entry->name);
        if (!*rest && entry->type == type)
            vec_push(arena, *found, path);
        else if (*rest && entry->type == FILE_FOLDER)
            find_matches(generation, path, is_any_depth ? pattern : rest, type, found);
    }
}

static Strings matching_paths(const Generation *generation, Node patterns, FileType type)
{
    Arena *arena = generation->arena;
    Strings kept = {0};
    Map met = {0};
    for (int is_excluded = 1; is_excluded >= 0; is_excluded--) {
        for_each_item (pattern, patterns) {
            Strings found = {0};
            if (node_is_true(node_get(pattern, "exclude")) == is_excluded)
                find_matches(generation, ".", path_clean(arena, text_at(pattern, "path")), type, &found);
            for_each_ptr (const char, path, found)
                if (map_add(arena, &met, KEY(path)) && !is_excluded)
                    vec_push(arena, kept, path);
        }
    }
    return kept;
}

static const char *as_dns_name(Arena *arena, const char *text)
{
    char *name = lower_case(arena, text);
    for (char *at = name; *at; at++)
        *at = (char)(is_alnum(*at) || *at == '.' ? *at : '-');
    return name;
}

static void add_path(const Generation *generation, Node git, const char *folder, const char *file,
                     Parameters *parameters)
{
    Arena *arena = generation->arena;
    const char *prefix = text_at(git, "pathParamPrefix"), *path = format(arena, "%s%spath", prefix, *prefix ? "." : "");
    const char *pairs[][2] = {{generation->is_go_template ? ".path" : "", folder},
                              {".basename", path_name(folder)},
                              {".basenameNormalized", as_dns_name(arena, path_name(folder))},
                              {".filename", file},
                              {".filenameNormalized", as_dns_name(arena, file)}};
    for (size_t i = 0; i < COUNT_OF(pairs); i++)
        parameters_add(arena, parameters, format(arena, "%s%s", path, pairs[i][0]),
                       node_make_scalar(git, NODE_STRING, pairs[i][1]));
    Strings segments = split(arena, folder, '/');
    for (size_t i = 0; i < segments.count; i++)
        parameters_add(arena, parameters,
                       format(arena, generation->is_go_template ? "%s.segments.%zu" : "%s[%zu]", path, i),
                       node_make_scalar(git, NODE_STRING, segments.items[i]));
    parameters_add(arena, parameters, "values", parameters_fill(arena, *parameters, node_get(git, "values")));
}

static void generate_from_file(Generation *generation, Node git, const char *path, ParameterSets *sets)
{
    Arena *arena = generation->arena;
    Stream stream = reader_parse(generation->reader, path_join(arena, generation->reader->root, path));
    if (stream_first_error(&stream))
        give_up(generation, format(arena, "%s does not parse", path));
    Node root = stream.documents.count ? stream.documents.items[0].root : (Node){0};
    for_each_item (item, root.kind == NODE_LIST ? root : node_append(arena, node_make_list(git), root)) {
        Parameters parameters = {0};
        parameters_add(arena, &parameters, "", item);
        add_path(generation, git, path_folder(arena, path), path_name(path), &parameters);
        vec_push(arena, *sets, parameters);
    }
}

static ParameterSets generate_from_git(Generation *generation, Node git)
{
    Arena *arena = generation->arena;
    ParameterSets sets = {0};
    if (!reader_may_be_in(generation->reader, text_at(git, "repoURL"))) {
        give_up(generation, format(arena, "its generator reads another repository, %s",
                                   url_without_credentials(arena, text_at(git, "repoURL"))));
        return sets;
    }
    Strings folders = matching_paths(generation, node_get(git, "directories"), FILE_FOLDER),
            files = matching_paths(generation, node_get(git, "files"), FILE_REGULAR);
    for_each_ptr (const char, folder, folders) {
        Parameters parameters = {0};
        add_path(generation, git, folder, "", &parameters);
        vec_push(arena, sets, parameters);
    }
    for_each_ptr (const char, file, files)
        generate_from_file(generation, git, file, &sets);
    if (!sets.count)
        give_up(generation, "its git generator matches nothing in this repository");
    return sets;
}

/* ---- Any generator ---- */

static ParameterSets generate(Generation *generation, Node generator);

/* The second generator may use the parameters of the first. */
static ParameterSets generate_matrix(Generation *generation, Node pair)
{
    Arena *arena = generation->arena;
    generation->matrices++;
    ParameterSets sets = {0}, firsts = generate(generation, node_item(pair, 0));
    for (size_t i = 0; i < firsts.count && sets.count <= LIMIT_DEPLOYMENTS_PER_CLUSTER; i++) {
        ParameterSets seconds = generate(generation, parameters_fill(arena, firsts.items[i], node_item(pair, 1)));
        for_each (Parameters, second, seconds) {
            for_each (const Node, parameter, firsts.items[i])
                vec_push(arena, *second, *parameter);
            vec_push(arena, sets, *second);
        }
    }
    generation->matrices--;
    return sets;
}

static ParameterSets generate(Generation *generation, Node generator)
{
    enum { DEEPEST_MATRIX = 2 }; /* as in Argo CD */
    ParameterSets sets = {0};
    for_each_entry (entry, generator) {
        if (equal(entry.key, "git") && generator.count == 1)
            return generate_from_git(generation, entry);
        if (equal(entry.key, "matrix") && generator.count == 1 && generation->matrices < DEEPEST_MATRIX)
            return generate_matrix(generation, node_get(entry, "generators"));
        if (!equal(entry.key, "list") || generator.count > 1 || node_is_set(node_get(entry, "elementsYaml"))) {
            const char *field = generator.count > 1        ? "selector"
                                : equal(entry.key, "list") ? "elementsYaml"
                                                           : entry.key;
            give_up(generation, format(generation->arena, "hooklint does not read the \"%s\" of its generator", field));
            return (ParameterSets){0};
        }
        for_each_item (element, node_get(entry, "elements")) {
            Parameters parameters = {0};
            parameters_add(generation->arena, &parameters, "", element);
            vec_push(generation->arena, sets, parameters);
        }
    }
    return sets;
}

/* What a generator's own template sets wins. */
static Node merged(Arena *arena, Node base, Node over)
{
    if (base.kind != NODE_MAP || over.kind != NODE_MAP)
        return over.count || *node_text(over) ? over : base;
    for_each_entry (entry, over)
        if (!strchr(entry.key, '.'))
            base = node_with(arena, base, entry.key, merged(arena, node_get(base, entry.key), entry));
    return base;
}

static void read_set(DeploymentReader *reader, const Object *object, Deployments *deployments)
{
    Arena *arena = reader->arena;
    Node spec = node_get(object->root, "spec");
    Generation generation = {reader, arena, node_is_true(node_get(spec, "goTemplate")), 0, NULL};
    bool is_patched = *text_at(spec, "templatePatch") != '\0';
    if (is_patched)
        give_up(&generation, "hooklint does not run its templatePatch");
    for_each_item (generator, is_patched ? (Node){0} : node_get(spec, "generators")) {
        Node template = node_get(spec, "template");
        for_each_entry (entry, generator)
            template = merged(arena, template, node_get(entry, "template"));
        ParameterSets sets = generate(&generation, generator);
        for (size_t i = 0; i < sets.count && deployments->count <= LIMIT_DEPLOYMENTS_PER_CLUSTER; i++)
            argo_read_application(reader, object, parameters_fill(arena, sets.items[i], template), deployments);
    }
    if (!generation.obstacle)
        return;
    Deployment *rest = deployment_add_for(reader, object, deployments);
    rest->namespace = text_at(spec, "template.spec.destination.namespace");
    deployment_give_up(rest, generation.obstacle, "pipe `argocd appset generate -o yaml` into `hooklint -`");
}

const Deployer ARGO_APPLICATION_SET = {"argoproj.io", "ApplicationSet", "spec.generators.*.git.directories.*.path",
                                       read_set};
