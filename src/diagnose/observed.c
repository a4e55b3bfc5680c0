#include "diagnose/observed.h"

/* Without a ready pod a call is refused or lost, depending on how the cluster routes it. */
#define WITHOUT_PODS "no-endpoints refused timeout dropped unavailable unknown"
#define WITHOUT_CERTIFICATE "unknown-authority expired wrong-name bad-certificate bad-ca-bundle"

/* Pods wait for the Secret of a Certificate, unless they run or the dump shows what else stops them. */
static bool pods_may_wait(const Chain *chain)
{
    for_each (const Step, step, chain->steps)
        for_each (const Observation, observation, step->observations)
            if (step->kind == STEP_PODS && !observation->is_effect)
                return false;
    return !chain->has_ready_pod;
}

static bool explains(const Chain *chain, const Step *step, const char *failure)
{
    if (step->kind == STEP_CALLER)
        return is_one_of(failure, "unavailable unknown");
    if (step->kind == STEP_CERTIFICATE && is_one_of(failure, WITHOUT_CERTIFICATE))
        return true;
    if (step->is_spare)
        return false;
    if (step->kind == STEP_PODS || step->kind == STEP_ENDPOINTS)
        return is_one_of(failure, WITHOUT_PODS);
    return is_one_of(failure, WITHOUT_CERTIFICATE) || equal(failure, "unavailable") ||
           (!step->is_for_ca && is_one_of(failure, WITHOUT_PODS) && pods_may_wait(chain));
}

static void add_observations(Arena *arena, Observations *found, const Step *step, bool of_effects)
{
    for_each (const Observation, observation, step->observations) {
        bool is_new = observation->is_effect == of_effects;
        for_each (const Observation, known, *found)
            is_new &= !equal(known->message, observation->message);
        if (is_new)
            vec_push(arena, *found, *observation);
    }
}

Observations observed_causes(Arena *arena, const Chain *chain, const char *failure)
{
    /* Each of these may wait for the one before it. */
    static const StepKind order[] = {STEP_ISSUER, STEP_CERTIFICATE, STEP_PODS, STEP_ENDPOINTS, STEP_CALLER};
    Observations found = {0};
    for (size_t i = 0; i < 2 * COUNT_OF(order); i++) {
        for_each (const Step, step, chain->steps)
            if (step->kind == order[i % COUNT_OF(order)] && step->observations.count && explains(chain, step, failure))
                add_observations(arena, &found, step, i >= COUNT_OF(order));
    }
    return found;
}
