#include "cli/command.h"

#include "base/file.h"
#include "base/json_writer.h"

static void put_field(Buffer *out, const char *lead, const char *value)
{
    put(out, lead);
    put_quoted(out, value);
    put_char(out, '\n');
}

static void put_list(Buffer *out, const char *key, Strings values)
{
    if (values.count)
        put_format(out, "    %s:\n", key);
    for_each_ptr (const char, value, values)
        put_field(out, "      - ", value);
}

/* A chart that is listed without values keeps the variants that discovery gives it. */
static void put_bundle(Buffer *out, const Unit *unit)
{
    put_field(out, "  - path: ", unit->path);
    if (unit->kind != &CHART_UNIT)
        return;
    put_list(out, "values", unit->helm->values);
    put_list(out, "set", unit->helm->set);
    put_list(out, "set-string", unit->helm->set_string);
    if (*unit->helm->release_name)
        put_field(out, "    release-name: ", unit->helm->release_name);
    else
        put(out, "    # release-name: NAME\n");
    put(out, "    # namespace: NAME\n");
}

int command_init(const Invocation *invocation)
{
    Arena *arena = invocation->arena;
    const char *path = argument_or(&invocation->arguments, OPTION_OUTPUT, CONFIG_FILE_NAME);
    RunOptions options;
    if (!equal(path, "-") && file_type(path) != FILE_MISSING)
        return fail(format(arena, "%s exists already, and is left as it is", path));
    if (!read_run_options(invocation, invocation->operands, &options))
        return EXIT_FAILED;
    Plan plan = run_plan(arena, &options);
    if (fail_on_any(plan.errors))
        return EXIT_FAILED;
    Buffer text = buffer_new(arena);
    Strings targets = release_spans(arena, options.config.releases, "-");
    const char *quoted = format(arena, "\"%s\"", join(arena, targets, "\", \""));
    put_format(&text, "version: 1\nkubernetes-version: %s\n",
               targets.count > 1 ? format(arena, "[%s]", quoted) : quoted);
    if (*options.config.namespace)
        put_field(&text, "namespace: ", options.config.namespace);
    put(&text, "\n# A bundle that is listed here must render. Others, and plain manifests, are still discovered.\n");
    Map listed = {0};
    for_each (const Group, group, plan.groups) {
        for_each_ptr (Unit, unit, group->units) {
            if (unit->is_skipped || !unit->kind->detect || !map_add(arena, &listed, KEY(unit->path)))
                continue;
            put(&text, listed.count == 1 ? "bundles:\n" : "");
            put_bundle(&text, unit);
        }
    }
    put(&text, listed.count ? "" : "bundles: []\n");
    put(&text,
        "\n# What the cluster has already, such as {kind: ClusterIssuer, name: internal-ca}.\nprovided: []\n"
        "\n# Findings that you accept, such as {rule: webhook-deadlock, path: deploy, reason: TEXT}.\nignore: []\n");
    if (equal(path, "-"))
        return write_output(NULL, buffer_str(&text));
    if (write_output(path, buffer_str(&text)))
        return EXIT_FAILED;
    return write_output(NULL, str_of(format(arena, "wrote %s with %zu bundle%s\n", plain(arena, path), listed.count,
                                            plural_s(listed.count))));
}
