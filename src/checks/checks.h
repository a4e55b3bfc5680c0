/* What the rules share: the level that a missing target gets, and the labels that show both ends of a link. Each rule
 * is a function `check_ID`, declared by the build from rules/. */
#pragma once

#include "lint/lint.h"

#include "check_declarations.h"

/* In the order of RULES; NULL for a rule about the run as a whole. */
extern Check *const CHECKS[];

/* A conversion webhook that is never called breaks nothing yet. */
Level caller_level(const Caller *caller, Level level);
/* The same for its missing Service or Certificate, which a workload may evidently create. */
Level set_up_level(const Caller *caller, Level level);
/* For a certificate or a CA that is absent: OLM supplies those where it installs the operator. */
Level certificate_level(const Wiring *wiring, Level level);
/* An error, unless something may make the target or users supply it: a near miss outranks both excuses. */
Level missing_level(const Link *link, Level usual, Level with_maker);

/* `no Service "a" in namespace "b"`, with the near miss or the maker, and the fix where there is one. */
Draft *report_missing(Lint *lint, Level level, const Link *link);
/* Offers the near miss as the fix for a reference whose name, and perhaps namespace, are scalars of their own. */
void offer_near_miss(Draft *draft, const Link *link);
/* Words the cluster's error as this caller reports it, and ties the finding to the caller. */
void blame_caller(Lint *lint, Draft *draft, const Caller *caller, const char *cause);
/* The same for all who call a destination, with a label at the first. */
void blame_destination(Lint *lint, Draft *draft, const Destination *destination, const char *cause);
/* The symptom of a field that the API server refuses. `reason` starts as its own does, as in "Required value". */
void draft_rejected(Lint *lint, Draft *draft, Node at, const char *reason);
/* Whether a template wrote nothing there, since it reads a key that values.yaml lacks. empty-field reports that. */
bool is_undefined_value(const Lint *lint, Node at);
const char *number_text(const Lint *lint, int number);
const char *title_of(const Lint *lint, const Object *object);
void label_unused_right(Draft *draft, const UnusedRight *right);
/* The name of an object, or what makes it. */
void label_object(const Lint *lint, Draft *draft, const Object *object, const char *text);

#define for_each_fault(fault, manifest, wiring, wanted)                                                                \
    for_each_ptr (Manifest, manifest, (wiring)->bundle->manifests)                                                     \
        for (const Fault *fault = NULL; (fault = next_fault(manifest, fault, wanted));)

const Fault *next_fault(const Manifest *manifest, const Fault *previous, FaultKind kind);
/* Whether operator-controller installs the bundle. */
bool is_under_olm_v1(const Wiring *wiring);
