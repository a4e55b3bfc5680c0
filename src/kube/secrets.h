/* Finds the text that must never be shown or cached, and hides it in its source. */
#pragma once

#include "syntax/node.h"

/* What the cache writes over a credential. A run of it counts as one, so a cached render hides what a fresh one does.
 */
enum { CREDENTIAL_MASK = '^' };

/* One value, and the comment after it. */
void secret_hide_value(Node value);
/* The values and comments of a Secret, and the copy of its values that kubectl keeps in an annotation. In a
 * kustomization, the literals of its generators and the patches for a Secret. */
void secrets_hide(Node root, const char *kind_name, Range document);
/* All of a document whose structure is in doubt, if it may hold a Secret. */
void secrets_hide_unparsed(Source *source, Range document);
/* All but the keys of a file that does not parse, and in which any value may be a secret. */
void secrets_hide_all_values(Source *source);
/* Whether a key, a flag or a variable is named like a credential. */
bool names_credential(Arena *arena, const char *name);
/* Whether a value holds a private key, plain or in base64, a URL with a password, or a Secret as text. */
bool holds_credential(const char *value);
/* Hides the Secrets inside the tree, and whatever else looks like a credential, by its name or its value. */
void credentials_hide(Arena *arena, Node node);
/* The same, line by line, for text that does not parse. */
void credentials_hide_unparsed(Source *source, Range document);
/* Without its user and password, and without its query but for a leading `ref`. */
const char *url_without_credentials(Arena *arena, const char *url);
