#include "diagnose/diagnosis.h"

#include "kube/names.h"
#include "lint/page.h"

typedef Vec(const Chain *) ChainList;

typedef struct {
    Arena *arena;
    const Findings *findings;
    Map chains;           /* by what a log calls them */
    ErrorPatterns *pages; /* by rule, read on demand */
    bool *is_page_read;
} Doctor;

/* ---- Which defect can explain which failure ---- */

static ErrorPatterns patterns_of(const Doctor *doctor, const Rule *rule)
{
    size_t index = (size_t)(rule - RULES);
    if (!doctor->is_page_read[index])
        doctor->pages[index] = page_error_patterns(doctor->arena, rule);
    doctor->is_page_read[index] = true;
    return doctor->pages[index];
}

/* `failure` is NULL for any. */
static bool page_quotes(const Doctor *doctor, const Rule *rule, const char *failure)
{
    ErrorPatterns patterns = patterns_of(doctor, rule);
    for_each (const ErrorPattern, pattern, patterns)
        if (failure ? equal(pattern->failure, failure) : *pattern->failure != '\0')
            return true;
    return false;
}

/* How calls fail when what a step stands for never comes to be. */
static const char *failures_without(const char *link)
{
    if (is_one_of(link, "pods start"))
        return "no-endpoints refused";
    if (is_one_of(link, "mount certificate issuer"))
        return "no-endpoints refused unknown-authority";
    return equal(link, "service") ? "service-not-found" : equal(link, "ca") ? "unknown-authority" : "";
}

static bool explains(const Doctor *doctor, const Step *step, bool is_for_ca, const Finding *finding,
                     const char *failure)
{
    const Rule *rule = finding->rule;
    const char *failures = failures_without(is_for_ca ? "ca" : step->link);
    bool is_vague = equal(failure, "unavailable"),
         follows = is_vague ? *failures != '\0' : is_one_of(failure, failures);
    if (equal(rule->link, "object"))
        return finding->level == LEVEL_ERROR && follows;
    if (equal(rule->link, "name"))
        return equal(step->link, "certificate") ? is_vague || equal(failure, "wrong-name") : follows;
    if (page_quotes(doctor, rule, is_vague ? NULL : failure))
        return true;
    return follows && (equal(rule->link, "mount") || !page_quotes(doctor, rule, NULL));
}

static void add_defect(Arena *arena, Defects *defects, Defect defect)
{
    for_each (const Defect, known, *defects)
        if (known->finding == defect.finding)
            return;
    vec_push(arena, *defects, defect);
}

static Defects blame_steps(const Doctor *doctor, const Chain *chain, const char *failure)
{
    Defects blamed = {0};
    bool is_for_ca = false;
    for_each (const Step, step, chain->steps) {
        is_for_ca = step->depth == 1 ? equal(step->link, "ca") : is_for_ca;
        for_each (const Defect, defect, step->defects)
            if (explains(doctor, step, is_for_ca, defect->finding, failure))
                add_defect(doctor->arena, &blamed, *defect);
    }
    return blamed;
}

/* ---- Findings that lie on no chain ---- */

static bool shows_service(const Chain *chain)
{
    return chain->steps.count > 1 && chain->steps.items[1].state == STEP_WHOLE;
}

static bool explains_alone(const Doctor *doctor, const Finding *finding, const LogError *error, const Chain *chain)
{
    if (equal(error->failure, "denied"))
        return starts_with(finding->symptom, "admission webhook") && starts_with(error->text, finding->symptom);
    if (!equal(finding->rule->link, "object") || !page_quotes(doctor, finding->rule, error->failure))
        return false;
    /* A Service that was lost in reading, as to a missing `---`. */
    if (error->source != ERROR_API_VERSION)
        return chain && !shows_service(chain) && strings_contain(finding->bundles, chain->bundle);
    if (!*error->kind_name)
        return equal(error->failure, "deprecated") && starts_with(finding->symptom, "Warning: ") &&
               starts_with(error->text, finding->symptom + strlen("Warning: "));
    const char *api_version = api_version_join(doctor->arena, error->group, error->version);
    return starts_with(finding->message, format(doctor->arena, "%s %s ", api_version, error->kind_name));
}

