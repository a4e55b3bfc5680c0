/* The format that docs/diagnosis.md describes. */
#include "report/why.h"

#include "base/json_writer.h"
#include "diagnose/failure.h"

enum { WHY_VERSION = 1 };

static void write_if_known(JsonWriter *json, const char *key, const char *text)
{
    if (*text)
        json_string(json, key, text);
}

static void write_place(JsonWriter *json, const Place *place)
{
    json_string(json, "path", place->path);
    json_number(json, "line", place->start.line);
    if (place->is_guess)
        json_bool(json, "guess", true);
}

static void write_defects(JsonWriter *json, const char *key, Defects defects)
{
    json_open(json, key, '[');
    for_each (const Defect, defect, defects) {
        json_open(json, NULL, '{');
        json_string(json, "rule", defect->finding->rule->id);
        json_string(json, "level", level_name(defect->finding->level));
        json_string(json, "message", defect->finding->message);
        json_string(json, "advice", defect->finding->advice);
        write_place(json, &defect->place);
        json_close(json, '}');
    }
    json_close(json, ']');
}

static void write_observations(JsonWriter *json, Observations observations)
{
    json_open(json, "observed", '[');
    for_each (const Observation, observation, observations) {
        json_open(json, NULL, '{');
        json_string(json, "reason", observation->reason);
        json_string(json, "message", observation->message);
        json_string(json, "command", observation->command);
        write_place(json, &observation->place);
        json_close(json, '}');
    }
    json_close(json, ']');
}

static void write_chain(JsonWriter *json, const Chain *chain)
{
    static const char *const states[] = {"whole", "not-visible", "broken"};
    json_string(json, "bundle", chain->bundle);
    json_open(json, "chain", '[');
    for_each (const Step, step, chain->steps) {
        json_open(json, NULL, '{');
        json_string(json, "link", step_kind_name(step->kind));
        json_number(json, "depth", step->depth);
        json_string(json, "state", states[step->state]);
        json_string(json, "title", step->title);
        write_if_known(json, "remark", step->remark);
        json_bool(json, "runTime", step->is_made_at_run_time);
        write_place(json, &step->place);
        write_defects(json, "defects", step->defects);
        write_observations(json, step->observations);
        json_close(json, '}');
    }
    json_close(json, ']');
}

static void write_error(JsonWriter *json, const LogError *error)
{
    json_string(json, "source", error_source_name(error->source));
    write_if_known(json, "name", error->name);
    write_if_known(json, "group", error->group);
    write_if_known(json, "version", error->version);
    write_if_known(json, "kind", error->kind_name);
    write_if_known(json, "service", error->service);
    write_if_known(json, "namespace", error->namespace);
    write_if_known(json, "field", error->field);
    json_string(json, "failure", error->failure);
    json_string(json, "meaning", failure_meaning(error->failure));
    json_string(json, "text", error->text);
    json_number(json, "line", error->line);
    json_number(json, "copies", error->copies);
}

static void write_rules(JsonWriter *json, Rules rules)
{
    json_open(json, "rules", '[');
    for_each_ptr (const Rule, rule, rules)
        json_string(json, NULL, rule->id);
    json_close(json, ']');
}

static void write_causes(JsonWriter *json, RuntimeCauses causes)
{
    json_open(json, "causes", '[');
    for_each (const RuntimeCause, cause, causes) {
        json_open(json, NULL, '{');
        json_string(json, "id", cause->id);
        json_string(json, "cause", cause->text);
        json_string(json, "command", cause->command);
        json_string(json, "sign", cause->sign);
        json_close(json, '}');
    }
    json_close(json, ']');
}

void report_why_json(Buffer *out, Diagnoses diagnoses)
{
    static const char *const verdicts[] = {
        [VERDICT_NO_MANIFESTS] = "no-manifests",
        [VERDICT_NOT_IN_MANIFESTS] = "not-in-manifests",
        [VERDICT_OTHER_SERVICE] = "other-service",
        [VERDICT_SOUND] = "sound",
        [VERDICT_UNRELATED_DEFECT] = "unrelated-defect",
        [VERDICT_DEFECT] = "defect",
        [VERDICT_OBSERVED] = "observed",
    };
    JsonWriter json = {.out = out};
    json_open(&json, NULL, '{');
    json_number(&json, "version", WHY_VERSION);
    json_open(&json, "errors", '[');
    for_each (const Diagnosis, diagnosis, diagnoses) {
        json_open(&json, NULL, '{');
        write_error(&json, &diagnosis->error);
        json_string(&json, "verdict", verdicts[diagnosis->verdict]);
        if (diagnosis->chain)
            write_chain(&json, diagnosis->chain);
        if (diagnosis->rules.count)
            write_rules(&json, diagnosis->rules);
        write_defects(&json, "blamed", diagnosis->blamed);
        write_observations(&json, diagnosis->observed);
        write_defects(&json, "notes", diagnosis->notes);
        write_causes(&json, diagnosis->causes);
        json_close(&json, '}');
    }
    json_close(&json, ']');
    json_close(&json, '}');
}
