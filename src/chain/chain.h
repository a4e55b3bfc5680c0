/* A caller's chain, walked link by link: the one walk behind `why`, `graph` and the HTML report.
 *
 *   caller -> Service -> port -> pods -> container port
 *     |                           |----> start
 *     |                           |----> network
 *     '-> CA                      '----> Secret -> Certificate -> issuer
 *
 * The walk judges nothing: a step is broken only where a rule reported a warning or an error, or where a dump shows a
 * fault. A chain owns its text, so it outlives its bundle. */
#pragma once

#include "lint/lint.h"

typedef enum { STEP_WHOLE, STEP_UNSEEN, STEP_BROKEN } StepState;

typedef struct {
    const Finding *finding;
    Place place; /* of the finding's places, the one that concerns this chain */
} Defect;

typedef Vec(Defect) Defects;

/* A fault that a dump of a cluster shows. */
typedef struct {
    const char *reason; /* letters and digits only */
    const char *message;
    const char *command; /* shows more, changes nothing, and is safe to paste */
    bool is_effect;      /* it does not say why */
    Place place;
} Observation;

typedef Vec(Observation) Observations;

typedef struct {
    StepKind kind;
    size_t parent; /* the index of the step that leads here; the first step has none */
    size_t depth;
    StepState state;
    const char *title;
    const char *remark;   /* who makes it, or why it cannot be seen; else "" */
    const char *identity; /* equal for steps of one bundle that are the same object; "" if it is no object */
    bool is_made_at_run_time;
    bool is_for_ca; /* it is the CA, or leads from there */
    Place place;    /* where it is written; for a broken step, the faulty line */
    Defects defects;
    Observations observations;
    bool is_spare; /* calls work without it: other pods are ready, or the certificate is issued already */
} Step;

/* A text that does not apply is "". */
typedef struct {
    CallerKind kind;
    const char *name;
    const char *bundle;
    const char *owner_kind, *owner_name;
    const char *group, *converted_kind; /* of a CRD or an APIService */
    const char *service, *namespace, *path;
    int port;
    bool service_is_guessed, namespace_is_guessed; /* we chose the release name or the namespace that it holds */
    const char *guessed_release;                   /* the release name that we chose */
    const char *secret;                            /* that the pods serve */
    const char *ca_source;                         /* "cert-manager", "openshift", "olm", "patched" or "inline" */
    bool has_ready_pod;                            /* a dump shows one */
    Vec(Step) steps;                               /* a tree in the order of reading, starting with the caller */
    Defects notes;                                 /* along it; they break no step */
} Chain;

typedef Vec(Chain) Chains;

/* Appends a chain for each caller. It comes after lint_finish. */
void chains_walk(Arena *owner, Lint *lint, const char *bundle_name, Chains *chains);
/* For findings that an ignore or the baseline has accepted. */
void chains_drop_accepted(Chains chains);
bool chain_has_defect(const Chain *chain);
bool chains_have_defect(const Chains *chains);
/* "whole", "not visible offline" or "broken". */
const char *step_state_name(StepState state);
