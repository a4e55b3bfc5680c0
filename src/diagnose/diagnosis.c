#include "diagnose/diagnosis.h"

#include "diagnose/failure.h"
#include "diagnose/object_blame.h"
#include "diagnose/observed.h"
#include "kube/names.h"

typedef Vec(const Chain *) ChainList;

typedef struct {
    Arena *arena;
    Findings defects, notes;
    Map chains; /* by what a log calls them */
    const Chains *all_chains;
    Predictions predictions;
} Diagnoser;

/* ---- Which defect can explain which failure ---- */

/* `failure` is NULL for any. */
static bool page_quotes(const Diagnoser *diagnoser, const Rule *rule, const char *failure)
{
    ErrorPatterns patterns = diagnoser->predictions.by_rule[rule - RULES];
    for_each (const ErrorPattern, pattern, patterns)
        if (failure ? equal(pattern->failure, failure) : failure_is_of_call(pattern->failure))
            return true;
    return false;
}

/* How calls fail when what a step stands for never comes to be. */
static const char *failures_without(StepKind step)
{
    if (step == STEP_PODS || step == STEP_START)
        return "no-endpoints refused";
    if (step == STEP_MOUNT || step == STEP_CERTIFICATE || step == STEP_ISSUER)
        return "no-endpoints refused unknown-authority";
    return step == STEP_SERVICE ? "service-not-found" : step == STEP_CA ? "unknown-authority" : "";
}

static bool explains(const Diagnoser *diagnoser, const Step *step, const Finding *finding, const char *failure)
{
    const Rule *rule = finding->rule;
    const char *failures = failures_without(step->is_for_ca ? STEP_CA : step->kind);
    bool is_vague = equal(failure, "unavailable"),
         follows = is_vague ? *failures != '\0' : is_one_of(failure, failures);
    if (rule->step == STEP_OBJECT)
        return finding->level == LEVEL_ERROR && follows;
    if (rule->step == STEP_NAME)
        return step->kind == STEP_CERTIFICATE ? is_vague || equal(failure, "wrong-name") : follows;
    if (page_quotes(diagnoser, rule, is_vague ? NULL : failure))
        return true;
    return follows && (rule->step == STEP_MOUNT || !page_quotes(diagnoser, rule, NULL));
}

static void add_defect(Arena *arena, Defects *defects, Defect defect)
{
    for_each (const Defect, known, *defects)
        if (known->finding == defect.finding)
            return;
    vec_push(arena, *defects, defect);
}

static Defects blame_steps(const Diagnoser *diagnoser, const Chain *chain, const char *failure)
{
    Defects blamed = {0};
    for_each (const Step, step, chain->steps)
        for_each (const Defect, defect, step->defects)
            if (explains(diagnoser, step, defect->finding, failure))
                add_defect(diagnoser->arena, &blamed, *defect);
    return blamed;
}

/* ---- Findings that lie on no chain ---- */

static bool shows_service(const Chain *chain)
{
    return chain->steps.count > 1 && chain->steps.items[1].state == STEP_WHOLE;
}

static bool explains_alone(const Diagnoser *diagnoser, const Finding *finding, const LogError *error,
                           const Chain *chain)
{
    const Refusal *refusal = &finding->refusal;
    bool is_quoted = *refusal->text && starts_with(error->text, refusal->text);
    if (!page_quotes(diagnoser, finding->rule, error->failure))
        return false;
    /* A Service that was lost in reading, as to a missing `---`. */
    if (error->source != ERROR_API_VERSION)
        return finding->rule->step == STEP_OBJECT && chain && !shows_service(chain) &&
               strings_contain(finding->bundles, chain->bundle);
    if (!*error->kind_name)
        return equal(error->failure, "deprecated") && is_quoted;
    const char *api_version = api_version_join(diagnoser->arena, error->group, error->version);
    const char *no_match = format(diagnoser->arena, "kind \"%s\" in version \"%s\"", error->kind_name, api_version);
    return (equal(refusal->api_version, api_version) && equal(refusal->kind_name, error->kind_name)) ||
           contains(finding->symptom, no_match);
}

/* `(get widgets.example.com)` does not say which version was asked for. */
static bool explains_withdrawn(const Finding *finding, const LogError *error)
{
    const char *request = strstr(error->text, " (");
    const char *resource = request ? strchr(request + 2, ' ') : NULL;
    const char *predicted = strstr(finding->symptom, " (get ");
    if (!resource || !predicted || !equal(error->failure, "no-such-api"))
        return false;
    size_t length = strcspn(resource + 1, " )") + 1;
    predicted += strlen(" (get");
    return strncmp(predicted, resource, length) == 0 && predicted[length] == ')';
}

static Defects blame_findings(const Diagnoser *diagnoser, const LogError *error, const Chain *chain, Findings findings)
{
    Defects blamed = {0};
    for_each_ptr (Finding, finding, findings)
        if (explains_alone(diagnoser, finding, error, chain) || explains_withdrawn(finding, error))
            vec_push(diagnoser->arena, blamed, (Defect){finding, finding->places.items[0]});
    return blamed;
}

