/* The values that a chart was rendered with, and where they are written. */
#pragma once

#include "render/rendering.h"

typedef struct {
    Node node;           /* absent if no file has it, or --set replaces it */
    const char *setting; /* what --set gives it, or NULL */
    bool is_given;       /* by the user, and not by the chart */
} ChartValue;

/* `key` counts from the top chart, as in `dependency.a.b`. */
ChartValue chart_value(Rendering *rendering, const char *key);
/* The key from the top chart of one that a template reads. */
const char *chart_key_from_top(Rendering *rendering, const char *template, const char *key);
/* For a key that is not in values.yaml: the neighbour that it was renamed to or is a typo for, or an absent node. */
Node chart_value_meant(Rendering *rendering, const char *key, bool is_map);
/* What a switch turns on, in lower case: `webhook` for webhook.enabled, enableWebhook and webhook alike. */
const char *switch_subject(Arena *arena, const char *key);
