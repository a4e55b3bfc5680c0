/* The release name and the namespace that a log shows, where a chart was rendered with a guess. */
#pragma once

#include "diagnose/diagnosis.h"

typedef struct {
    const char *namespace; /* NULL if the log agrees with the guess, or does not say */
    Strings releases;      /* that could give the called Service its name, the likeliest first */
} ReleaseNames;

/* From the first error that differs from the guess. */
ReleaseNames release_names_in(Arena *arena, Diagnoses diagnoses);
/* Whether some error is about a Service of exactly the name that the manifests give it. */
bool diagnoses_name_service(Diagnoses diagnoses);
