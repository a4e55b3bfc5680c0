#include "cli/command.h"

const CommandEntry COMMANDS[] = {
    {"why", "LOG [PATH...]", "explain the errors in a log, with or without manifests", command_why},
    {"graph", "[PATH...]", "draw the wiring", command_graph},
    {"bundles", "[PATH...]", "show what was found, and why", command_bundles},
    {"init", "[PATH...]", "write a configuration from what was found", command_init},
    {"rules", "", "list the rules", command_rules},
    {"explain", "RULE", "show the page of a rule", command_explain},
    {"completions", "bash|zsh|fish", "print shell completions", command_completions},
    {"manual", "", "print the man page", command_manual},
    {NULL, NULL, NULL, NULL},
};
