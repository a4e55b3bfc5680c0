#include "cli/command.h"

#include "base/platform.h"
#include "base/process.h"

#include <signal.h>

/* Another command would show everything, and the user might take that for the part that they asked for. */
static int run_command(CommandFunction *command, const Invocation *invocation)
{
    static const OptionId graph_options[] = {OPTION_ONLY_BROKEN, OPTION_OBJECT};
    for (size_t i = 0; i < COUNT_OF(graph_options); i++)
        if (command != command_graph && argument_given(&invocation->arguments, graph_options[i]))
            return fail(
                format(invocation->arena, "--%s works only with hooklint graph", OPTIONS[graph_options[i]].name));
    return command(invocation);
}

static int dispatch(Arena *arena, int count, char **words)
{
    Invocation invocation = {.arena = arena, .words = {(const char **)words, (size_t)count, 0}};
    const char *error = arguments_parse(arena, count, words, &invocation.arguments);
    if (error)
        return fail(error);
    if (argument_given(&invocation.arguments, OPTION_HELP))
        return command_help(&invocation);
    if (argument_given(&invocation.arguments, OPTION_VERSION))
        return write_output(NULL, str_of("hooklint " HOOKLINT_VERSION "\n"));
    Strings operands = invocation.operands = invocation.arguments.operands;
    for (const CommandEntry *command = COMMANDS;
         command->name && operands.count && !invocation.arguments.command_is_path; command++) {
        if (equal(command->name, operands.items[0])) {
            invocation.operands = (Strings){operands.items + 1, operands.count - 1, 0};
            return run_command(command->run, &invocation);
        }
    }
    return run_command(command_lint, &invocation);
}

int main(int count, char **words)
{
    /* A closed pipe or a full quota is an error to report, not a reason to die. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    platform_tune_allocator();
    Arena arena = {0};
    int status = dispatch(&arena, count, words);
    if (process_any_ran_unconfined())
        fputs("hooklint: notice: this system rejected the seccomp filter, so helm, kustomize and git were not blocked "
              "from the network\n",
              stderr);
    arena_free(&arena);
    return status;
}
