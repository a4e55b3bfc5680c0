#include "run/config.h"

#include "base/file.h"
#include "base/path.h"
#include "base/similar.h"
#include "kube/names.h"
#include "kube/release.h"

enum { CONFIG_VERSION = 1 };

typedef struct {
    Arena *arena;
    const Workspace *workspace;
    const char *folder;
    Config config;
} Reader;

Config config_default(Arena *arena)
{
    Config config = {.path = "",
                     .namespace = "",
                     .baseline = "",
                     .fail_on = "",
                     .discover = true,
                     .variations = true,
                     .levels = NEW_ARRAY(arena, Level, RULE_COUNT)};
    for (size_t i = 0; i < RULE_COUNT; i++)
        config.levels[i] = LEVEL_UNSET;
    return config;
}

const char *config_find(Arena *arena, const Workspace *workspace)
{
    for (const char *folder = workspace->folder;; folder = path_folder(arena, folder)) {
        const char *path = path_join(arena, folder, CONFIG_FILE_NAME);
        if (file_type(path) != FILE_MISSING)
            return path_relative(arena, path, workspace->folder);
        if (equal(folder, workspace->root))
            return NULL;
    }
}

static void fail(Reader *reader, Node at, const char *message)
{
    Position position = source_position(at.source, node_place(at).start);
    vec_push(reader->arena, reader->config.errors,
             format(reader->arena, "%s:%u:%u: %s", at.source->path, position.line, position.column, message));
}

static void expect_keys(Reader *reader, Node map, const char *keys)
{
    if (map.kind != NODE_MAP)
        fail(reader, map, format(reader->arena, "expected a mapping, found %s", node_kind_name(map)));
    for_each_entry (entry, map) {
        if (is_one_of(entry.key, keys))
            continue;
        const char *close = closest_word(reader->arena, entry.key, keys);
        fail(reader, node_key(entry),
             close ? format(reader->arena, "unknown key \"%s\"; did you mean \"%s\"?", entry.key, close)
                   : format(reader->arena, "unknown key \"%s\"; the keys here are %s", entry.key,
                            replace_all(reader->arena, keys, " ", ", ")));
    }
}

static const char *read_text(Reader *reader, Node node)
{
    if (node_is_set(node) && !node_is_scalar(node))
        fail(reader, node, format(reader->arena, "expected a string, found %s", node_kind_name(node)));
    return node_text(node);
}

static const char *read_required(Reader *reader, Node map, const char *key)
{
    const char *text = read_text(reader, node_get(map, key));
    if (!*text && map.kind == NODE_MAP)
        fail(reader, map, format(reader->arena, "\"%s\" is required here", key));
    return text;
}

/* One value stands for a list of one. */
static Node read_list(Reader *reader, Node node)
{
    if (node.kind == NODE_MAP)
        fail(reader, node, "expected a list, found a mapping");
    return node_is_scalar(node) ? node_append(reader->arena, node, node) : node;
}

static Strings read_strings(Reader *reader, Node node, bool as_paths)
{
    Strings strings = {0};
    for_each_item (item, read_list(reader, node)) {
        const char *text = read_text(reader, item),
                   *path = as_paths ? path_join(reader->arena, reader->folder, text) : text;
        if (as_paths && tree_type(reader->workspace->tree, path) == FILE_MISSING)
            fail(reader, item, format(reader->arena, "there is no file or folder \"%s\"", path));
        vec_push(reader->arena, strings, path);
    }
    return strings;
}

static const char *read_namespace(Reader *reader, Node map)
{
    Node node = node_get(map, "namespace");
    const char *fault = *read_text(reader, node) ? name_fault(reader->arena, node_text(node), NAME_LABEL) : NULL;
    if (fault)
        fail(reader, node, format(reader->arena, "this is not a valid namespace: it %s", fault));
    return node_text(node);
}

static const char *absolute_pattern(const Reader *reader, const char *pattern)
{
    return workspace_absolute(reader->arena, reader->workspace,
                              path_join(reader->arena, reader->folder, pattern + (*pattern == '/')));
}

static void read_releases(Reader *reader, Node node, ReleaseParser *parse, const char *example, const char *range)
{
    for_each_item (item, read_list(reader, node))
        if (!release_parse_targets(reader->arena, read_text(reader, item), parse, &reader->config.releases))
            fail(reader, item,
                 format(reader->arena, "expected a version such as %s, or a range such as %s", example, range));
}

