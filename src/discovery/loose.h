/* Loose files: manifests that belong to no chart, kustomization or OLM bundle. */
#pragma once

#include "discovery/unit.h"

/* The details of their unit: where they lie among the folders that the user named, and among the other units. */
typedef struct LooseFiles LooseFiles;

const LooseFiles *loose_files_new(Arena *arena, Strings files, const Map *named_folders, Units neighbours);
