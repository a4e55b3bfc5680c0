#include "run/run.h"

#include "base/path.h"
#include "files/git.h"
#include "kube/release.h"
#include "run/accept.h"
#include "run/queue.h"
#include "run/since.h"

/* A pipe gives its content once, and --fix reads its inputs again. */
static void read_pipes(Arena *arena, const RunOptions *options, Strings paths, Report *report)
{
    for_each_ptr (const char, written, paths) {
        const char *path = equal(written, "-") ? STANDARD_INPUT_NAME : written;
        if (overlay_has(options->overlay, path) ||
            (path == written && tree_type(options->overlay->below, path) != FILE_SPECIAL))
            continue;
        Str content = str_of("");
        const char *error = file_read_named(arena, written, &content);
        overlay_set(options->overlay, path_clean(arena, path), error ? str_of("") : content);
        if (error)
            vec_push(arena, report->errors, format(arena, "cannot read %s: %s", path, error));
    }
}

static Previous *plan_previous(Arena *arena, RunOptions *options, Plan plan, Report *report)
{
    if (!*options->upgrade_from)
        return NULL;
    read_pipes(arena, options, (Strings){&options->upgrade_from, 1, 1}, report);
    /* The previous release may lie among the paths, or be the same in part. */
    options->memo = options->memo ? options->memo : render_memo_new(arena);
    return previous_open(arena, options, plan, &report->errors);
}

static void describe_targets(Arena *arena, const RunOptions *options, Report *report)
{
    for_each (const int, release, options->config.releases) {
        vec_push(arena, report->releases, format(arena, "1.%d", *release));
        if (*release > NEWEST_KNOWN_RELEASE)
            vec_push(arena, report->notices,
                     format(arena,
                            "Kubernetes 1.%d is newer than hooklint's data, which ends at 1.%d: results for later "
                            "releases are based on upstream's plans",
                            *release, NEWEST_KNOWN_RELEASE));
    }
}

/* NULL if everything is to be reported. */
static const Changes *changes_of(Arena *arena, const RunOptions *options, Strings paths)
{
    const Changes *changes = changes_index(arena, options->workspace, paths);
    /* Any bundle may use a pulled chart. */
    for_each_ptr (const char, folder, options->config.chart_folders)
        if (changes_touch_path(changes, folder))
            return NULL;
    return *options->config.path && changes_touch_path(changes, options->config.path) ? NULL : changes;
}

static const Changes *changes_of_commit(Arena *arena, const RunOptions *options, Report *report)
{
    GitChanges changed;
    const char *error = git_changes(arena, options->workspace, &changed);
    if (error)
        vec_push(arena, report->errors, error);
    return changed.everything ? NULL : changes_of(arena, options, changed.paths);
}

static Strings without_repeats(Arena *arena, Strings texts)
{
    Map seen = {0};
    Strings kept = {0};
    for_each_ptr (const char, text, texts)
        if (map_add(arena, &seen, KEY(text)))
            vec_push(arena, kept, text);
    return kept;
}

/* A chart that fails for one reason with each set of values, or each release, is listed once. */
static BundleSummaries without_repeated_failures(BundleSummaries bundles)
{
    size_t kept = 0;
    for_each (const BundleSummary, bundle, bundles) {
        const BundleSummary *last = kept ? &bundles.items[kept - 1] : NULL;
        if (!bundle->obstacle || !last || !last->obstacle || last->path != bundle->path ||
            !equal(last->obstacle, bundle->obstacle) || (*bundle->package && !equal(last->name, bundle->name)))
            bundles.items[kept++] = *bundle;
    }
    bundles.count = kept;
    return bundles;
}

/* The default target is not named if no bundle was checked for it. */
static void name_own_release(Arena *arena, Report *report)
{
    int release = report->bundles.count ? report->bundles.items[0].own_release : 0;
    for_each (const BundleSummary, bundle, report->bundles)
        if (bundle->own_release != release)
            return;
    if (!release)
        return;
    report->releases = (Strings){0};
    vec_push(arena, report->releases, format(arena, "1.%d", release));
}

