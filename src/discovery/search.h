/* Walks a folder, and sorts what it holds by its layout. Whatever may hold manifests and is not taken gets an entry in
 * the ledger. Nothing is parsed here. */
#pragma once

#include "base/pattern_index.h"
#include "discovery/unit.h"

typedef struct {
    const UnitKind *kind;
    const char *path;
    FolderRole name_suggests;
    bool is_older; /* a neighbour is a later release of it */
} FoundFolder;

typedef struct {
    Vec(FoundFolder) folders;
    Strings manifests;
    Strings helmfiles; /* by their names; the plain ones are among the manifests too */
    Ledger ledger;     /* samples and docs too, which are checked for versions */
    Strings errors, notices;
} Found;

typedef struct {
    const Workspace *workspace;
    PatternIndex excluded; /* each value is its absolute pattern */
    Strings chart_folders; /* absolute */
} SearchOptions;

void search_folder(Arena *arena, const char *folder, const SearchOptions *options, Found *found);
