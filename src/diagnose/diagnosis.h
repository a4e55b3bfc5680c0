/* From an error in a log to its cause: a defect of the manifests that can explain it, else what to check at run time.
 */
#pragma once

#include "chain/chain.h"
#include "diagnose/causes.h"
#include "diagnose/log.h"
#include "diagnose/prediction.h"

typedef enum {
    VERDICT_NO_MANIFESTS,
    VERDICT_NOT_IN_MANIFESTS,
    VERDICT_OTHER_SERVICE, /* the cluster calls another Service than the manifests name */
    VERDICT_SOUND,
    VERDICT_UNRELATED_DEFECT,
    VERDICT_OBSERVED, /* a dump shows a fault that explains it */
    VERDICT_DEFECT,
} Verdict;

typedef struct {
    LogError error;
    Verdict verdict;
    const Chain *chain;    /* NULL if the manifests have none for it */
    Rules rules;           /* whose pages quote it, unless it is a failed call */
    Defects blamed;        /* those that can explain the failure */
    Defects notes;         /* that predict it, where nothing is blamed */
    Observations observed; /* the faults in a dump that can explain it */
    RuntimeCauses causes;  /* none where a defect is blamed, or a dump shows the cause */
} Diagnosis;

typedef Vec(Diagnosis) Diagnoses;

/* Without manifests, `chains` and `findings` are NULL. */
Diagnoses diagnose_all(Arena *arena, const Predictions *predictions, LogErrors errors, const Chains *chains,
                       const Findings *findings);
bool diagnoses_have_defect(Diagnoses diagnoses);
