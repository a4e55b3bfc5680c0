/* What became of each file that looks like a manifest: checked in a bundle, checked for versions only, or skipped. */
#pragma once

#include "files/workspace.h"

typedef enum {
    CHECKED_NOT,
    CHECKED_INDIRECTLY, /* a patch, which counts through what it changes */
    CHECKED_VERSIONS,
    CHECKED_FULLY,
} Coverage;

typedef struct {
    const char *path;
    Coverage coverage;
    const char *reason; /* why it is not checked fully; NULL where the entry of its folder says that */
    bool is_folder;     /* it stands for all below it that has no entry of its own */
} LedgerEntry;

typedef Vec(LedgerEntry) Ledger;

/* For a file. The path is copied. */
void ledger_add(Arena *arena, Ledger *ledger, const char *path, Coverage coverage, const char *reason);
/* Sorts by path, and keeps the best coverage of each. */
void ledger_settle(const Workspace *workspace, Ledger *ledger);
/* "nothing", "effects", "versions" or "everything". */
const char *coverage_name(Coverage coverage);
/* Whether the entry is a file that is to be checked for versions. */
bool ledger_is_example(const LedgerEntry *entry);
bool ledger_has_examples(Ledger ledger);
/* Appends copies of the entries that a report lists. */
void ledger_copy_skipped(Arena *arena, Ledger ledger, Ledger *skipped);
