#include "cli/command.h"

#include "base/file.h"
#include "diagnose/diagnosis.h"
#include "diagnose/log.h"
#include "report/why.h"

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
        return fail(format(arena, "%s is the log, and is left as it is; write to another file", path));
    Str bytes;
    const char *error = file_read_named(arena, path, &bytes);
    if (error)
        return fail(format(arena, "cannot read %s: %s", path, error));
    LogErrors errors = log_find_errors(arena, source_decode_any(arena, path, bytes)->text);
    if (!errors.count)
        return fail(format(arena, "%s holds no webhook, conversion, APIService or API version error", path));

    Report report = {0};
    if (paths.count) {
        RunOptions options;
        if (!read_run_options(invocation, paths, &options))
            return EXIT_FAILED;
        options.wants_chains = true;
        options.config.baseline = "";
        report = run_lint(arena, &options);
    }
    if (fail_on_any(report.overwrites))
        return EXIT_FAILED;
    print_unchecked(&report);
    bool has_manifests = report.bundles.count > 0;
    Diagnoses diagnoses =
        diagnose_all(arena, errors, has_manifests ? &report.chains : NULL, has_manifests ? &report.findings : NULL);
    Buffer text = buffer_new(arena);
    if (equal(name, "json"))
        report_why_json(&text, diagnoses);
    else
        report_why_text(&text, diagnoses, wants_color(invocation, output_path(invocation)));
    if (write_output(output_path(invocation), buffer_str(&text)) || fail_on_any(report.errors))
        return EXIT_FAILED;
    return diagnoses_have_defect(diagnoses) ? EXIT_FINDINGS : EXIT_CLEAN;
}
