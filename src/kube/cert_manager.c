#include "kube/cert_manager.h"

#include "base/duration.h"
#include "base/table.h"
#include "kube/field_limits.h"

#include <pthread.h>

/* ---- The limits of schemas/cert-manager-limits.tsv ---- */

enum { KIND, MAPPINGS, FIELDS, WHEN, LIMITS, BY };

static Arena table_arena;
static Table limits;

static void load_limits(void)
{
    limits = table_load(&table_arena, "schemas/cert-manager-limits.tsv");
}

static const char *letters_of(Arena *arena, const char *text)
{
    char *letters = lower_case(arena, text), *end = letters;
    for (const char *at = letters; *at; at++)
        if (is_alnum(*at))
            *end++ = *at;
    *end = '\0';
    return letters;
}

/* As `rsa` for `RSA`, and `serverAuth` for `server auth`. */
static const char *choice_meant(Arena *arena, const char *limit, Node value)
{
    Strings choices = split(arena, starts_with(limit, "one-of=") ? text_after(limit, '=') : "", ',');
    for_each_ptr (const char, choice, choices)
        if (equal(letters_of(arena, choice), letters_of(arena, node_text(value))))
            return choice;
    return NULL;
}

static Rejection check_field(Arena *arena, const Row *row, Node mapping, const char *field)
{
    if (value_is_unknown(node_get(mapping, text_before(arena, field, '.'))))
        return (Rejection){0};
    Strings names = split(arena, row->cells[LIMITS], ' ');
    for_each_ptr (const char, name, names) {
        const char *limit = replace_all(arena, name, "+", " ");
        Breach breach = limit_breach(arena, limit, mapping, *field ? node_at(mapping, field) : mapping);
        if (breach.fault)
            return (Rejection){breach.at, field, breach.fault, equal(row->cells[BY], "crd") ? breach.error : NULL,
                               choice_meant(arena, limit, breach.at)};
    }
    return (Rejection){0};
}

static const char *condition_in_words(Arena *arena, const char *when)
{
    if (*when == '!')
        return format(arena, ", because %s is not set", when + 1);
    if (strchr(when, '='))
        return format(arena, ", because %s", replace_all(arena, when, "=", " is "));
    return *when ? format(arena, ", because %s is set", when) : "";
}

static Rejection check_mapping(Arena *arena, const Row *row, Node mapping, const char *path)
{
    const char *when = row->cells[WHEN];
    if (value_is_unknown(mapping) || (*when && !condition_holds(arena, when, mapping)))
        return (Rejection){0};
    Strings fields = split(arena, row->cells[FIELDS], ',');
    Rejection rejection = fields.count ? (Rejection){0} : check_field(arena, row, mapping, "");
    for_each_ptr (const char, field, fields)
        rejection = rejection.fault ? rejection : check_field(arena, row, mapping, field);
    if (rejection.fault) {
        rejection.field = format(arena, "spec%s%s%s%s", *path ? "." : "", replace_all(arena, path, ".*", "[*]"),
                                 *rejection.field ? "." : "", rejection.field);
        rejection.fault = format(arena, "%s%s", rejection.fault, condition_in_words(arena, when));
    }
    return rejection;
}

static Rejection check_row(Arena *arena, const Row *row, Node spec)
{
    Strings paths = split(arena, row->cells[MAPPINGS], ',');
    Rejection rejection = paths.count ? (Rejection){0} : check_mapping(arena, row, spec, "");
    for_each_ptr (const char, path, paths) {
        Nodes mappings = {0};
        node_collect(arena, spec, path, &mappings);
        for_each (const Node, mapping, mappings)
            if (!rejection.fault && mapping->kind == NODE_MAP)
                rejection = check_mapping(arena, row, *mapping, path);
    }
    return rejection;
}

static Rejection check_table(Arena *arena, const char *kind, Node spec)
{
    static pthread_once_t loaded = PTHREAD_ONCE_INIT;
    pthread_once(&loaded, load_limits);
    Rejection rejection = {0};
    for_each (const Row, row, limits)
        if (!rejection.fault && equal(row->cells[KIND], kind))
            rejection = check_row(arena, row, spec);
    return rejection;
}

/* ---- Limits that tie the fields of a Certificate to each other ---- */

static Rejection reject(Arena *arena, Node spec, const char *path, const char *fault)
{
    return (Rejection){.at = node_at(spec, path), .field = format(arena, "spec.%s", path), .fault = fault};
}

static Rejection check_issuer_kind(Arena *arena, Node spec)
{
    Node kind = node_at(spec, "issuerRef.kind");
    const char *group = text_at(spec, "issuerRef.group");
    if ((*group && !equal(group, "cert-manager.io")) || !*node_text(kind) || value_is_unknown(kind) ||
        is_one_of(kind.text, "Issuer ClusterIssuer"))
        return (Rejection){0};
    Rejection rejection =
        reject(arena, spec, "issuerRef.kind", "must be Issuer or ClusterIssuer, unless issuerRef sets another group");
    rejection.meant = choice_meant(arena, "one-of=Issuer,ClusterIssuer", kind);
    return rejection;
}

