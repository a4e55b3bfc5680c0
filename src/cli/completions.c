#include "cli/command.h"

typedef struct {
    const char *commands, *rules;
} Words;

/* NULL where any text or a path will do. */
static const char *choices_of(const Option *option, const Words *words)
{
    return option->value && equal(option->value, "RULE") ? words->rules : option->choices;
}

static void put_bash(Buffer *out, const Words *words)
{
    put_format(
        out, "_hooklint() {\n    local words\n    case ${COMP_WORDS[COMP_CWORD - 1]} in\n    explain) words='%s' ;;\n",
        words->rules);
    for (const Option *option = OPTIONS; option < OPTIONS + OPTION_COUNT; option++)
        if (choices_of(option, words))
            put_format(out, "    --%s) words='%s' ;;\n", option->name, choices_of(option, words));
    put(out, "    *) if [[ $2 == -* ]]; then words='");
    for (const Option *option = OPTIONS; option < OPTIONS + OPTION_COUNT; option++)
        put_format(out, "--%s ", option->name);
    put_format(out,
               "'; elif ((COMP_CWORD == 1)); then words='%s'; fi ;;\n    esac\n"
               "    # The bash 3.2 of macOS has no mapfile.\n"
               "    read -r -d '' -a COMPREPLY < <(compgen -W \"$words\" -- \"$2\") || true\n}\n"
               "complete -o default -F _hooklint hooklint\n",
               words->commands);
}

static void put_zsh(Buffer *out, const Words *words)
{
    put(out, "#compdef hooklint\n_arguments \\\n");
    for (const Option *option = OPTIONS; option < OPTIONS + OPTION_COUNT; option++) {
        const char *choices = choices_of(option, words);
        put_format(out, "    '*--%s[%s]%s' \\\n", option->name, option->help,
                   choices         ? format(out->arena, ":value:(%s)", choices)
                   : option->value ? ":value:_files"
                                   : "");
    }
    put_format(out, "    '1: :_alternative \"commands:command:(%s)\" \"files:path:_files\"' \\\n    '*:path:_files'\n",
               words->commands);
}

static void put_fish(Buffer *out, const Words *words)
{
    put_format(out, "complete -c hooklint -n __fish_use_subcommand -a '%s'\n", words->commands);
    put_format(out, "complete -c hooklint -n '__fish_seen_subcommand_from explain' -x -a '%s'\n", words->rules);
    for (const Option *option = OPTIONS; option < OPTIONS + OPTION_COUNT; option++) {
        const char *choices = choices_of(option, words);
        put_format(out, "complete -c hooklint -l %s -d '%s'%s\n", option->name, option->help,
                   choices         ? format(out->arena, " -x -a '%s'", choices)
                   : option->value ? " -r"
                                   : "");
    }
}

int command_completions(const Invocation *invocation)
{
    Arena *arena = invocation->arena;
    const char *shell = invocation->operands.count == 1 ? invocation->operands.items[0] : "";
    if (!is_one_of(shell, "bash zsh fish"))
        return fail("completions takes one shell: bash, zsh or fish");
    Strings commands = {0}, rules = {0};
    for (const CommandEntry *command = COMMANDS; command->name; command++)
        vec_push(arena, commands, command->name);
    for (size_t i = 0; i < RULE_COUNT; i++)
        vec_push(arena, rules, RULES[i].id);
    Buffer text = buffer_new(arena);
    (equal(shell, "bash")  ? put_bash
     : equal(shell, "zsh") ? put_zsh
                           : put_fish)(&text, &(Words){join(arena, commands, " "), join(arena, rules, " ")});
    return write_output(output_path(invocation), buffer_str(&text));
}
