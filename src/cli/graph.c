#include "cli/command.h"

#include "report/graph.h"
#include "report/graph_filter.h"

static Str draw(const Invocation *invocation, const char *format_name, const Chains *all, const Chains *shown)
{
    Buffer text = buffer_new(invocation->arena);
    TreeStyle style = {
        .color = wants_color(invocation, output_path(invocation)),
        .names_bundles = all->count && !equal(all->items[0].bundle, vec_last(*all).bundle),
        .lists_all_webhooks = argument_given(&invocation->arguments, OPTION_OBJECT),
    };
    if (equal(format_name, "mermaid"))
        report_graph_mermaid(&text, shown, style.names_bundles);
    else if (equal(format_name, "dot"))
        report_graph_dot(&text, shown);
    else if (shown->count)
        report_graph_tree(&text, shown, style);
    else
        put(&text, all->count ? "no broken links were found\n" : "no webhooks or APIServices were found\n");
    return buffer_str(&text);
}

/* False after an error message. */
static bool choose_chains(const Invocation *invocation, const Report *report, Chains *shown)
{
    Arena *arena = invocation->arena;
    Strings objects = invocation->arguments.values[OPTION_OBJECT];
    for_each_ptr (const char, object, objects) {
        const char *error = graph_check_object(arena, &report->chains, object);
        if (error) {
            fail_on_any(report->errors); /* they may be why it is missing */
            fail(error);
            return false;
        }
    }
    *shown = objects.count ? graph_only_objects(arena, &report->chains, objects) : report->chains;
    if (argument_given(&invocation->arguments, OPTION_ONLY_BROKEN))
        *shown = graph_only_broken(arena, shown);
    return true;
}

int command_graph(const Invocation *invocation)
{
    const char *name = single_format(invocation, "text mermaid dot");
    RunOptions options;
    if (!name || !read_run_options(invocation, invocation->operands, &options))
        return EXIT_FAILED;
    options.wants_chains = true;
    options.config.variations = false;
    Report report = run_lint(invocation->arena, &options);
    if (fail_on_any(report.overwrites))
        return EXIT_FAILED;
    print_unchecked(&report);
    chains_drop_accepted(report.chains);
    Chains shown;
    if (!choose_chains(invocation, &report, &shown) ||
        write_output(output_path(invocation), draw(invocation, name, &report.chains, &shown)) ||
        fail_on_any(report.errors))
        return EXIT_FAILED;
    return chains_have_defect(&shown) ? EXIT_FINDINGS : EXIT_CLEAN;
}
