/* The forms that Kubernetes demands of names, and text that only stands in for a name. */
#pragma once

#include "base/str.h"

typedef enum { NAME_LABEL, NAME_LABEL_WITH_LETTER, NAME_SUBDOMAIN, NAME_PORT } NameForm;

/* What is wrong with a name, to follow "it", or NULL. */
const char *name_fault(Arena *arena, const char *name, NameForm form);
/* The name if it is a valid DNS name, and so safe to paste into a shell; else the stand-in. */
const char *name_for_shell(Arena *arena, const char *name, const char *stand_in);
const char *label_value_fault(Arena *arena, const char *value);
/* The key of a label: a name, perhaps after a domain and a slash. */
const char *qualified_name_fault(Arena *arena, const char *name);
/* `${VAR}`, `{{ }}` or what SOPS has encrypted: a later step fills it in, so its value is unknown. */
bool is_variable(const char *text);
/* Whether a text, whose variables stand for anything, could read as the name. */
bool name_could_be(const char *text, const char *name);
/* `$(VAR)`, `SERVICE_NAME` or `<name>`: an earlier step should have filled it in. */
bool is_placeholder(const char *text);
/* One name is the other with a prefix or a suffix, as kustomize and Helm add them. */
bool differs_by_affix(const char *a, const char *b);
/* The name without the hash that kustomize appends to what it generates. */
const char *without_generated_hash(Arena *arena, const char *name);
