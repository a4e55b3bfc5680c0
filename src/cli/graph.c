#include "cli/command.h"

#include "report/graph.h"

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
    Buffer text = buffer_new(invocation->arena);
    if (equal(name, "mermaid"))
        report_graph_mermaid(&text, &report.chains);
    else if (equal(name, "dot"))
        report_graph_dot(&text, &report.chains);
    else
        report_graph_tree(&text, &report.chains, wants_color(invocation, output_path(invocation)));
    if (write_output(output_path(invocation), buffer_str(&text)) || fail_on_any(report.errors))
        return EXIT_FAILED;
    return chains_have_defect(&report.chains) ? EXIT_FINDINGS : EXIT_CLEAN;
}
