#include "cli/command.h"

#include "accept/baseline.h"
#include "base/file.h"
#include "base/json_writer.h"
#include "base/path.h"

#define USUAL_BASELINE_NAME ".hooklint-baseline.json"
#define PRE_COMMIT_CONFIG ".pre-commit-config.yaml"

typedef struct {
    Arena *arena;
    const RunOptions *options;
    const char *folder; /* of the new file: its paths start there */
    Buffer text;
    Buffer message; /* for the user, once the file is written */
} Setup;

static void put_field(Buffer *out, const char *lead, const char *value)
{
    put(out, lead);
    put_quoted(out, value);
    put_char(out, '\n');
}

static void put_path(Setup *setup, const char *lead, const char *path)
{
    Arena *arena = setup->arena;
    const Workspace *workspace = setup->options->workspace;
    if (!equal(setup->folder, ".") && *path != '/')
        path = path_relative(arena, workspace_absolute(arena, workspace, path),
                             workspace_absolute(arena, workspace, setup->folder));
    put_field(&setup->text, lead, path);
}

static void put_list(Buffer *out, const char *key, Strings values)
{
    if (values.count)
        put_format(out, "    %s:\n", key);
    for_each_ptr (const char, value, values)
        put_field(out, "      - ", value);
}

/* A chart that is listed without values keeps the variants that discovery gives it. */
static void put_bundle(Setup *setup, const Unit *unit)
{
    Buffer *out = &setup->text;
    put_path(setup, "  - path: ", unit->path);
    if (unit->kind != &CHART_UNIT)
        return;
    put(out, unit->helm->values.count ? "    values:\n" : "");
    for_each_ptr (const char, values, unit->helm->values)
        put_path(setup, "      - ", values);
    put_list(out, "set", unit->helm->set);
    put_list(out, "set-string", unit->helm->set_string);
    if (*unit->helm->release_name)
        put_field(out, "    release-name: ", unit->helm->release_name);
    else
        put(out, "    # release-name: NAME\n");
    put(out, "    # namespace: NAME\n");
}

/* Returns how many there are. */
static size_t put_bundles(Setup *setup, const Plan *plan)
{
    put(&setup->text,
        "\n# The run fails if one of these cannot be rendered. hooklint still finds other bundles and manifests.\n");
    Map listed = {0};
    for_each (const Group, group, plan->groups) {
        for_each_ptr (Unit, unit, group->units) {
            if (unit->is_skipped || !unit->kind->detect || !map_add(setup->arena, &listed, KEY(unit->path)))
                continue;
            put(&setup->text, listed.count == 1 ? "bundles:\n" : "");
            put_bundle(setup, unit);
        }
    }
    put(&setup->text, listed.count ? "" : "bundles: []\n");
    return listed.count;
}

static void put_targets(Setup *setup)
{
    Arena *arena = setup->arena;
    const Config *config = &setup->options->config;
    Strings targets = release_spans(arena, config->releases, "-");
    const char *quoted = format(arena, "\"%s\"", join(arena, targets, "\", \""));
    put_format(&setup->text, "kubernetes-version: %s\n", targets.count > 1 ? format(arena, "[%s]", quoted) : quoted);
    if (*config->namespace)
        put_field(&setup->text, "namespace: ", config->namespace);
}

/* The baseline in use, or else the one with the usual name, or else all valid ones beside the new file. */
static Strings find_baselines(const Setup *setup)
{
    Arena *arena = setup->arena;
    const char *in_use = setup->options->config.baseline, *usual = path_join(arena, setup->folder, USUAL_BASELINE_NAME);
    Strings found = {0};
    if (*in_use || file_type(usual) == FILE_REGULAR) {
        vec_push(arena, found, *in_use ? in_use : usual);
        return found;
    }
    FolderEntries entries;
    folder_list(arena, setup->folder, &entries);
    for_each (const FolderEntry, entry, entries) {
        const char *path = path_join(arena, setup->folder, entry->name);
        if (contains(lower_case(arena, entry->name), "baseline") &&
            !baseline_accept(arena, setup->options->workspace, path, (Findings){0}))
            vec_push(arena, found, path);
    }
    return found;
}

static void put_baseline(Setup *setup)
{
    Strings found = find_baselines(setup);
    const char *names = plain(setup->arena, join(setup->arena, found, ", "));
    if (found.count == 1) {
        put_path(setup, "baseline: ", found.items[0]);
        put_format(&setup->message, "It uses your baseline %s.\n", names);
    } else if (found.count) {
        put_format(&setup->message, "There are several baselines: %s. Name one under `baseline` in that file.\n",
                   names);
    }
}

static void offer_pre_commit_hook(Setup *setup)
{
    Str config = {"", 0};
    file_read(setup->arena, path_join(setup->arena, setup->options->workspace->root, PRE_COMMIT_CONFIG), &config);
    for (Str rest = config, line; str_next_line(&rest, &line);)
        if (str_find(line, "id:") && str_find(line, "hooklint") && !str_starts_with(str_trim(line), "#"))
            return;
    put_format(&setup->message,
               "\nTo check every commit, add this to " PRE_COMMIT_CONFIG "%s and run `pre-commit install`.\n"
               "Replace URL with the git URL of hooklint, and REV with a tag or a commit.\n\n"
               "%s  - repo: URL\n    rev: REV\n    hooks:\n      - id: hooklint\n",
               config.length ? " under `repos`," : "", config.length ? "" : "repos:\n");
}

int command_init(const Invocation *invocation)
{
    Arena *arena = invocation->arena;
    const char *path = argument_or(&invocation->arguments, OPTION_OUTPUT, CONFIG_FILE_NAME);
    RunOptions options;
    if (!equal(path, "-") && file_type(path) != FILE_MISSING)
        return fail(
            format(arena, "%s already exists and was not changed; `hooklint init -o -` prints a new one", path));
    if (!read_run_options(invocation, invocation->operands, &options))
        return EXIT_FAILED;
    Plan plan = run_plan(arena, &options);
    if (fail_on_any(plan.errors))
        return EXIT_FAILED;
    Setup setup = {arena, &options, path_folder(arena, path), buffer_new(arena), buffer_new(arena)};
    put(&setup.text, "version: 1\n");
    put_targets(&setup);
    put_baseline(&setup);
    size_t bundle_count = put_bundles(&setup, &plan);
    put(&setup.text,
        "\n# Objects that the cluster already has, such as {kind: ClusterIssuer, name: internal-ca}.\nprovided: []\n"
        "\n# Findings that you accept, such as {rule: webhook-deadlock, path: deploy, reason: TEXT}.\nignore: []\n");
    if (equal(path, "-"))
        return write_output(NULL, buffer_str(&setup.text));
    if (write_output(path, buffer_str(&setup.text)))
        return EXIT_FAILED;
    offer_pre_commit_hook(&setup);
    return write_output(NULL, str_of(format(arena, "wrote %s with %zu bundle%s\n%s", plain(arena, path), bundle_count,
                                            plural_s(bundle_count), setup.message.data)));
}
