/* Certificates made at run time, so that no key is stored. */
#pragma once

#include "base/str.h"

enum { DAY = 24 * 60 * 60, NOW = 20000 * DAY };

typedef struct Certificate {
    const char *name;
    const struct Certificate *issuer; /* NULL for one that signs itself */
    const char *alternative_names;    /* as "DNS:a,IP:127.0.0.1" */
    const char *usage;                /* as "serverAuth" */
    bool is_ca, uses_sha1;
    int days_shifted; /* unshifted, it is valid from a day before NOW to a day after */
    Str der, key;     /* filled in by `issue` */
} Certificate;

const Certificate *issue(Certificate wanted);
const char *pem_of(const Certificate *certificate);
