/* What the rules read of a value that may be a secret. A render is cached only if its mask reads the same. */
#pragma once

#include "kube/object.h"
#include "pki/pki.h"

typedef struct {
    Str content; /* decoded */
    bool is_base64, is_variable;
    PemResult pem;
} SecretEntry;

/* `holder` is the key above the entry: data or stringData. */
SecretEntry secret_entry_read(Arena *arena, const char *holder, Node entry);
bool secret_entries_read_alike(SecretEntry a, SecretEntry b);
/* Whether the containers of two pod specs are given the same ports, paths, hosts, names and switches. */
bool pod_specs_read_alike(Arena *arena, Node a, Node b);
/* Whether a rule may read or quote this value of an object. `holder` is the nearest key above its own. */
bool rules_may_read(const Object *object, const char *holder, Node scalar);
/* The values of an object that schemas/fields.tsv names. */
Nodes listed_fields_of(Arena *arena, const Object *object);
