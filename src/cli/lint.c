#include "cli/command.h"

#include "accept/baseline.h"
#include "base/path.h"
#include "cli/repeat.h"
#include "run/fix.h"

typedef struct {
    const char *name;
    Reporter *write;
    const char *path; /* NULL for standard output */
} Output;

typedef Vec(Output) Outputs;

static const Output FORMATS[] = {{"text", report_text, NULL},     {"json", report_json, NULL},
                                 {"sarif", report_sarif, NULL},   {"github", report_github, NULL},
                                 {"gitlab", report_gitlab, NULL}, {"junit", report_junit, NULL},
                                 {"html", report_html, NULL},     {"markdown", report_markdown, NULL}};

static const char *find_shared_file(Arena *arena, Outputs outputs)
{
    Map files = {0};
    for_each (const Output, output, outputs)
        if (output->path && tree_type(&DISK, output->path) != FILE_SPECIAL &&
            !map_add(arena, &files, KEY(path_clean(arena, output->path))))
            return format(arena, "two reports would be written to %s; use a separate file for each format",
                          output->path);
    return NULL;
}

/* Returns an error or NULL. With every format going to a file of its own, the terminal gets text. */
static const char *read_outputs(const Invocation *invocation, Outputs *outputs)
{
    Arena *arena = invocation->arena;
    size_t without_file = 0;
    for_each_ptr (const char, given, invocation->arguments.values[OPTION_FORMAT]) {
        Output output = {0};
        for (size_t i = 0; i < COUNT_OF(FORMATS); i++)
            if (equal(FORMATS[i].name, text_before(arena, given, '=')))
                output = FORMATS[i];
        if (!output.name)
            return format(arena, "--format %s works only with `hooklint graph`", given);
        const char *file = text_after(given, '=');
        output.path = equal(file, "-") ? NULL : *file ? file : output_path(invocation);
        without_file += !*file || !output.path;
        vec_push(arena, *outputs, output);
    }
    if (!without_file)
        vec_push(arena, *outputs, (Output){"text", report_text, output_path(invocation)});
    return without_file > 1 ? "only one --format can be used without a file; write the others as NAME=FILE"
                            : find_shared_file(arena, *outputs);
}

/* Where renderers ran, all was checked, and the cache may be used. */
static bool is_worth_repeating(const RunOptions *options, const Report *report)
{
    bool has_render = false;
    for_each (const BundleSummary, bundle, report->bundles)
        has_render |= is_one_of(bundle->kind, "chart kustomization");
    return has_render && *options->cache_folder && !report->errors.count && !report_totals(report).unchecked;
}

static int write_reports(const Invocation *invocation, Outputs outputs, Report *report, const Repeat *repeat,
                         int exit_code)
{
    int status = EXIT_CLEAN;
    bool has_spoken = false;
    /* After an error with nothing checked, a line about zero objects would only hide it. */
    bool is_empty = report->errors.count && !report->bundles.count && !report->notices.count;
    for_each (const Output, output, outputs) {
        Arena scratch = {0};
        Buffer text = buffer_new(&scratch);
        report->color = wants_color(invocation, output->path);
        if (!is_empty || output->write != report_text)
            output->write(&text, report);
        status = write_output(output->path, buffer_str(&text)) ? EXIT_FAILED : status;
        has_spoken |= !output->path;
        if (repeat)
            repeat_store(repeat, buffer_str(&text), exit_code);
        arena_free(&scratch);
    }
    if (!has_spoken && !is_empty && status == EXIT_CLEAN)
        fprintf(stderr, "%s\n", plain(invocation->arena, report_summary(invocation->arena, report)));
    return status;
}

static int verdict(const Report *report, const char *fail_on)
{
    Level threshold;
    if (level_parse(fail_on, &threshold))
        for_each_ptr (Finding, finding, report->findings)
            if (finding->level >= threshold)
                return EXIT_FINDINGS;
    return EXIT_CLEAN;
}

static int write_baseline(Arena *arena, const char *path, const Report *report)
{
    if (fail_on_any(report->errors) || write_output(path, baseline_text(arena, report->workspace, report->findings)))
        return EXIT_FAILED;
    return write_output(NULL, str_of(format(arena, "wrote %zu finding%s to %s\n", report->findings.count,
                                            plural_s(report->findings.count), plain(arena, path))));
}

static int show_diff(const Invocation *invocation, RunOptions *options, Report *report)
{
    int status = verdict(report, options->config.fail_on);
    Buffer diff = buffer_new(invocation->arena);
    fix_diff(&diff, fix_findings(invocation->arena, options, report));
    for_each_ptr (const char, notice, report->notices)
        fprintf(stderr, "notice: %s\n", plain(invocation->arena, notice));
    fprintf(stderr, "%zu finding%s can be fixed\n", report->fixed, plural_s(report->fixed));
    return write_output(output_path(invocation), buffer_str(&diff)) || fail_on_any(report->errors) ? EXIT_FAILED
                                                                                                   : status;
}

int command_lint(const Invocation *invocation)
{
    Arena *arena = invocation->arena;
    const Arguments *arguments = &invocation->arguments;
    Outputs outputs = {0};
    RunOptions options;
    const char *error = read_outputs(invocation, &outputs);
    if (error)
        return fail(error);
    Repeat repeat = repeat_start(invocation);
    Str repeated;
    int status;
    if (repeat_load(&repeat, &repeated, &status))
        return write_output(NULL, repeated) ? EXIT_FAILED : status;
    if (!read_run_options(invocation, invocation->operands, &options))
        return EXIT_FAILED;
    for_each (const Output, output, outputs)
        options.wants_chains |= output->write == report_html;

    if (argument_given(arguments, OPTION_FIX) || argument_given(arguments, OPTION_DIFF))
        options.memo = render_memo_new(arena);
    Report report = run_lint(arena, &options);
    if (fail_on_any(report.overwrites))
        return EXIT_FAILED;
    if (argument_given(arguments, OPTION_DIFF))
        return show_diff(invocation, &options, &report);
    if (argument_given(arguments, OPTION_FIX))
        fix_write(arena, fix_findings(arena, &options, &report), &report);
    if (argument_given(arguments, OPTION_WRITE_BASELINE))
        return write_baseline(arena, argument_or(arguments, OPTION_WRITE_BASELINE, ""), &report);
    chains_drop_accepted(report.chains);
    report.show_notes = argument_given(arguments, OPTION_NOTES) || equal(options.config.fail_on, "note");
    status = verdict(&report, options.config.fail_on);
    int written =
        write_reports(invocation, outputs, &report, is_worth_repeating(&options, &report) ? &repeat : NULL, status);
    return fail_on_any(report.errors) || written ? EXIT_FAILED : status;
}
