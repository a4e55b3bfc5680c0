#include "report/why.h"

#include "diagnose/failure.h"
#include "report/escape.h"
#include "report/graph.h"
#include "report/report.h"

static const char *subject_of(Arena *arena, const LogError *error)
{
    if (error->source == ERROR_ADMISSION)
        return format(arena, "webhook \"%s\"", error->name);
    if (error->source == ERROR_CONVERSION)
        return format(arena, "the conversion webhook of %s in %s", error->kind_name, error->group);
    if (error->source == ERROR_EXTENSION)
        return format(arena, "ExtensionConfig \"%s\"", error->name);
    if (error->source == ERROR_SERVER)
        return *error->name ? format(arena, "the server in Pod \"%s\"", error->name) : "a server";
    if (error->source == ERROR_OBJECT && *error->name)
        return format(arena, "%s \"%s\"", *error->kind_name ? error->kind_name : "object", error->name);
    if (error->source == ERROR_OBJECT)
        return *error->kind_name ? error->kind_name : "the install";
    if (*error->name)
        return format(arena, "APIService \"%s\"", error->name);
    if (*error->kind_name)
        return format(arena, "%s %s", api_version_join(arena, error->group, error->version), error->kind_name);
    if (*error->group)
        return format(arena, "API group \"%s\"", error->group);
    return error->source == ERROR_API_SERVICE ? "an APIService" : "an API version";
}

static const char *service_title(Arena *arena, const char *service, const char *namespace)
{
    return *namespace ? format(arena, "Service \"%s\" in namespace \"%s\"", service, namespace)
                      : format(arena, "Service \"%s\"", service);
}

static const char *verdict_of(Arena *arena, const Diagnosis *diagnosis, bool is_dump)
{
    const LogError *error = &diagnosis->error;
    const Chain *chain = diagnosis->chain;
    if (chain && diagnosis->verdict == VERDICT_OTHER_SERVICE)
        return format(
            arena,
            is_dump ? "The log shows a call to %s, but the dump has %s: they are from different installs."
                    : "The cluster calls %s, but the manifests refer to %s: the cluster does not run these manifests.",
            service_title(arena, error->service, error->namespace),
            service_title(arena, chain->service, chain->namespace));
    switch (diagnosis->verdict) {
    case VERDICT_NO_MANIFESTS:
        return "No manifests were given. To check them, pass their paths after the log.";
    case VERDICT_NOT_IN_MANIFESTS:
        if (error->source == ERROR_API_VERSION || error->source == ERROR_SERVER || error->source == ERROR_OBJECT)
            return format(arena, "No finding in the %s explains this error.", is_dump ? "dump" : "manifests");
        return format(arena, "The %s not contain %s.", is_dump ? "dump does" : "manifests do",
                      subject_of(arena, error));
    case VERDICT_SOUND:
        return is_dump ? "The objects in the dump are valid, as far as they can be checked offline."
                       : "The manifests are valid, as far as they can be checked offline.";
    case VERDICT_UNRELATED_DEFECT:
        return "There is a problem on this path, but it is not known to cause this error.";
    case VERDICT_OBSERVED:
        return "The dump explains this error:";
    default:
        return is_dump ? "The dump explains this error:" : "The manifests explain this error:";
    }
}

static void put_error(Buffer *out, Arena *scratch, const LogError *error, bool color)
{
    put_format(out, "%s%s: %s%s (%s)\n", color ? "\x1b[1m" : "", plain(scratch, subject_of(scratch, error)),
               failure_meaning(error->failure), color ? "\x1b[0m" : "", error->failure);
    if (*error->service)
        put_format(out, "  calls %s\n", plain(scratch, service_title(scratch, error->service, error->namespace)));
    put_format(out, "  log line %zu%s: %s\n", error->line,
               error->copies > 1 ? format(scratch, ", %zu times in total", error->copies) : "",
               plain(scratch, error->text));
}

static void put_rules(Buffer *out, Rules rules)
{
    put(out, rules.count ? "Possible causes in manifests:\n" : "");
    for_each_ptr (const Rule, rule, rules)
        put_format(out, "  - %s\n       hooklint explain %s\n", rule->summary, rule->id);
}

static void put_causes(Buffer *out, RuntimeCauses causes)
{
    put(out, causes.count ? "Possible causes at run time, most likely first:\n" : "");
    for (size_t i = 0; i < causes.count; i++)
        put_format(out, "  %zu. %s\n       %s\n     Look for: %s\n", i + 1, causes.items[i].text,
                   causes.items[i].command, causes.items[i].sign);
}

static void put_blame(Buffer *out, Arena *scratch, const Defect *defect, bool color)
{
    put_char(out, '\n');
    put_finding(out, defect->finding, color);
    put_format(out, "%sThe line to fix is %s:%u%s%s\n", color ? "\x1b[1m" : "", plain(scratch, defect->place.path),
               defect->place.start.line, defect->place.is_guess ? " (a guess)" : "", color ? "\x1b[0m" : "");
}

static void put_observed(Buffer *out, Arena *scratch, Observations observed, bool color)
{
    for_each (const Observation, observation, observed) {
        put_format(out, "  - %s%s: %s%s\n       at %s:%u\n", color ? "\x1b[1m" : "", observation->reason,
                   plain(scratch, observation->message), color ? "\x1b[0m" : "",
                   plain(scratch, observation->place.path), observation->place.start.line);
        if (observation == observed.items)
            put_format(out, "       for more: %s\n", observation->command);
    }
}

void report_why_text(Buffer *out, Diagnoses diagnoses, bool is_dump, bool color)
{
    for_each (const Diagnosis, diagnosis, diagnoses) {
        Arena scratch = {0};
        put(out, diagnosis == diagnoses.items ? "" : "\n");
        put_error(out, &scratch, &diagnosis->error, color);
        if (diagnosis->chain) {
            put_char(out, '\n');
            put_chain(out, diagnosis->chain, "  ", color);
        }
        put_format(out, "\n%s\n", plain(&scratch, verdict_of(&scratch, diagnosis, is_dump)));
        if (diagnosis->verdict == VERDICT_NO_MANIFESTS)
            put_rules(out, diagnosis->rules);
        if (diagnosis->verdict == VERDICT_OBSERVED)
            put_observed(out, &scratch, diagnosis->observed, color);
        put_causes(out, diagnosis->causes);
        for_each (const Defect, note, diagnosis->notes) {
            put(out, "\nThis note is not certain, but it would cause the error:\n\n");
            put_finding(out, note->finding, color);
        }
        for_each (const Defect, defect, diagnosis->blamed)
            put_blame(out, &scratch, defect, color);
        if (diagnosis->blamed.count && diagnosis->observed.count) {
            put(out, "\nThe dump also shows:\n");
            put_observed(out, &scratch, diagnosis->observed, color);
        }
        arena_free(&scratch);
    }
}
