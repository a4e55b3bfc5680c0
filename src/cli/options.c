#include "cli/options.h"

#include "base/similar.h"
#include "kube/release.h"

const Option OPTIONS[OPTION_COUNT] = {
    [OPTION_NAMESPACE] = {"namespace", 'n', "NS", NULL, "the namespace for objects that do not set one"},
    [OPTION_KUBERNETES_VERSION] = {"kubernetes-version", 0, "V", NULL,
                                   "the target, such as 1.34 or 1.28-1.36; the default is the newest known"},
    [OPTION_OPENSHIFT_VERSION] = {"openshift-version", 0, "V", NULL,
                                  "the target as an OpenShift release, such as 4.18 or 4.14-4.18"},
    [OPTION_ADDON_VERSION] = {"addon-version", 0, "NAME=V", NULL, "the target release of an add-on, such as flux=2.6"},
    [OPTION_OLM_VERSION] = {"olm-version", 0, "N", "0 1", "the OLM that installs bundles: 0 (the default) or 1"},
    [OPTION_UPGRADE_FROM] = {"upgrade-from", 0, "PATH|REF", NULL, "the previous release, or a cluster dump"},
    [OPTION_UPGRADES] = {"upgrades", 0, NULL, NULL, "check the upgrades between the OLM bundles of each package"},
    [OPTION_LATEST] = {"latest", 0, NULL, NULL, "report only on the newest OLM bundle of each package"},
    [OPTION_NOW] = {"now", 0, "DATE", NULL, "check certificate expiry at this date"},
    [OPTION_EACH] = {"each", 0, NULL, NULL, "lint each PATH separately"},
    [OPTION_CHANGED] = {"changed", 0, NULL, NULL, "lint only the bundles that the commit changes"},
    [OPTION_SINCE] = {"since", 0, "REF", NULL, "report only what is new since the merge base with REF"},
    [OPTION_STRICT] = {"strict", 0, NULL, NULL, "exit 2 if a bundle was not checked, or only partly checked"},
    [OPTION_FAIL_ON] = {"fail-on", 0, "LEVEL", "error warning note never",
                        "error, warning (the default), note or never"},
    [OPTION_ENABLE] = {"enable", 0, "RULE", NULL, "turn a rule on"},
    [OPTION_DISABLE] = {"disable", 0, "RULE", NULL, "turn a rule off"},
    [OPTION_FORMAT] = {"format", 0, "NAME[=FILE]", "text json sarif github gitlab junit html markdown mermaid dot",
                       "text, json, sarif, github, gitlab, junit, html or markdown; for graph, mermaid or dot"},
    [OPTION_OUTPUT] = {"output", 'o', "FILE", NULL, "write the report to this file"},
    [OPTION_COLOR] = {"color", 0, "WHEN", "auto always never", "auto, always or never"},
    [OPTION_NOTES] = {"notes", 0, NULL, NULL, "show notes too"},
    [OPTION_ONLY_BROKEN] = {"only-broken", 0, NULL, NULL, "for graph, show only the broken links"},
    [OPTION_OBJECT] = {"object", 0, "[KIND/]NAME", NULL, "for graph, show only the routes that use this object"},
    [OPTION_FIX] = {"fix", 0, NULL, NULL, "fix the findings that have a safe automatic fix"},
    [OPTION_DIFF] = {"diff", 0, NULL, NULL, "print those fixes as a diff, and change nothing"},
    [OPTION_BASELINE] = {"baseline", 0, "FILE", NULL, "do not report the findings that this file lists"},
    [OPTION_WRITE_BASELINE] = {"write-baseline", 0, "FILE", NULL, "write the findings to a baseline"},
    [OPTION_CONFIG] = {"config", 0, "FILE", NULL, "read this file instead of .hooklint.yaml"},
    [OPTION_NO_CONFIG] = {"no-config", 0, NULL, NULL, "do not read a configuration file"},
    [OPTION_VALUES] = {"values", 'f', "FILE", NULL, "a values file for Helm"},
    [OPTION_SET] = {"set", 0, "KEY=VALUE", NULL, "a value for Helm"},
    [OPTION_SET_STRING] = {"set-string", 0, "KEY=VALUE", NULL, "a string value for Helm"},

    [OPTION_API_VERSIONS] = {"api-versions", 0, "API", NULL, "an API version for Helm's .Capabilities.APIVersions"},
    [OPTION_RELEASE_NAME] = {"release-name", 0, "NAME", NULL, "the release name of a chart"},
    [OPTION_CHART_DIR] = {"chart-dir", 0, "DIR", NULL, "a folder of charts downloaded with helm pull"},
    [OPTION_NO_VARIATIONS] = {"no-variations", 0, NULL, NULL,
                              "do not test charts with other names, ports and on/off values"},
    [OPTION_RENDER_TIMEOUT] = {"render-timeout", 0, "SECONDS", NULL, "the time limit for one run of helm or kustomize"},
    [OPTION_NO_CACHE] = {"no-cache", 0, NULL, NULL, "do not read or write the cache"},
    [OPTION_JOBS] = {"jobs", 'j', "N", NULL, "the number of threads"},
    [OPTION_NO_FAST_PATH] = {"no-fast-path", 0, NULL, NULL, "parse and render every CRD schema in full (slower)"},
    [OPTION_HELP] = {"help", 'h', NULL, NULL, "show this help"},
    [OPTION_VERSION] = {"version", 0, NULL, NULL, "show the version"},
};