/* ---- Errors that name no caller ---- */

static bool has_pod(const Chain *chain, const char *pod)
{
    for_each (const Step, step, chain->steps)
        if (step->kind == STEP_PODS && *step->identity &&
            pod_could_be_of(pod, strrchr(step->identity, '/') + 1, chain->guessed_release))
            return true;
    return false;
}

/* Go's clients send the same alert for whatever is wrong with a certificate. */
static Defects blame_handshakes(const Diagnoser *diagnoser, const LogError *error)
{
    static const char *const reasons[] = {"unknown-authority", "wrong-name", "expired", "bad-certificate"};
    Defects blamed = {0};
    for_each (const Chain, chain, *diagnoser->all_chains) {
        for (size_t i = 0; i < COUNT_OF(reasons) && (!*error->name || has_pod(chain, error->name)); i++) {
            if (!equal(error->failure, "certificate-refused") && !equal(error->failure, reasons[i]))
                continue;
            Defects of_chain = blame_steps(diagnoser, chain, reasons[i]);
            for_each (const Defect, defect, of_chain)
                add_defect(diagnoser->arena, &blamed, *defect);
        }
    }
    return blamed;
}

/* A Secret is also missing if its Certificate is never issued. */
static Defects blame_issuances(const Diagnoser *diagnoser, const LogError *error)
{
    Defects blamed = {0};
    for_each (const Chain, chain, *diagnoser->all_chains) {
        if (!name_could_be_installed_as(chain->secret, error->target, chain->guessed_release) ||
            (equal(error->kind_name, "Pod") && !has_pod(chain, error->name)))
            continue;
        for_each (const Step, step, chain->steps)
            for_each (const Defect, defect, step->defects)
                if (!step->is_for_ca && (step->kind == STEP_CERTIFICATE || step->kind == STEP_ISSUER) &&
                    explains(diagnoser, step, defect->finding, "no-endpoints"))
                    add_defect(diagnoser->arena, &blamed, *defect);
    }
    return blamed;
}

static Defects blame_among(const Diagnoser *diagnoser, const Diagnosis *diagnosis, Findings findings)
{
    const LogError *error = &diagnosis->error;
    if (error->source == ERROR_OBJECT || equal(error->failure, "denied"))
        return object_blame(diagnoser->arena, error, diagnosis->rules, &diagnoser->predictions, findings);
    return blame_findings(diagnoser, error, diagnosis->chain, findings);
}

static Defects blame_without_chain(const Diagnoser *diagnoser, const Diagnosis *diagnosis)
{
    const LogError *error = &diagnosis->error;
    if (error->source == ERROR_SERVER)
        return blame_handshakes(diagnoser, error);
    Defects blamed = blame_among(diagnoser, diagnosis, diagnoser->defects);
    bool lacks_secret = is_one_of(error->failure, "failed-mount not-started") && contains(error->wording, "secret \"");
    return !blamed.count && lacks_secret ? blame_issuances(diagnoser, error) : blamed;
}

static Defects find_notes(const Diagnoser *diagnoser, const Diagnosis *diagnosis)
{
    Defects notes = blame_among(diagnoser, diagnosis, diagnoser->notes);
    if (diagnosis->chain)
        for_each (const Defect, note, diagnosis->chain->notes)
            if (page_quotes(diagnoser, note->finding->rule, diagnosis->error.failure))
                add_defect(diagnoser->arena, &notes, *note);
    return notes;
}

/* ---- Which chain the log speaks of ---- */

static void list_under(Diagnoser *diagnoser, Key key, const Chain *chain)
{
    ChainList *list = map_ensure(diagnoser->arena, &diagnoser->chains, key, sizeof *list);
    vec_push(diagnoser->arena, *list, chain);
}

static void index_chain(Diagnoser *diagnoser, const Chain *chain)
{
    if (chain->kind == CALLER_ADMISSION) {
        list_under(diagnoser, KEY("admission", chain->name), chain);
    } else if (chain->kind == CALLER_CONVERSION) {
        list_under(diagnoser, KEY("conversion", chain->group, chain->converted_kind), chain);
        list_under(diagnoser,
                   KEY("conversion", chain->group, format(diagnoser->arena, "%sList", chain->converted_kind)), chain);
    } else if (chain->kind == CALLER_API_SERVICE) {
        list_under(diagnoser, KEY("api-service", chain->name), chain);
        list_under(diagnoser, KEY("api-group", chain->group), chain);
        list_under(diagnoser, KEY("api-server", chain->service), chain);
        list_under(diagnoser, KEY("any-api-service"), chain);
    } else {
        list_under(diagnoser, KEY("extension", chain->name), chain);
    }
}

