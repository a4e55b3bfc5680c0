/* Finds the text that must never be shown or cached, and hides it in its source. */
#pragma once

#include "syntax/node.h"

/* The values of a Secret, and the copy of them that kubectl keeps in an annotation. */
void secrets_hide(Node root, const char *kind_name, Range document);
/* All of a document whose structure is in doubt, if it may hold a Secret. */
void secrets_hide_unparsed(Source *source, Range document);
/* Whether a key, a flag or a variable is named like a credential. */
bool names_credential(Arena *arena, const char *name);
/* Whether a value holds a private key, plain or in base64, or a URL with a password. */
bool holds_credential(const char *value);
/* Hides whatever else in the tree looks like a credential, by its name or its value. */
void credentials_hide(Arena *arena, Node node);