static void add_outcome(Arena *arena, Outcome *outcome, Report *report)
{
    report->findings = outcome->findings;
    report->chains = outcome->chains;
    report->skipped = outcome->ledger;
    report->bundles = without_repeated_failures(outcome->bundles);
    name_own_release(arena, report);
    strings_append(arena, &report->errors, outcome->errors);
    strings_append(arena, &report->notices, outcome->notices);
    strings_append(arena, &report->overwrites, outcome->overwrites);
    report->errors = without_repeats(arena, report->errors);
    report->notices = without_repeats(arena, report->notices);
    report->overwrites = without_repeats(arena, report->overwrites);
    arena_adopt(arena, &outcome->arena);
}

static const char *why_nothing_was_checked(Arena *arena, const RunOptions *options, const Report *report)
{
    if (report_totals(report).unchecked)
        return "no bundle could be checked";
    return format(arena, "no Kubernetes objects in %s%s",
                  replace_all(arena, join(arena, options->paths, ", "), "\n", " "),
                  report->skipped.count ? "; `hooklint bundles` lists what was skipped" : "");
}

static bool covers_configuration(Arena *arena, const RunOptions *options)
{
    return options->paths.count == 1 &&
           equal(workspace_absolute(arena, options->workspace, options->paths.items[0]),
                 workspace_absolute(arena, options->workspace, path_folder(arena, options->config.path)));
}

/* `changes` is NULL to report on everything. */
static void lint_tree(Arena *arena, RunOptions *options, const Changes *changes, Report *report)
{
    FileDigests digests = {.lock = PTHREAD_MUTEX_INITIALIZER};
    options->digests = &digests;
    describe_targets(arena, options, report);
    read_pipes(arena, options, options->paths, report);
    Plan plan = run_plan(arena, options);
    strings_append(arena, &report->errors, plan.errors);
    strings_append(arena, &report->notices, plan.notices);
    Previous *previous = plan_previous(arena, options, plan, report);

    Outcome outcome = queue_run(options, plan, previous, changes);
    if (previous)
        previous_finish(previous, &outcome);
    if (options->checks_upgrades)
        vec_push(
            arena, report->notices,
            format(arena, "checked %zu upgrade%s between OLM bundles", outcome.upgrades, plural_s(outcome.upgrades)));
    add_outcome(arena, &outcome, report);
    options->digests = NULL;
    arena_free(&digests.arena);

    ReportTotals totals = report_totals(report);
    /* A commit that touches no bundle has nothing to check, and that is fine. */
    if (!totals.objects && !report->findings.count && !report->errors.count && !changes)
        vec_push(arena, report->errors, why_nothing_was_checked(arena, options, report));
    bool is_whole_run = !changes && !options->latest_only && !totals.unchecked && !totals.in_part &&
                        !report->errors.count && covers_configuration(arena, options);
    accept_findings(arena, options, outcome.ignores, is_whole_run, report);
}

static void lint_since(Arena *arena, RunOptions *options, Report *report)
{
    Since since;
    const char *error = since_open(arena, options, &since);
    if (error) {
        vec_push(arena, report->errors, error);
        return;
    }
    options->memo = options->memo ? options->memo : render_memo_new(arena);
    report->since = options->since;
    lint_tree(arena, options, changes_of(arena, options, since.paths), report);
    if (report->findings.count) {
        RunOptions base = since_base_options(arena, &since, options);
        Report before = {.workspace = base.workspace};
        lint_tree(arena, &base, changes_of(arena, &base, since.paths), &before);
        since_keep_new(arena, &since, before.findings, report);
    }
    since_close(&since);
}

Report run_lint(Arena *arena, RunOptions *options)
{
    Report report = {.workspace = options->workspace};
    if (*options->since)
        lint_since(arena, options, &report);
    else
        lint_tree(arena, options, options->changed_only ? changes_of_commit(arena, options, &report) : NULL, &report);
    return report;
}