bool argument_given(const Arguments *arguments, OptionId id)
{
    return arguments->values[id].count > 0;
}

const char *argument_or(const Arguments *arguments, OptionId id, const char *fallback)
{
    return argument_given(arguments, id) ? vec_last(arguments->values[id]) : fallback;
}

/* Sets `*value` to what is attached to the word, or NULL. */
static const Option *find_option(Arena *arena, const char *word, const char **value)
{
    bool is_long = word[1] == '-';
    *value = is_long   ? (strchr(word, '=') ? text_after(word, '=') : NULL)
             : word[2] ? word + 2 + (word[2] == '=')
                       : NULL;
    for (size_t i = 0; i < OPTION_COUNT; i++)
        if (is_long ? equal(OPTIONS[i].name, text_before(arena, word + 2, '=')) : OPTIONS[i].letter == word[1])
            return &OPTIONS[i];
    return NULL;
}

static const char *unknown_option(Arena *arena, const char *word)
{
    const char *name = text_before(arena, word + strspn(word, "-"), '=');
    for (size_t i = 0; i < OPTION_COUNT; i++)
        if (is_typo(name, OPTIONS[i].name) || (strlen(name) > 3 && strncmp(OPTIONS[i].name, name, 4) == 0))
            return format(arena, "unknown option %s; did you mean --%s?", word, OPTIONS[i].name);
    return format(arena, "unknown option %s; see hooklint --help", word);
}

/* What the option takes, if the value is something else; otherwise NULL. */
static const char *expected_value(Arena *arena, OptionId id, const char *value)
{
    const char *choices = OPTIONS[id].choices, *before_equals = text_before(arena, value, '=');
    if (choices && !is_one_of(id == OPTION_FORMAT ? before_equals : value, choices))
        return format(arena, "one of %s", replace_all(arena, choices, " ", ", "));
    switch (id) {
    case OPTION_FORMAT:
        return strchr(value, '=') && !*text_after(value, '=') ? "NAME or NAME=FILE" : NULL;
    case OPTION_KUBERNETES_VERSION:
        return release_is_target(arena, value, release_parse)
                   ? NULL
                   : "a version such as 1.34 or v1.34.2, or a range such as 1.28-1.36";
    case OPTION_OPENSHIFT_VERSION:
        return release_is_target(arena, value, release_parse_openshift)
                   ? NULL
                   : "a version such as 4.18 or 4.18.3, or a range such as 4.14-4.18";
    case OPTION_ADDON_VERSION:
        return *before_equals && *text_after(value, '=') ? NULL : "NAME=VERSION, such as cert-manager=1.16";
    case OPTION_SET:
    case OPTION_SET_STRING:

        return *before_equals && strchr(value, '=') ? NULL : "KEY=VALUE";
    default:
        return NULL;
    }
}

const char *arguments_parse(Arena *arena, int count, char **words, Arguments *arguments)
{
    bool options_ended = false;
    for (int i = 1; i < count; i++) {
        const char *word = words[i], *value;
        if (!options_ended && equal(word, "--")) {
            options_ended = true;
            arguments->command_is_path = !arguments->operands.count;
            continue;
        }
        if (options_ended || *word != '-' || !word[1]) {
            vec_push(arena, arguments->operands, word);
            continue;
        }
        const Option *option = find_option(arena, word, &value);
        if (!option)
            return unknown_option(arena, word);
        /* As in git and grep, --color alone means always. */
        bool is_bare_color = option == &OPTIONS[OPTION_COLOR] && !value &&
                             (i + 1 == count || !is_one_of(text_before(arena, words[i + 1], '='), option->choices));
        value = is_bare_color ? "always" : value;
        if (option->value && !value && i + 1 < count)
            value = words[++i];
        if (!option->value != !value || (value && !*value))
            return format(arena, option->value ? "--%s needs a value" : "--%s takes no value", option->name);
        const char *expected = value ? expected_value(arena, (OptionId)(option - OPTIONS), value) : NULL;
        if (expected &&
            (option == &OPTIONS[OPTION_SET] || option == &OPTIONS[OPTION_SET_STRING])) /* the value may be a password */
            return format(arena, "--%s takes %s", option->name, expected);
        if (expected)
            return format(arena, "--%s takes %s, not \"%s\"", option->name, expected, value);
        vec_push(arena, arguments->values[option - OPTIONS], value ? value : "");
    }
    return NULL;
}
