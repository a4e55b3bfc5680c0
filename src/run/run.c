#include "run/run.h"

#include "base/file.h"
#include "base/path.h"
#include "kube/release.h"
#include "lint/baseline.h"
#include "run/schedule.h"

enum { DEFAULT_RENDER_SECONDS = 120 };

RunOptions run_default_options(Arena *arena, const Workspace *workspace)
{
    RunOptions options = {.workspace = workspace,
                          .config = config_default(arena),
                          .helm = {.release_name = ""},
                          .upgrade_from = "",
                          .cache_folder = "",

                          .render_time_limit = DEFAULT_RENDER_SECONDS,
                          .fast_path = true};
    vec_push(arena, options.paths, ".");
    vec_push(arena, options.config.releases, NEWEST_KNOWN_RELEASE);
    return options;
}

static Plan plan_for(Arena *arena, const RunOptions *options, Strings paths, ConfiguredBundles configured)
{
    PlanOptions plan = {{options->workspace, options->config.excluded},
                        paths,
                        options->each,
                        options->config.discover,
                        configured,
                        options->helm};
    return plan_make(arena, arena_copy(arena, &plan, sizeof plan));
}

Plan run_plan(Arena *arena, const RunOptions *options)
{
    return plan_for(arena, options, options->paths, options->config.bundles);
}

/* A pipe gives its content once, and a bundle may be read twice. */
static void read_pipes(Arena *arena, RunOptions *options, Units units, Report *report)
{
    for_each_ptr (Unit, unit, units) {
        for_each_ptr (const char, path, unit->named_files) {
            bool is_input = equal(path, STANDARD_INPUT_NAME);
            if (map_get(&options->contents, KEY(path)) || (!is_input && file_type(path) != FILE_SPECIAL))
                continue;
            Str *content = map_ensure(arena, &options->contents, KEY(path), sizeof *content);
            const char *error = file_read_named(arena, is_input ? "-" : path, content);
            if (error) {
                *content = str_of("");
                vec_push(arena, report->errors, format(arena, "cannot read %s: %s", path, error));
            }
        }
    }
}

static void add_new(Arena *arena, Map *seen, Strings *all, Strings more)
{
    for_each_ptr (const char, text, more)
        if (map_add(arena, seen, KEY(text)))
            vec_push(arena, *all, text);
}

static Units plan_previous(Arena *arena, RunOptions *options, Report *report)
{
    Units units = {0};
    if (!*options->upgrade_from)
        return units;
    Plan plan = plan_for(arena, options, (Strings){&options->upgrade_from, 1, 1}, (ConfiguredBundles){0});
    for_each_ptr (const char, error, plan.errors)
        vec_push(arena, report->errors, error);
    for_each_ptr (Unit, unit, plan.units)
        if (!unit->is_passed_over && unit->kind != UNIT_EXAMPLES &&
            (!units.count || !equal(vec_last(units)->path, unit->path)))
            vec_push(arena, units, unit);
    if (!units.count && !plan.errors.count)
        vec_push(arena, report->errors,
                 format(arena, "no objects could be read from --upgrade-from %s", options->upgrade_from));
    read_pipes(arena, options, units, report);
    return units;
}

static void add_bundles(Arena *arena, const RunOptions *options, const Job *job, Report *report)
{
    bool has_findings = job->output && job->output->findings.count;
    for_each (const BundleResult, bundle, job->bundles) {
        const BundleSummary *summary = &bundle->summary;
        /* A chart that fails for one reason with each set of values is listed once. */
        const char *last = report->bundles.count ? vec_last(report->bundles).obstacle : NULL;
        if (summary->obstacle && last && job->unit->is_variant && equal(last, summary->obstacle))
            continue;
        if (summary->objects || summary->obstacle || has_findings)
            vec_push(arena, report->bundles, *summary);
        if (summary->obstacle && !has_findings && (job->unit->is_required || options->strict))
            vec_push(arena, report->errors, format(arena, "%s was not checked: %s", summary->name, summary->obstacle));
    }
    report->unopened += job->unopened;
}

static bool is_unchecked(const Job *job)
{
    return job->bundles.count && job->bundles.items[0].summary.obstacle;
}

