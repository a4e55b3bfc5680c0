/* Which findings explain an error about an object. A finding must predict the error, and agree with each thing that
 * the log names: the object, the field and the target. Of those, the ones that fit best are blamed. */
#pragma once

#include "chain/chain.h"
#include "diagnose/log.h"
#include "diagnose/prediction.h"

/* `rules` are those whose pages quote the error. */
Defects object_blame(Arena *arena, const LogError *error, Rules rules, const Predictions *predictions,
                     Findings findings);
/* In `written`, a release name that we guessed stands for any. `guessed_release` may be "" or NULL. */
bool name_could_be_installed_as(const char *written, const char *installed, const char *guessed_release);
bool pod_could_be_of(const char *pod, const char *workload, const char *guessed_release);
