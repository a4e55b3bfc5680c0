#include "cli/command.h"

#include "base/file.h"
#include "diagnose/diagnosis.h"
#include "diagnose/log.h"
#include "diagnose/release_names.h"
#include "report/why.h"

typedef struct {
    Predictions predictions;
    LogErrors errors;
} Log;

static Diagnoses diagnose_with(Arena *arena, const Log *log, const Report *report)
{
    bool has_manifests = report->bundles.count > 0;
    return diagnose_all(arena, &log->predictions, log->errors, has_manifests ? &report->chains : NULL,
                        has_manifests ? &report->findings : NULL);
}

static void say_names(Arena *arena, const char *release, const char *namespace)
{
    Strings names = {0};
    if (release)
        vec_push(arena, names, format(arena, "the release name \"%s\"", release));
    if (namespace)
        vec_push(arena, names, format(arena, "the namespace \"%s\"", namespace));
    fprintf(stderr, "notice: rendered with %s, from the log\n", join(arena, names, " and "));
}

/* A chart is rendered again where the log shows that it was installed under other names than we guessed. */
static Report lint_as_installed(Arena *arena, RunOptions *options, const Log *log)
{
    Report report = run_lint(arena, options);
    ReleaseNames names = release_names_in(arena, diagnose_with(arena, log, &report));
    options->config.namespace = names.namespace ? names.namespace : options->config.namespace;
    for_each_ptr (const char, release, names.releases) {
        RunOptions named = *options;
        named.helm.release_name = release;
        Report again = run_lint(arena, &named);
        if (diagnoses_name_service(diagnose_with(arena, log, &again))) {
            say_names(arena, release, names.namespace);
            return again;
        }
    }
    if (!names.namespace)
        return report;
    say_names(arena, NULL, names.namespace);
    return run_lint(arena, options);
}

static bool has_only_dumps(const Report *report)
{
    for_each (const BundleSummary, bundle, report->bundles)
        if (!bundle->is_dump)
            return false;
    return report->bundles.count > 0;
}

int command_why(const Invocation *invocation)
{
    Arena *arena = invocation->arena;
    const char *name = single_format(invocation, "text json");
    if (!name)
        return EXIT_FAILED;
    if (!invocation->operands.count)
        return fail("why needs a log: hooklint why LOG [PATH...]");
    const char *path = invocation->operands.items[0];
    Strings paths = {invocation->operands.items + 1, invocation->operands.count - 1, 0};
    if (equal(path, "-") && strings_contain(paths, "-"))
        return fail("standard input can be the log or the manifests, not both");
    if (output_path(invocation) && file_is_same(output_path(invocation), path))
        return fail(format(arena, "%s is the log, and is not overwritten; write to another file", path));
    Str bytes;
    const char *error = file_read_named(arena, path, &bytes);
    if (error)
        return fail(format(arena, "cannot read %s: %s", path, error));
    Log log = {.predictions = predictions_load(arena)};
    log.errors = log_find_errors(arena, &log.predictions, source_decode_any(arena, path, bytes)->text);
    if (!log.errors.count)
        return fail(format(arena, "%s does not contain an error that hooklint recognizes", path));

    Report report = {0};
    if (paths.count) {
        RunOptions options;
        if (!read_run_options(invocation, paths, &options))
            return EXIT_FAILED;
        options.wants_chains = true;
        options.config.baseline = "";
        options.config.variations = false;
        report = lint_as_installed(arena, &options, &log);
    }
    if (fail_on_any(report.overwrites))
        return EXIT_FAILED;
    print_unchecked(&report);
    Diagnoses diagnoses = diagnose_with(arena, &log, &report);
    Buffer text = buffer_new(arena);
    if (equal(name, "json"))
        report_why_json(&text, diagnoses);
    else
        report_why_text(&text, diagnoses, has_only_dumps(&report), wants_color(invocation, output_path(invocation)));
    if (write_output(output_path(invocation), buffer_str(&text)) || fail_on_any(report.errors))
        return EXIT_FAILED;
    return diagnoses_have_defect(diagnoses) ? EXIT_FINDINGS : EXIT_CLEAN;
}
