/* The commands, and what they share. Each returns the exit code. */
#pragma once

#include "cli/options.h"
#include "report/escape.h"
#include "run/run.h"

enum { EXIT_CLEAN, EXIT_FINDINGS, EXIT_FAILED };

typedef struct {
    Arena *arena;
    Strings words; /* the whole command line */
    Arguments arguments;
    Strings operands; /* after the command's name */
} Invocation;

typedef int CommandFunction(const Invocation *invocation);

CommandFunction command_lint, command_why, command_graph, command_bundles, command_init, command_rules, command_explain,
    command_completions, command_manual, command_help;

typedef struct {
    const char *name, *operands, *help;
    CommandFunction *run;
} CommandEntry;

/* The last entry has no name. */
extern const CommandEntry COMMANDS[];

/* Prints the message to standard error, and returns EXIT_FAILED. */
int fail(const char *message);
/* The same for each; EXIT_CLEAN if there are none. */
int fail_on_any(Strings messages);
/* To a file in one step, or to standard output if `path` is NULL. */
int write_output(const char *path, Str text);
/* For the commands whose own output has no place for them. */
void print_unchecked(const Report *report);
/* The -o file, or NULL. */
const char *output_path(const Invocation *invocation);
bool wants_color(const Invocation *invocation, const char *path);
/* The one format of a command other than lint; NULL, after an error message, if it is not among `choices`. */
const char *single_format(const Invocation *invocation, const char *choices);
/* From the configuration and the command line. False after an error message. */
bool read_run_options(const Invocation *invocation, Strings paths, RunOptions *options);
