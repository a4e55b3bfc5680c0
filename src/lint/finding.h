/* A finding as it is reported. It owns its text, so a bundle is freed once it is checked. */
#pragma once

#include "kube/conventions.h"
#include "lint/rule.h"
#include "syntax/source.h"

typedef struct {
    const char *path; /* the file that the user edits, as it is shown */
    Position start, end;
    Excerpt excerpt;
    const char *label;
    const char *object;    /* Kind/name, or "" */
    const char *object_id; /* the same with its namespace; NULL if it is in no object */
    const char *field;     /* as the API server writes it: `spec.ports[0].name`. NULL if it is in no object */
    Excerpt rendered;      /* what a renderer made of that line; no text if it was not rendered */
    bool is_guess;
    bool is_shown_first;   /* the line to edit, though the finding is known by the place that the rule reported */
    bool is_given_value;   /* the release of the chart sets it */
    size_t leads_from;     /* for a helper or a value: the place that it fills in, counted from 1. Else 0 */
    const char *value_key; /* of a value that is all that it fills in, or NULL */
    uint64_t site; /* where the rule reported: a hash of the cause, object, field and value. 0 at the other end */
} Place;

typedef struct {
    const char *path;
    Range range;
    Position start, end;
    const char *text;
} Edit;

/* What `why` knows a finding by in a log. Each is "" where it does not apply. */
typedef struct {
    const char *api_version, *kind_name; /* that the cluster does not serve, or warns of */
    const char *text;                    /* what the API server's own answer starts with */
} Refusal;

typedef struct Finding {
    const Rule *rule;
    Level level;
    Certainty certainty;
    uint64_t cause; /* equal in all bundles that show the same cause at the first place */
    const char *message;
    const char *symptom;   /* what the cluster says, or "" */
    const char *advice;    /* how to fix it, or "" */
    const char *variation; /* the one setting under which it shows, or NULL */
    const char *command;   /* that renders the chart with it */
    Refusal refusal;
    const char *patched_type;    /* the `version/Kind` by which a patch selects its objects, or NULL */
    const char *guessed_release; /* the release name that we chose for its chart; else "" or NULL */
    Vec(Place) places; /* the first is the primary one; those of the labels come before any that they lead to */
    size_t more_places;
    Vec(Edit) edits;   /* all of them or none, for a finding with one right answer */
    const char *field; /* the way to the primary place inside its object, without positions or values */
    Strings bundles;

    /* Baselines of version 1 have one entry for all findings that read the same within a scope. */
    const char *scope;
    bool is_repeat; /* an earlier finding of its bundle reads the same */

    /* Set by src/accept. */
    const char *fingerprint;
    struct Finding *next_twin; /* the same finding, as another bundle has it */
    bool is_accepted;
} Finding;

typedef Vec(Finding *) Findings;
