/* Makes the chains short enough to read: what several webhooks or bundles share is shown once. */
#pragma once

#include "chain/chain.h"

/* A larger set of webhooks is shown with a count. */
enum { MOST_NAMES_SHOWN = 4 };

/* A defect or an observation, as it is drawn. */
typedef struct {
    const char *level; /* of a finding, or "observed" */
    const char *name;  /* a rule or a reason: it needs no escaping */
    const char *message;
} StepFault;

typedef Vec(StepFault) StepFaults;

StepFaults graph_faults(Arena *arena, const Step *step);

/* Of those that share a route: the webhooks of one configuration, or all conversion webhooks, or all APIServices. */
typedef Vec(const Chain *) WebhookSet;

typedef struct {
    const Chain *chain; /* the first one. The others differ only in their names and their own lines. */
    Vec(WebhookSet *) sets;
    size_t webhook_count;
} SharedRoute;

typedef struct {
    Strings bundles; /* each has the same routes, and its webhooks and faults are at the same lines */
    Vec(SharedRoute *) routes;
} BundleRoutes;

typedef Vec(BundleRoutes *) FoldedGraph;

FoldedGraph graph_fold(Arena *arena, const Chains *chains);
/* Such as `ValidatingWebhookConfiguration "policy"` or `5 CustomResourceDefinitions`. */
const char *webhook_set_title(Arena *arena, const WebhookSet *set);
/* For a box: the title and the first names. */
Strings webhook_set_lines(Arena *arena, const WebhookSet *set);

/* A copy with only the marked steps. The parent of a marked step must be marked too. */
Chain chain_keep_steps(Arena *arena, const Chain *chain, const bool *is_kept);
/* A copy in which one step without a place stands for all below an object, if that object was last shown with the
 * same steps. `shown` starts empty for each bundle. */
Chain chain_fold_repeats(Arena *arena, const Chain *chain, Map *shown);