static Rejection check_key(Arena *arena, Node spec)
{
    const char *algorithm = node_text_or(node_at(spec, "privateKey.algorithm"), "RSA");
    int64_t size = node_integer(node_at(spec, "privateKey.size"), 0);
    if (size > 0 && equal(algorithm, "RSA") && (size < 2048 || size > 8192))
        return reject(arena, spec, "privateKey.size", "must be between 2048 and 8192 for an RSA key");
    if (size > 0 && equal(algorithm, "ECDSA") && size != 256 && size != 384 && size != 521)
        return reject(arena, spec, "privateKey.size", "must be 256, 384 or 521 for an ECDSA key");
    Node signature = node_get(spec, "signatureAlgorithm");
    if (*node_text(signature) && !value_is_unknown(signature) && is_one_of(algorithm, "RSA ECDSA Ed25519") &&
        !contains(signature.text, algorithm))
        return reject(arena, spec, "signatureAlgorithm", format(arena, "is not valid for an %s key", algorithm));
    return (Rejection){0};
}

static Rejection check_lifetime(Arena *arena, Node spec)
{
    static const char NO_DURATION[] = "must be a duration such as 2160h or 1h30m; h is the largest unit";
    const int64_t least_renewal = 5 * DURATION_MINUTE;
    Node duration = node_get(spec, "duration"), renewal = node_get(spec, "renewBefore"),
         percentage = node_get(spec, "renewBeforePercentage");
    int64_t lifetime = value_is_unknown(duration) ? INT64_MAX : DURATION_HOUR * 24 * 90, before = least_renewal;
    if (node_is_set(duration) && !value_is_unknown(duration) && !duration_parse(node_text(duration), &lifetime))
        return reject(arena, spec, "duration", NO_DURATION);
    if (node_is_set(renewal) && !value_is_unknown(renewal) && !duration_parse(node_text(renewal), &before))
        return reject(arena, spec, "renewBefore", NO_DURATION);
    if (lifetime < DURATION_HOUR)
        return reject(arena, spec, "duration", "must be at least 1h");
    if (node_is_set(renewal) && node_is_set(percentage))
        return reject(arena, spec, "renewBefore", "is not allowed together with renewBeforePercentage");
    if (before < least_renewal || before >= lifetime)
        return reject(
            arena, spec, "renewBefore",
            format(arena, "must be at least 5m, and less than the duration of %s", node_text_or(duration, "2160h")));
    /* cert-manager looks at the percentage only beside a duration. */
    double share = 100 - (double)node_integer(percentage, 50);
    if (node_is_set(duration) && (share >= 100 || (double)lifetime * share / 100 < (double)least_renewal))
        return reject(arena, spec, "renewBeforePercentage", "must be above 0, and leave at least 5m of the duration");
    return (Rejection){0};
}

static Rejection check_secret_template(Arena *arena, Node spec)
{
    for_each_entry (entry, node_at(spec, "secretTemplate.annotations")) {
        if (starts_with(entry.key, "cert-manager.io/") && !equal(entry.key, "cert-manager.io/allow-direct-injection")) {
            Rejection rejection = reject(arena, spec, "secretTemplate.annotations",
                                         "must not have a cert-manager.io key other than allow-direct-injection");
            rejection.at = node_key(entry);
            return rejection;
        }
    }
    return (Rejection){0};
}

bool certificate_has_subject(const Object *certificate)
{
    static const char *const lists[] = {"dnsNames",       "ipAddresses", "uris",      "uriSANs",
                                        "emailAddresses", "emailSANs",   "otherNames"};
    Node spec = node_get(certificate->root, "spec");
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        if (node_get(spec, lists[i]).count || value_is_unknown(node_get(spec, lists[i])))
            return true;
    return *text_at(spec, "commonName") || *text_at(spec, "literalSubject") || value_is_unknown(spec);
}

bool certificate_excludes_servers(const Object *certificate)
{
    bool has_other_purpose = false;
    for_each_item (usage, node_at(certificate->root, "spec.usages")) {
        const char *name = node_text(usage);
        if (equal(name, "server auth") || equal(name, "any") || value_is_unknown(usage))
            return false;
        has_other_purpose |= equal(name, "client auth") || contains_one_of(name, "code email mime ipsec time ocsp");
    }
    return has_other_purpose;
}

static Rejection check_certificate(Arena *arena, const Object *certificate, Node spec)
{
    static Rejection (*const checks[])(Arena *, Node) = {check_issuer_kind, check_key, check_lifetime,
                                                         check_secret_template};
    Rejection rejection = check_table(arena, "Certificate", spec);
    if (!rejection.fault && !certificate_has_subject(certificate))
        return reject(arena, spec, "dnsNames", "is required, because the Certificate has no other name");
    for (size_t i = 0; i < COUNT_OF(checks) && !rejection.fault; i++)
        rejection = checks[i](arena, spec);
    return rejection;
}

static Rejection check_issuer(Arena *arena, Node spec)
{
    for_each_entry (signer, spec) {
        if (is_one_of(signer.key, "acme ca selfSigned vault venafi") && node_is_set(signer) &&
            signer.kind != NODE_MAP && !value_is_unknown(signer)) {
            Rejection rejection = reject(arena, spec, signer.key, "must be a mapping");
            rejection.schema_error = "Invalid value";
            return rejection;
        }
    }
    return check_table(arena, "Issuer", spec);
}

Rejection cert_manager_rejection(Arena *arena, const Object *object)
{
    Node spec = node_get(object->root, "spec");
    if (object->is_live)
        return (Rejection){0};
    if (object->kind == KIND_CERTIFICATE)
        return check_certificate(arena, object, spec);
    /* Older versions had other fields. */
    return equal(object->version, "v1") ? check_issuer(arena, spec) : (Rejection){0};
}
