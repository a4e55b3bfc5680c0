#include "run/accept.h"

#include "accept/baseline.h"
#include "accept/fingerprint.h"
#include "accept/merge.h"
#include "lint/places.h"

/* Chains point at twins, so those are told too. */
size_t findings_drop_accepted(Findings *findings)
{
    size_t kept = 0, total = findings->count;
    for_each_ptr (Finding, finding, *findings) {
        for (Finding *twin = finding->next_twin; twin; twin = twin->next_twin)
            twin->is_accepted = finding->is_accepted;
        if (!finding->is_accepted)
            findings->items[kept++] = finding;
    }
    findings->count = kept;
    return total - kept;
}

void accept_findings(Arena *arena, const RunOptions *options, Ignores ignores, bool is_whole_run, Report *report)
{
    const Config *config = &options->config;
    for_each_ptr (Ignore, ignore, config->ignores)
        vec_push(arena, ignores, arena_copy(arena, ignore, sizeof *ignore));
    ignores_accept(options->workspace, ignores, report->findings);
    ignores_report_unused(arena, ignores, config->levels, is_whole_run, &report->findings);
    findings_merge(arena, &report->findings);
    report->ignored = findings_drop_accepted(&report->findings);
    findings_fingerprint(arena, options->workspace, report->findings);
    const char *error =
        *config->baseline ? baseline_accept(arena, options->workspace, config->baseline, report->findings) : NULL;
    if (error)
        vec_push(arena, report->errors, error);
    report->baselined = findings_drop_accepted(&report->findings);
    places_put_first(arena, &report->findings);
}