static void read_add_ons(Reader *reader, Node versions)
{
    if (node_is_set(versions) && versions.kind != NODE_MAP)
        fail(reader, versions, "expected a mapping from add-on to version, such as {cert-manager: \"1.16\"}");
    for_each_entry (entry, versions) {
        const char *wrong_name = add_on_name_fault(reader->arena, entry.key),
                   *wrong_version = add_on_version_fault(reader->arena, node_text(entry));
        if (wrong_name || wrong_version)
            fail(reader, wrong_name ? node_key(entry) : entry, wrong_name ? wrong_name : wrong_version);
        vec_push(reader->arena, reader->config.add_ons, (AddOnTarget){entry.key, node_text(entry)});
    }
}

static void read_bundle(Reader *reader, Node entry)
{
    expect_keys(reader, entry, "name path namespace release-name values set set-string api-versions");
    ConfiguredBundle bundle = {.name = read_text(reader, node_get(entry, "name"))};
    bundle.paths = read_strings(reader, node_get(entry, "path"), true);
    bundle.namespace = read_namespace(reader, entry);
    bundle.helm.release_name = read_text(reader, node_get(entry, "release-name"));
    bundle.helm.values = read_strings(reader, node_get(entry, "values"), true);
    bundle.helm.set = read_strings(reader, node_get(entry, "set"), false);
    bundle.helm.set_string = read_strings(reader, node_get(entry, "set-string"), false);
    bundle.helm.api_versions = read_strings(reader, node_get(entry, "api-versions"), false);
    if (!bundle.paths.count)
        read_required(reader, entry, "path");
    vec_push(reader->arena, reader->config.bundles, bundle);
}

static void read_cluster(Reader *reader, Node entry)
{
    expect_keys(reader, entry, "name paths");
    const char *name = read_required(reader, entry, "name");
    ConfiguredCluster cluster = {name, read_strings(reader, node_get(entry, "paths"), true)};
    for_each (const ConfiguredCluster, other, reader->config.clusters)
        if (equal(other->name, name))
            fail(reader, node_get(entry, "name"), "another cluster has this name");
    if (cluster.paths.count)
        vec_push(reader->arena, reader->config.clusters, cluster);
    else
        read_required(reader, entry, "paths");
}

static const Rule *read_rule(Reader *reader, Node name)
{
    const Rule *rule = rule_find(node_text(name));
    if (!rule && *node_text(name))
        fail(reader, name, rule_unknown_message(reader->arena, node_text(name)));
    return rule;
}

static void read_levels(Reader *reader, Node rules)
{
    if (node_is_set(rules) && rules.kind != NODE_MAP)
        fail(reader, rules, "expected a mapping from rule to level");
    for_each_entry (entry, rules) {
        const Rule *rule = read_rule(reader, node_key(entry));
        Level level = LEVEL_OFF;
        if (!node_is_false(entry) && !level_parse(node_text(entry), &level))
            fail(reader, entry, "expected a level: error, warning, note or off");
        else if (rule)
            reader->config.levels[rule - RULES] = level;
    }
}

static void read_ignore(Reader *reader, Node entry)
{
    expect_keys(reader, entry, "rule path object reason");
    read_required(reader, entry, "reason");
    Node rule = node_get(entry, "rule");
    Range range = node_place(rule);
    const char *path = read_text(reader, node_get(entry, "path"));
    Ignore *ignore = NEW(reader->arena, Ignore);
    ignore->rule = read_required(reader, entry, "rule");
    ignore->path = *path ? absolute_pattern(reader, path) : "";
    ignore->object = read_text(reader, node_get(entry, "object"));
    ignore->written = (Place){.path = rule.source->path,
                              .start = source_position(rule.source, range.start),
                              .end = source_position(rule.source, range.end),
                              .excerpt = source_excerpt(reader->arena, rule.source, range),
                              .label = "",
                              .object = ""};
    read_rule(reader, rule);
    vec_push(reader->arena, reader->config.ignores, ignore);
}

static void read_provided(Reader *reader, Node entry)
{
    expect_keys(reader, entry, "kind name namespace");
    const char *kind = read_required(reader, entry, "kind"), *name = read_text(reader, node_get(entry, "name"));
    vec_push(reader->arena, reader->config.provided, (Provided){kind, name, read_namespace(reader, entry)});
}

