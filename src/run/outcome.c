#include "run/outcome.h"

/* The first list is taken as it is, so a run of one bundle copies nothing. */
#define APPEND(list)                                                                                                   \
    do {                                                                                                               \
        if (!outcome->list.capacity)                                                                                   \
            outcome->list = more->list;                                                                                \
        else                                                                                                           \
            for (size_t i = 0; i < more->list.count; i++)                                                              \
                vec_push(&outcome->arena, outcome->list, more->list.items[i]);                                         \
    } while (0)

void outcome_absorb(Outcome *outcome, Outcome *more)
{
    outcome->upgrades += more->upgrades;
    APPEND(bundles);
    APPEND(findings);
    APPEND(chains);
    APPEND(ignores);
    APPEND(ledger);
    APPEND(errors);
    APPEND(notices);
    APPEND(overwrites);
    arena_adopt(&outcome->arena, &more->arena);
    *more = (Outcome){0};
}

void outcome_add_text(Outcome *outcome, Strings *list, const char *text)
{
    if (text)
        vec_push(&outcome->arena, *list, copy_text(&outcome->arena, text));
}
