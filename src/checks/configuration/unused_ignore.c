#include "checks/checks.h"

/* An ignore is unused only if no bundle of the run needs it, so lint/ignore.c reports this rule once all are done. */
void check_unused_ignore(Lint *lint, const Wiring *wiring)
{
    (void)lint;
    (void)wiring;
}
