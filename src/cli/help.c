/* --help and the man page. */
#include "cli/command.h"

static const char ABOUT[] = "Follows every webhook in Kubernetes manifests to its Service, pods and certificate, and "
                            "reports broken references and deprecated APIs.";
static const char EXIT_CODES[] = "Exit codes: 0 if the check passed, 1 if there are findings, 2 if the run failed.";

static const char *synopsis(Arena *arena, const Option *option)
{
    return format(arena, "%s--%s%s%s", option->letter ? format(arena, "-%c, ", option->letter) : "", option->name,
                  option->value ? " " : "", option->value ? option->value : "");
}

int command_help(const Invocation *invocation)
{
    Arena *arena = invocation->arena;
    Buffer text = buffer_new(arena);
    put_format(&text,
               "Usage: hooklint [OPTION...] [PATH...|-]\n\n%s\nA PATH is a file, a folder, a chart, a kustomization or "
               "an OLM bundle; the default is `.`.\n\nCommands:\n",
               replace_all(arena, ABOUT, ", and reports", ",\nand reports"));
    for (const CommandEntry *command = COMMANDS; command->name; command++)
        put_format(&text, "  %-28s %s\n", format(arena, "%s %s", command->name, command->operands), command->help);
    put(&text, "\nOptions:\n");
    for (const Option *option = OPTIONS; option < OPTIONS + OPTION_COUNT; option++)
        put_format(&text, "  %-28s %s\n", synopsis(arena, option), option->help);
    put_format(&text, "\n%s\n", EXIT_CODES);
    return write_output(NULL, buffer_str(&text));
}

static void put_entry(Buffer *out, const char *term, const char *meaning)
{
    put_format(out, ".TP\n.B %s\n%s\n", replace_all(out->arena, term, "-", "\\-"), meaning);
}

int command_manual(const Invocation *invocation)
{
    Arena *arena = invocation->arena;
    Buffer text = buffer_new(arena);
    put_format(&text,
               ".TH HOOKLINT 1 \"\" \"hooklint " HOOKLINT_VERSION
               "\"\n.SH NAME\nhooklint \\- an offline linter for Kubernetes manifests\n.SH SYNOPSIS\n.B "
               "hooklint\n[OPTION...] [PATH...|\\-]\n.SH DESCRIPTION\n%s\n.SH COMMANDS\n",
               ABOUT);
    for (const CommandEntry *command = COMMANDS; command->name; command++)
        put_entry(&text, format(arena, "%s %s", command->name, command->operands), command->help);
    put(&text, ".SH OPTIONS\n");
    for (const Option *option = OPTIONS; option < OPTIONS + OPTION_COUNT; option++)
        put_entry(&text, synopsis(arena, option), option->help);
    put(&text, ".SH RULES\n");
    for (const Rule *rule = RULES; rule < RULES + RULE_COUNT; rule++)
        put_entry(&text, rule->id, rule->summary);
    put_format(&text, ".SH FILES\n.TP\n.B \\&" CONFIG_FILE_NAME "\nthe configuration\n.SH EXIT STATUS\n%s\n",
               EXIT_CODES);
    return write_output(output_path(invocation), buffer_str(&text));
}
