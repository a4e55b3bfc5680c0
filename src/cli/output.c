#include "cli/command.h"

#include "base/file.h"

#include <unistd.h>

int fail(const char *message)
{
    Arena scratch = {0};
    fprintf(stderr, "hooklint: error: %s\n", plain(&scratch, message));
    arena_free(&scratch);
    return EXIT_FAILED;
}

int fail_on_any(Strings messages)
{
    for_each_ptr (const char, message, messages)
        fail(message);
    return messages.count ? EXIT_FAILED : EXIT_CLEAN;
}

int write_output(const char *path, Str text)
{
    const char *error = path ? file_replace(path, text) : file_write_all(STDOUT_FILENO, text);
    Arena scratch = {0};
    int status =
        error ? fail(format(&scratch, "cannot write %s: %s", path ? path : "standard output", error)) : EXIT_CLEAN;
    arena_free(&scratch);
    return status;
}

const char *output_path(const Invocation *invocation)
{
    const char *path = argument_or(&invocation->arguments, OPTION_OUTPUT, "-");
    return equal(path, "-") ? NULL : path;
}

bool wants_color(const Invocation *invocation, const char *path)
{
    const char *when = argument_or(&invocation->arguments, OPTION_COLOR, "auto"), *veto = getenv("NO_COLOR"),
               *terminal = getenv("TERM");
    if (!equal(when, "auto"))
        return equal(when, "always");
    return !path && isatty(STDOUT_FILENO) && !(veto && *veto) && !(terminal && equal(terminal, "dumb"));
}

const char *single_format(const Invocation *invocation, const char *choices)
{
    const char *name = argument_or(&invocation->arguments, OPTION_FORMAT, "text");
    if (is_one_of(name, choices) && invocation->arguments.values[OPTION_FORMAT].count <= 1)
        return name;
    fail(format(invocation->arena, "this command takes one --format: %s",
                replace_all(invocation->arena, choices, " ", " or ")));
    return NULL;
}

void print_unchecked(const Report *report)
{
    Arena scratch = {0};
    for_each (const BundleSummary, bundle, report->bundles)
        if (bundle->obstacle)
            fprintf(stderr, "not checked: %s: %s\n", plain(&scratch, bundle->name), plain(&scratch, bundle->obstacle));
    arena_free(&scratch);
}
