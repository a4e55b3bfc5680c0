/* Sorts the records of a run into packages. One run may hold the same package in several catalogs. */
#pragma once

#include "run/catalog_record.h"

typedef struct {
    CatalogRecords bundles, channels;
    bool is_file_based;
} CatalogPackage;

typedef struct {
    Vec(CatalogPackage *) all;
    MapOf(CatalogRecord) folders; /* by package and name */
} CatalogPackages;

CatalogPackages catalog_packages(Arena *arena, const Workspace *workspace, CatalogRecords records);
/* The absolute folder in which the folder of an OLM bundle lies. */
const char *folder_above_bundle(Arena *arena, const Workspace *workspace, const Unit *unit);
