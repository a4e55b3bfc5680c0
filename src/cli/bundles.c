#include "cli/command.h"

#include "base/path.h"
#include "report/escape.h"
#include "run/survey.h"

static void put_json(Buffer *out, const Survey *survey)
{
    JsonWriter json = {.out = out};
    json_open(&json, NULL, '{');
    json_open(&json, "bundles", '[');
    for_each (const SurveyedBundle, bundle, survey->bundles) {
        json_open(&json, NULL, '{');
        json_string(&json, "name", bundle->name);
        json_string(&json, "kind", bundle->kind);
        json_bool(&json, "passedOver", bundle->is_skipped);
        json_string(&json, "reason", bundle->reason);
        if (bundle->variations.count) {
            json_strings(&json, "variations", bundle->variations);
            json_number(&json, "untriedVariations", bundle->untried_variations);
        }
        json_close(&json, '}');
    }
    json_close(&json, ']');
    json_skipped(&json, survey->skipped);
    json_strings(&json, "pulls", survey->pulls);
    json_close(&json, '}');
}

static void put_line(Buffer *out, const char *status, const char *name, const char *reason)
{
    put_format(out, "%-14s %s: %s\n", status, plain(out->arena, name), plain(out->arena, reason));
}

static bool is_alike(Arena *arena, const LedgerEntry *a, const LedgerEntry *b)
{
    return a->coverage == b->coverage && equal(a->reason, b->reason) &&
           equal(path_folder(arena, a->path), path_folder(arena, b->path));
}

static const char *folded(Arena *arena, const char *first_path, Strings names)
{
    enum { MOST_NAMED = 4 };
    size_t more = names.count > MOST_NAMED + 1 ? names.count - MOST_NAMED : 0;
    names.count -= more;
    const char *rest = more ? format(arena, " and %zu more", more) : "";
    return path_join(arena, path_folder(arena, first_path), format(arena, "{%s%s}", join(arena, names, ","), rest));
}

/* Neighbours that are skipped for one reason share a line. */
static void put_skipped(Buffer *out, Ledger skipped)
{
    static const char *const statuses[] = {"skipped", "effects only", "versions only"};
    Arena *arena = out->arena;
    for (size_t first = 0, end; first < skipped.count; first = end) {
        const LedgerEntry *entry = &skipped.items[first];
        Strings names = {0};
        for (end = first; end == first || (end < skipped.count && is_alike(arena, entry, &skipped.items[end])); end++)
            vec_push(arena, names, path_name(skipped.items[end].path));
        put_line(out, statuses[entry->coverage], names.count == 1 ? entry->path : folded(arena, entry->path, names),
                 entry->reason);
    }
}

static void put_bundle(Buffer *out, const SurveyedBundle *bundle)
{
    put_line(out, bundle->is_skipped ? "not an install" : bundle->kind, bundle->name, bundle->reason);
    for_each_ptr (const char, title, bundle->variations)
        put_format(out, "%-14s with %s\n", "  variation", plain(out->arena, title));
    if (bundle->untried_variations)
        put_format(out, "%-14s %zu more, over the limit of %d\n", "  not tried", bundle->untried_variations,
                   MOST_VARIATIONS);
}

static void put_text(Buffer *out, const Survey *survey)
{
    for (int skipped = 0; skipped <= 1; skipped++)
        for_each (const SurveyedBundle, bundle, survey->bundles)
            if (bundle->is_skipped == skipped)
                put_bundle(out, bundle);
    put_skipped(out, survey->skipped);
}

/* The heading is a comment, so that it can be pasted with the commands. */
static void put_pulls(Buffer *out, Strings pulls, bool has_chart_folder)
{
    if (pulls.count)
        put_format(out, "\n# Some charts are missing. Run these commands%s:\n%s\n",
                   has_chart_folder ? "" : ", then add --chart-dir " SUGGESTED_CHART_FOLDER,
                   join(out->arena, pulls, "\n"));
}

int command_bundles(const Invocation *invocation)
{
    const char *name = single_format(invocation, "text json");
    RunOptions options;
    if (!name || !read_run_options(invocation, invocation->operands, &options))
        return EXIT_FAILED;
    Survey survey = survey_make(invocation->arena, &options);
    Buffer text = buffer_new(invocation->arena);
    (equal(name, "json") ? put_json : put_text)(&text, &survey);
    if (equal(name, "text"))
        put_pulls(&text, survey.pulls, options.config.chart_folders.count > 0);
    if (fail_on_any(survey.overwrites) || write_output(output_path(invocation), buffer_str(&text)) ||
        fail_on_any(survey.errors))
        return EXIT_FAILED;
    return survey.bundles.count ? EXIT_CLEAN : fail("no bundles were found");
}