/* On unless it says otherwise. */
static bool read_switch(Reader *reader, Node node)
{
    if (node_is_set(node) && node.kind != NODE_BOOL)
        fail(reader, node, "expected true or false");
    return !node_is_false(node);
}

static void read_settings(Reader *reader, Node root)
{
    Config *config = &reader->config;
    Node fail_on = node_get(root, "fail-on");
    const char *baseline = read_text(reader, node_get(root, "baseline"));
    config->namespace = read_namespace(reader, root);
    config->baseline = *baseline ? path_join(reader->arena, reader->folder, baseline) : "";
    config->fail_on = read_text(reader, fail_on);
    if (*config->fail_on && !is_one_of(config->fail_on, "error warning note never"))
        fail(reader, fail_on, "expected error, warning, note or never");
    Node olm_version = node_get(root, "olm-version");
    if (node_is_set(olm_version) && !node_is(olm_version, "0") && !node_is(olm_version, "1"))
        fail(reader, olm_version, "expected 0 or 1");
    config->is_for_olm_v1 = node_is(olm_version, "1");
    config->discover = read_switch(reader, node_get(root, "discover"));
    config->variations = read_switch(reader, node_get(root, "variations"));
    read_releases(reader, node_get(root, "kubernetes-version"), release_parse, "1.34", "1.28-1.36");
    for_each_item (item, read_list(reader, node_get(root, "kubernetes-version")))
        vec_push(reader->arena, reader->config.versions, node_text(item));
    read_releases(reader, node_get(root, "openshift-version"), release_parse_openshift, "4.18", "4.14-4.18");
    read_add_ons(reader, node_get(root, "addon-version"));
    /* As in .gitignore, a name without a slash matches at any depth. */
    Strings excluded = read_strings(reader, node_get(root, "exclude"), false);
    for_each_ptr (const char, pattern, excluded)
        vec_push(
            reader->arena, config->excluded,
            absolute_pattern(reader, *text_after(pattern, '/') ? pattern : format(reader->arena, "**/%s", pattern)));
    /* They need not exist before the first chart is pulled. */
    Strings chart_folders = read_strings(reader, node_get(root, "chart-dir"), false);
    for_each_ptr (const char, folder, chart_folders)
        vec_push(reader->arena, config->chart_folders, path_join(reader->arena, reader->folder, folder));
    read_levels(reader, node_get(root, "rules"));
    for_each_item (entry, read_list(reader, node_get(root, "bundles")))
        read_bundle(reader, entry);
    for_each_item (entry, read_list(reader, node_get(root, "clusters")))
        read_cluster(reader, entry);
    for_each_item (entry, read_list(reader, node_get(root, "provided")))
        read_provided(reader, entry);
    for_each_item (entry, read_list(reader, node_get(root, "ignore")))
        read_ignore(reader, entry);
}

Config config_read(Arena *arena, const Workspace *workspace, Source *source)
{
    Reader reader = {arena, workspace, path_folder(arena, source->path), config_default(arena)};
    reader.config.path = source->path;
    Stream stream = stream_parse(arena, source, (ParseOptions){0});
    for_each (const Problem, problem, stream.problems)
        fail(&reader, problem->kind == PROBLEM_DUPLICATE_KEY ? node_key(problem->at) : problem->at,
             problem->kind == PROBLEM_DUPLICATE_KEY ? "this key appears twice" : problem->message);
    if (stream.documents.count > 1 && !stream.problems.count)
        fail(&reader, stream.documents.items[1].root, "the configuration must be one document");
    Node root = stream_first_root(&stream, source), version = node_get(root, "version");
    if (reader.config.errors.count)
        return reader.config;
    if (node_integer(version, 0) > CONFIG_VERSION) {
        fail(&reader, version, "this version of the configuration needs a newer hooklint");
        return reader.config;
    }
    if (node_integer(version, 0) != CONFIG_VERSION)
        fail(&reader, version, "the configuration must have `version: 1`");
    if (node_is_set(root))
        expect_keys(&reader, root,
                    "version namespace kubernetes-version openshift-version fail-on baseline discover exclude bundles "
                    "clusters addon-version olm-version chart-dir variations rules provided ignore");
    read_settings(&reader, root);
    return reader.config;
}
