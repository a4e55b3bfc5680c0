#include "cli/command.h"

const CommandEntry COMMANDS[] = {
    {"why", "LOG [PATH...]", "explain the errors in a log, with or without manifests", command_why},
    {"graph", "[PATH...]", "draw the path from each webhook to its pods and certificate", command_graph},
    {"bundles", "[PATH...]", "list the bundles that were found, and what was skipped", command_bundles},
    {"init", "[PATH...]", "write a configuration file for the bundles that were found", command_init},
    {"rules", "", "list the rules", command_rules},
    {"explain", "RULE", "show the documentation of a rule", command_explain},
    {"completions", "bash|zsh|fish", "print shell completions", command_completions},
    {"manual", "", "print the man page", command_manual},
    {NULL, NULL, NULL, NULL},
};
