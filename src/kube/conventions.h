/* How sure a fact is, and the names that usually mean something: schemas/conventions.tsv. */
#pragma once

#include <stdbool.h>

/* From the surest down, so MAX gives the weakest of several facts. */
typedef enum {
    CERTAINTY_STATED,  /* the manifests say so */
    CERTAINTY_STRONG,  /* a name that nearly always means this */
    CERTAINTY_WEAK,    /* a name that often does */
    CERTAINTY_ASSUMED, /* a namespace or a release name that we chose */
    CERTAINTY_NONE,
} Certainty;

/* Each is a role of the table, which writes it as `port-flag`. */
/* clang-format off */
#define CONVENTION_ROLES(ROLE) \
    ROLE(PORT_FLAG) ROLE(ADDRESS_FLAG) ROLE(CLIENT_FLAG) ROLE(SECURE_PORT_FLAG) ROLE(PLAIN_PORT_FLAG) \
    ROLE(LOCAL_HOST) ROLE(LOOPBACK_HOST) ROLE(WEBHOOK) ROLE(OWN_LISTENER) ROLE(OTHER_SERVER) ROLE(HEALTH_SERVER) \
    ROLE(TLS_PORT) ROLE(PROXY) ROLE(WEBHOOKS_ON_FLAG) ROLE(WEBHOOKS_OFF_FLAG) ROLE(CERTIFICATE) \
    ROLE(OTHER_CERTIFICATE_FLAG) ROLE(CERTIFICATE_FILE_FLAG) ROLE(CERTIFICATE_FOLDER_FLAG) \
    ROLE(CERTIFICATE_NAME_FLAG) ROLE(HOSTS_FLAG) ROLE(SECRET_NAME_FLAG) ROLE(OTHER_OBJECT_FLAG) \
    ROLE(INSTALLER_ANNOTATION) \
    ROLE(KEY_FILE_FLAG) ROLE(KEY_NAME_FLAG) ROLE(KEY_FILE) ROLE(SERVING_HOSTS_FLAG) ROLE(NAMESPACE_FLAG) \
    ROLE(HEALTH_LISTENER) ROLE(SCAFFOLD_CONFIGURATION) \
    ROLE(INJECTOR_ANNOTATION) ROLE(KNOWN_INJECTOR) ROLE(MISTAKEN_INJECTOR) ROLE(CONTROL_PLANE_LABEL) \
    ROLE(SCAFFOLD_NAMESPACE) ROLE(ENTRY_FOLDER) ROLE(SDK_INPUT_FOLDER) ROLE(VENDOR_FOLDER) ROLE(TEST_FOLDER) \
    ROLE(TEST_WORD) ROLE(TEST_DATA_FOLDER) ROLE(EXAMPLE_FOLDER) ROLE(ENVIRONMENT_FOLDER) \
    ROLE(SHORT_LIVED_ENVIRONMENT) ROLE(HISTORY) ROLE(CURRENT_RELEASE) \
    ROLE(VALUE_HELPER) ROLE(WEBHOOK_SWITCH) ROLE(CERT_MANAGER_SWITCH) ROLE(BROUGHT_BY_USER) ROLE(WIRING_KEY) \
    ROLE(WIRING_TEXT) ROLE(ACCOUNT_KEY) ROLE(OVERRIDE_KEY)
/* clang-format on */

#define AS_ENUMERATOR(name) MEANS_##name,
typedef enum { CONVENTION_ROLES(AS_ENUMERATOR) MEANING_COUNT } Meaning;
#undef AS_ENUMERATOR

/* CERTAINTY_NONE if the name does not have that meaning. */
Certainty convention_of(const char *name, Meaning meaning);

static inline bool name_means(const char *name, Meaning meaning)
{
    return convention_of(name, meaning) != CERTAINTY_NONE;
}

/* Whether it is sure enough for an error, and for --fix. */
static inline bool is_reliable(Certainty certainty)
{
    return certainty <= CERTAINTY_STRONG;
}

/* "stated", "conventional" or "assumed". */
const char *certainty_name(Certainty certainty);