static Defects blame_findings(const Doctor *doctor, const LogError *error, const Chain *chain)
{
    Defects blamed = {0};
    for_each_ptr (Finding, finding, *doctor->findings)
        if (finding->level >= LEVEL_WARNING && explains_alone(doctor, finding, error, chain))
            vec_push(doctor->arena, blamed, (Defect){finding, finding->places.items[0]});
    return blamed;
}

/* ---- Which chain the log speaks of ---- */

static void list_under(Doctor *doctor, Key key, const Chain *chain)
{
    ChainList *list = map_ensure(doctor->arena, &doctor->chains, key, sizeof *list);
    vec_push(doctor->arena, *list, chain);
}

static void index_chain(Doctor *doctor, const Chain *chain)
{
    if (chain->kind == CALLER_ADMISSION) {
        list_under(doctor, KEY("admission", chain->name), chain);
    } else if (chain->kind == CALLER_CONVERSION) {
        list_under(doctor, KEY("conversion", chain->group, chain->converted_kind), chain);
        list_under(doctor, KEY("conversion", chain->group, format(doctor->arena, "%sList", chain->converted_kind)),
                   chain);
    } else if (chain->kind == CALLER_API_SERVICE) {
        list_under(doctor, KEY("api-service", chain->name), chain);
        list_under(doctor, KEY("api-group", chain->group), chain);
        list_under(doctor, KEY("api-server", chain->service), chain);
    }
}

static ChainList candidates_for(const Doctor *doctor, const LogError *error)
{
    const ChainList *list = NULL;
    if (error->source == ERROR_CONVERSION)
        list = map_get(&doctor->chains, KEY("conversion", error->group, error->kind_name));
    else if (*error->name)
        list = map_get(&doctor->chains, KEY(error_source_name(error->source), error->name));
    else if (error->source == ERROR_API_SERVICE && (*error->group || *error->service))
        list = map_get(&doctor->chains,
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
static void choose_chain(const Doctor *doctor, Diagnosis *diagnosis)
{
    const LogError *error = &diagnosis->error;
    ChainList candidates = candidates_for(doctor, error);
    int best = -1;
    for_each_ptr (const Chain, chain, candidates) {
        bool is_same = calls_same_service(error, chain);
        Defects blamed = is_same ? blame_steps(doctor, chain, error->failure) : (Defects){0};
        int fit = 8 * is_same + 4 * equal(error->service, chain->service) +
                  2 * (*chain->path && ends_with(error->url, chain->path)) + (blamed.count > 0);
        if (fit <= best)
            continue;
        best = fit;
        diagnosis->chain = chain;
        diagnosis->blamed = blamed;
    }
}

static Verdict examine(const Doctor *doctor, Diagnosis *diagnosis)
{
    choose_chain(doctor, diagnosis);
    const Chain *chain = diagnosis->chain;
    if (chain && !calls_same_service(&diagnosis->error, chain))
        return VERDICT_OTHER_SERVICE;
    if (!diagnosis->blamed.count)
        diagnosis->blamed = blame_findings(doctor, &diagnosis->error, chain);
    if (diagnosis->blamed.count)
        return VERDICT_DEFECT;
    return !chain ? VERDICT_NOT_IN_MANIFESTS : chain_has_defect(chain) ? VERDICT_UNRELATED_DEFECT : VERDICT_SOUND;
}

Diagnoses diagnose_all(Arena *arena, LogErrors errors, const Chains *chains, const Findings *findings)
{
    Doctor doctor = {
        arena, findings, {0}, NEW_ARRAY(arena, ErrorPatterns, RULE_COUNT), NEW_ARRAY(arena, bool, RULE_COUNT)};
    Table causes = causes_load(arena);
    if (chains)
        for_each (const Chain, chain, *chains)
            index_chain(&doctor, chain);
    Diagnoses diagnoses = {0};
    for_each (const LogError, error, errors) {
        Diagnosis diagnosis = {.error = *error};
        diagnosis.verdict = chains ? examine(&doctor, &diagnosis) : VERDICT_NO_MANIFESTS;
        if (diagnosis.verdict != VERDICT_DEFECT)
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