static bool names_no_caller(const LogError *error)
{
    return error->source == ERROR_API_SERVICE && !*error->name && !*error->group && !*error->service;
}

static ChainList candidates_for(const Diagnoser *diagnoser, const LogError *error)
{
    const ChainList *list = NULL;
    if (error->source == ERROR_CONVERSION)
        list = map_get(&diagnoser->chains, KEY("conversion", error->group, error->kind_name));
    else if (names_no_caller(error))
        list = map_get(&diagnoser->chains, KEY("any-api-service"));
    else if (*error->name)
        list = map_get(&diagnoser->chains, KEY(error_source_name(error->source), error->name));
    else if (error->source == ERROR_API_SERVICE)
        list = map_get(&diagnoser->chains,
                       *error->group ? KEY("api-group", error->group) : KEY("api-server", error->service));
    return list ? *list : (ChainList){0};
}

static bool may_be(const char *called, const char *written, bool is_guessed)
{
    return !*called || !*written || is_guessed || is_variable(written) || equal(called, written);
}

static bool calls_same_service(const LogError *error, const Chain *chain)
{
    return may_be(error->service, chain->service, chain->service_is_guessed) &&
           may_be(error->namespace, chain->namespace, chain->namespace_is_guessed);
}

/* A name may stand in a mutating and a validating configuration, and in several bundles. */
static void choose_chain(const Diagnoser *diagnoser, Diagnosis *diagnosis)
{
    const LogError *error = &diagnosis->error;
    ChainList candidates = candidates_for(diagnoser, error);
    int best = -1;
    for_each_ptr (const Chain, chain, candidates) {
        bool is_same = calls_same_service(error, chain);
        Defects blamed = is_same ? blame_steps(diagnoser, chain, error->failure) : (Defects){0};
        Observations observed = is_same ? observed_causes(diagnoser->arena, chain, error->failure) : (Observations){0};
        int fit = 16 * is_same + 8 * equal(error->service, chain->service) +
                  4 * (*chain->path && ends_with(error->url, chain->path)) + 2 * (blamed.count > 0) +
                  (observed.count > 0);
        if (fit <= best || (names_no_caller(error) && !blamed.count && !observed.count))
            continue;
        best = fit;
        diagnosis->chain = chain;
        diagnosis->blamed = blamed;
        diagnosis->observed = observed;
    }
}

static Verdict examine(const Diagnoser *diagnoser, Diagnosis *diagnosis)
{
    choose_chain(diagnoser, diagnosis);
    const Chain *chain = diagnosis->chain;
    if (chain && !calls_same_service(&diagnosis->error, chain))
        return VERDICT_OTHER_SERVICE;
    if (!diagnosis->blamed.count)
        diagnosis->blamed = blame_without_chain(diagnoser, diagnosis);
    if (diagnosis->blamed.count)
        return VERDICT_DEFECT;
    if (diagnosis->observed.count)
        return VERDICT_OBSERVED;
    diagnosis->notes = find_notes(diagnoser, diagnosis);
    return !chain ? VERDICT_NOT_IN_MANIFESTS : chain_has_defect(chain) ? VERDICT_UNRELATED_DEFECT : VERDICT_SOUND;
}

Diagnoses diagnose_all(Arena *arena, const Predictions *predictions, LogErrors errors, const Chains *chains,
                       const Findings *findings)
{
    Diagnoser diagnoser = {.arena = arena, .all_chains = chains, .predictions = *predictions};
    if (findings) {
        for_each_ptr (Finding, finding, *findings) {
            Findings *list = finding->level >= LEVEL_WARNING ? &diagnoser.defects : &diagnoser.notes;
            vec_push(arena, *list, finding);
        }
    }
    Table causes = causes_load(arena);
    if (chains)
        for_each (const Chain, chain, *chains)
            index_chain(&diagnoser, chain);
    Diagnoses diagnoses = {0};
    for_each (const LogError, error, errors) {
        Diagnosis diagnosis = {.error = *error};
        if (error->source == ERROR_OBJECT || equal(error->failure, "denied"))
            diagnosis.rules = predictions_rules_for(arena, &diagnoser.predictions, error->wording);
        diagnosis.verdict = chains ? examine(&diagnoser, &diagnosis) : VERDICT_NO_MANIFESTS;
        bool is_cause_seen = diagnosis.observed.count && !diagnosis.observed.items[0].is_effect;
        if (diagnosis.verdict != VERDICT_DEFECT && !is_cause_seen)
            diagnosis.causes =
                causes_rank(arena, causes, error, diagnosis.chain, diagnosis.verdict == VERDICT_OTHER_SERVICE);
        vec_push(arena, diagnoses, diagnosis);
    }
    return diagnoses;
}

bool diagnoses_have_defect(Diagnoses diagnoses)
{
    for_each (const Diagnosis, diagnosis, diagnoses)
        if (diagnosis->blamed.count || (diagnosis->chain && chain_has_defect(diagnosis->chain)))
            return true;
    return false;
}
