/* What cert-manager refuses in a Certificate or an issuer. */
#pragma once

#include "kube/object.h"

typedef struct {
    Node at;
    const char *field, *fault; /* the fault follows the field's path; NULL if the object is accepted */
    const char *schema_error;  /* the API server's word for it, if the CRD refuses it before the webhook is asked */
    const char *meant;         /* the one value that was meant, or NULL */
} Rejection;

/* The first reason, in the order of the checks in the cluster. */
Rejection cert_manager_rejection(Arena *arena, const Object *object);
bool certificate_has_subject(const Object *certificate);
/* Whether its usages name purposes, and that of a server is not one of them. */
bool certificate_excludes_servers(const Object *certificate);