/* The jobs of one unit follow each other, one for each release, and the first speaks for the unit. */
static void collect(Arena *arena, const RunOptions *options, Jobs jobs, Report *report, Ignores *ignores)
{
    Map seen = {0};
    report->bundles.items = NEW_ARRAY(arena, BundleSummary, jobs.count);
    report->bundles.capacity = jobs.count;
    for_each (Job, job, jobs) {
        bool is_first_release = job->release == options->config.releases.items[0];
        if (job->is_reported && (is_first_release || (is_unchecked(job) && !is_unchecked(job - 1))))
            add_bundles(arena, options, job, report);
        if (job->is_reported && job->output) {
            for_each_ptr (Finding, finding, job->output->findings)
                vec_push(arena, report->findings, finding);
            for_each_ptr (Ignore, ignore, job->output->ignores)
                vec_push(arena, *ignores, ignore);
            for (size_t i = 0; is_first_release && i < job->output->chains.count; i++)
                vec_push(arena, report->chains, job->output->chains.items[i]);
            add_new(arena, &seen, &report->errors, job->output->errors);
            add_new(arena, &seen, &report->notices, job->output->notices);
        }
        arena_adopt(arena, &job->arena);
    }
}

static void describe_targets(Arena *arena, const RunOptions *options, Report *report)
{
    for_each (const int, release, options->config.releases) {
        vec_push(arena, report->releases, format(arena, "1.%d", *release));
        if (*release > NEWEST_KNOWN_RELEASE)
            vec_push(arena, report->notices,
                     format(arena,
                            "Kubernetes 1.%d is newer than hooklint's tables, which end at 1.%d: what it says of later "
                            "releases is upstream's plan",
                            *release, NEWEST_KNOWN_RELEASE));
    }
}

static const Changes *find_changes(Arena *arena, const RunOptions *options, Report *report)
{
    Changes *changes = NEW(arena, Changes);
    const char *error = options->changed_only ? workspace_changes(arena, options->workspace, changes) : NULL;
    if (error)
        vec_push(arena, report->errors, error);
    bool configuration_changed =
        strings_contain(changes->paths, workspace_absolute(arena, options->workspace, options->config.path));
    return options->changed_only && !changes->everything && !configuration_changed ? changes : NULL;
}

static void filter_findings(Arena *arena, const RunOptions *options, Ignores ignores, bool is_whole_run, Report *report)
{
    const Config *config = &options->config;
    for_each_ptr (Ignore, ignore, config->ignores)
        vec_push(arena, ignores, arena_copy(arena, ignore, sizeof *ignore));
    findings_settle(arena, options->workspace, &report->findings);
    report->ignored = ignores_apply(arena, options->workspace, ignores, &report->findings);
    size_t before = report->findings.count;
    ignores_report_unused(arena, ignores, config->levels, is_whole_run, &report->findings);
    if (report->findings.count != before || report->ignored)
        findings_settle(arena, options->workspace, &report->findings);
    const char *error =
        *config->baseline ? baseline_apply(arena, config->baseline, &report->findings, &report->baselined) : NULL;
    if (error)
        vec_push(arena, report->errors, error);
}

Report run_lint(Arena *arena, RunOptions *options)
{
    Plan plan = run_plan(arena, options);
    Report report = {.workspace = options->workspace, .errors = plan.errors};
    describe_targets(arena, options, &report);
    for_each (const Unreadable, link, plan.unfollowed)
        vec_push(arena, report.notices, format(arena, "%s was not checked: %s", link->path, link->cause));
    read_pipes(arena, options, plan.units, &report);
    Units previous = plan_previous(arena, options, &report);
    const Changes *changes = find_changes(arena, options, &report);
    Ignores ignores = {0};
    collect(arena, options, schedule_run(arena, options, plan.units, previous, changes), &report, &ignores);

    size_t objects = 0, unchecked = 0;
    for_each (const BundleSummary, bundle, report.bundles) {
        objects += bundle->objects;
        unchecked += bundle->obstacle != NULL;
    }
    /* A commit that touches no bundle has nothing to check, and that is fine. */
    if (!objects && !report.findings.count && !report.errors.count && !changes)
        vec_push(arena, report.errors,
                 unchecked ? "no bundle could be checked"
                           : format(arena, "no Kubernetes objects in %s",
                                    replace_all(arena, join(arena, options->paths, ", "), "\n", " ")));
    bool is_whole_run = !changes && !unchecked && !report.errors.count && options->paths.count == 1 &&
                        equal(workspace_absolute(arena, options->workspace, options->paths.items[0]),
                              workspace_absolute(arena, options->workspace, path_folder(arena, options->config.path)));
    filter_findings(arena, options, ignores, is_whole_run, &report);
    return report;
}
