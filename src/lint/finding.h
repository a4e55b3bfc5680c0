/* A finding as it is reported. It owns its text, so a bundle is freed once it is checked. */
#pragma once

#include "lint/rule.h"
#include "syntax/source.h"

typedef struct {
    const char *path; /* the file that the user edits, as it is shown */
    Position start, end;
    Excerpt excerpt;
    const char *label;
    const char *object; /* Kind/name, or "" */
    Excerpt rendered;   /* what a renderer made of that line; no text if it was not rendered */
    bool is_guess;
} Place;

typedef struct {
    const char *path;
    Range range;
    Position start, end;
    const char *text;
} Edit;

typedef struct {
    const Rule *rule;
    Level level;
    const char *message;
    const char *symptom; /* what the cluster says, or "" */
    const char *advice;  /* how to mend it, or "" */
    Vec(Place) places;   /* the first is the primary one */
    size_t more_places;
    Vec(Edit) edits;   /* all of them or none, for a finding with one right answer */
    const char *field; /* the way to the primary place inside its object, without positions or values */
    const char *fingerprint;
    Strings bundles;
} Finding;

typedef Vec(Finding *) Findings;
