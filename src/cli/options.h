/* The options, in one table from which parsing, --help, the man page and the completions all come. */
#pragma once

#include "base/str.h"

typedef enum {
    OPTION_NAMESPACE,
    OPTION_KUBERNETES_VERSION,
    OPTION_OPENSHIFT_VERSION,
    OPTION_ADDON_VERSION,
    OPTION_OLM_VERSION,
    OPTION_UPGRADE_FROM,
    OPTION_UPGRADES,
    OPTION_LATEST,
    OPTION_NOW,
    OPTION_EACH,
    OPTION_CHANGED,
    OPTION_SINCE,
    OPTION_STRICT,
    OPTION_FAIL_ON,
    OPTION_ENABLE,
    OPTION_DISABLE,
    OPTION_FORMAT,
    OPTION_OUTPUT,
    OPTION_COLOR,
    OPTION_NOTES,
    OPTION_ONLY_BROKEN,
    OPTION_OBJECT,
    OPTION_FIX,
    OPTION_DIFF,
    OPTION_BASELINE,
    OPTION_WRITE_BASELINE,
    OPTION_CONFIG,
    OPTION_NO_CONFIG,
    OPTION_VALUES,
    OPTION_SET,
    OPTION_SET_STRING,
    OPTION_API_VERSIONS,
    OPTION_RELEASE_NAME,
    OPTION_CHART_DIR,
    OPTION_NO_VARIATIONS,
    OPTION_RENDER_TIMEOUT,
    OPTION_NO_CACHE,
    OPTION_JOBS,
    OPTION_NO_FAST_PATH,
    OPTION_HELP,
    OPTION_VERSION,
    OPTION_COUNT,
} OptionId;

typedef struct {
    const char *name;
    char letter;         /* or 0 */
    const char *value;   /* what it takes, or NULL */
    const char *choices; /* space-separated, or NULL */
    const char *help;
} Option;

extern const Option OPTIONS[OPTION_COUNT];

typedef struct {
    Strings values[OPTION_COUNT]; /* a flag has "" for each time that it is given */
    Strings operands;
    bool command_is_path; /* the first operand came after `--` */
} Arguments;

/* Returns an error or NULL. */
const char *arguments_parse(Arena *arena, int count, char **words, Arguments *arguments);
bool argument_given(const Arguments *arguments, OptionId id);
/* The last value. */
const char *argument_or(const Arguments *arguments, OptionId id, const char *fallback);
