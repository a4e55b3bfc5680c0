#include "diagnose/log_phrase.h"

#include "diagnose/log_credentials.h"
#include "diagnose/log_refusal.h"

enum { LONGEST_UNKNOWN_CAUSE = 200 };

/* ---- Versions ---- */

static bool is_version(Str text)
{
    for (size_t i = 0; i < text.length; i++)
        if (!is_alnum(text.data[i]))
            return false;
    return text.length >= 2 && text.data[0] == 'v' && is_digit(text.data[1]);
}

static bool read_api_version(Str text, Sighting *sighting)
{
    if (!cut(text, '/', &sighting->group, &sighting->version))
        sighting->version = text;
    return is_version(sighting->version);
}

/* ---- The cause of a failed call ---- */

static void read_host(Str host, Sighting *sighting)
{
    Str service, namespace, rest;
    if (cut(host, '.', &service, &rest) && cut(rest, '.', &namespace, &rest) && str_starts_with(rest, "svc")) {
        sighting->service = service;
        sighting->namespace = namespace;
    }
}

/* Without its query. */
static void take_url(Scan *scan, Sighting *sighting)
{
    const char *start = scan->at;
    if (!take(scan, "https://"))
        return;
    while (take(scan, LOG_MASK))
        continue;
    take(scan, "@");
    Str host = take_until(scan, ":/?\"' ");
    read_host(host, sighting);
    take_until(scan, "?\"' ");
    sighting->url = between(start, scan->at - (scan->at[-1] == ':'));
    take_until(scan, "\"' ");
    take_quote(scan);
    take(scan, ":");
    take(scan, " ");
}

static void read_service_in_cause(Sighting *sighting)
{
    const char *end = sighting->cause.data + sighting->cause.length;
    const char *quoted = str_find(sighting->cause, "service \""), *slashed = str_find(sighting->cause, "service/"),
               *wanted = str_find(sighting->cause, ", not ");
    Scan scan = {.at = quoted ? quoted : slashed ? slashed : wanted, .end = end};
    if (!scan.at)
        return;
    if (take(&scan, "service \"")) {
        sighting->service = take_until(&scan, "\"");
    } else if (take(&scan, "service/")) {
        sighting->service = take_name(&scan);
        if (take(&scan, " in \""))
            sighting->namespace = take_name(&scan);
    } else if (take(&scan, ", not ")) {
        read_host(take_name(&scan), sighting);
    }
}

static void read_cause(Scan *scan, const char *start, Sighting *sighting)
{
    take(scan, ":");
    take(scan, " ");
    take(scan, "failed to call webhook: ");
    if (take(scan, "Post ") || take(scan, "Get ")) {
        take_quote(scan);
        take_url(scan, sighting);
    }
    Str rest = between(scan->at, message_end(scan));
    FailureMatch match = failure_find(scan->patterns, rest);
    /* From a server that was called, "not found" is about the path. */
    sighting->failure = equal(match.failure, "no-such-api") ? "wrong-path" : match.failure;
    sighting->cause = str_slice(rest, 0, match.end ? match.end : MIN(rest.length, LONGEST_UNKNOWN_CAUSE));
    sighting->text = between(start, sighting->cause.data + sighting->cause.length);
    if (match.end && !sighting->service.length)
        read_service_in_cause(sighting);
}

/* ---- Webhooks ---- */

static bool take_webhook_name(Scan *scan, Sighting *sighting)
{
    sighting->source = ERROR_ADMISSION;
    take_quote(scan);
    sighting->name = take_name(scan);
    take_quote(scan);
    return sighting->name.length > 0;
}

static bool read_admission(Scan *scan, Sighting *sighting)
{
    /* Without the colon, the copy may be cut short within the name. */
    if (!take_webhook_name(scan, sighting) || !take(scan, ":"))
        return false;
    read_cause(scan, scan->start, sighting);
    return true;
}

static bool read_denial(Scan *scan, Sighting *sighting)
{
    if (!take_webhook_name(scan, sighting) || !take(scan, " denied the request"))
        return false;
    sighting->failure = "denied";
    sighting->field = first_refused_field(between(scan->at, MIN(scan->end, scan->at + LONGEST_UNKNOWN_CAUSE)));
    sighting->text = between(scan->start, MIN(message_end(scan), scan->at + LONGEST_UNKNOWN_CAUSE));
    return true;
}

static bool read_conversion(Scan *scan, Sighting *sighting)
{
    sighting->source = ERROR_CONVERSION;
    if (!read_api_version(take_until(scan, ", "), sighting) || !take(scan, ", Kind="))
        return false;
    sighting->kind_name = take_name(scan);
    if (!take(scan, " failed"))
        return false;
    read_cause(scan, scan->start, sighting);
    return true;
}

/* ---- APIServices ---- */

static void read_api_path(Sighting *sighting)
{
    static const char prefix[] = "/apis/";
    const char *path = sighting->url.length ? str_find(sighting->url, prefix) : NULL;
    Sighting named = *sighting;
    if (path && read_api_version(between(path + strlen(prefix), sighting->url.data + sighting->url.length), &named))
        *sighting = named;
}

static void read_probe_cause(Scan *scan, const char *start, Sighting *sighting)
{
    sighting->source = ERROR_API_SERVICE;
    if (take(scan, "failing or missing response from "))
        take_url(scan, sighting);
    read_api_path(sighting);
    read_cause(scan, start, sighting);
}

/* `v1.example.com failed with: `, from the API server's own log. */
static bool read_named_api_service(Scan *scan, Sighting *sighting)
{
    bool is_quoted = follows(scan, scan->start, "\"");
    Str name = word_before(scan, scan->start - is_quoted);
    if (!cut(name, '.', &sighting->version, &sighting->group) || !is_version(sighting->version) ||
        !str_find(sighting->group, ".") || !sighting->group.length || is_digit(*sighting->group.data))
        return false;
    read_probe_cause(scan, name.data - (is_quoted && follows(scan, name.data, "\"")), sighting);
    return true;
}

static bool read_probe(Scan *scan, Sighting *sighting)
{
    scan->at = scan->start;
    read_probe_cause(scan, scan->start, sighting);
    return true;
}

static bool read_unreached_service(Scan *scan, Sighting *sighting)
{
    read_probe_cause(scan, scan->start, sighting);
    return true;
}

static bool read_failed_check(Scan *scan, Sighting *sighting)
{
    return read_unreached_service(scan, sighting) && !equal(sighting->failure, "unknown");
}

/* The whole answer to a request for an APIService. After other words, it may be about kubectl's own CA. */
static bool read_unreadable_ca(Scan *scan, Sighting *sighting)
{
    bool is_answer =
        scan->start == scan->floor || follows(scan, scan->start, "\n") || follows(scan, scan->start, "server (\"");
    return is_answer && read_probe(scan, sighting);
}

/* The message of an APIService's condition, which names only the Service. */
static bool read_condition(Scan *scan, Sighting *sighting)
{
    static const char *const leads[] = {"cannot find endpointslices for ", "cannot find endpoints for ",
                                        "endpointslices for ", "endpoints for ", ""};
    if (!take_name(scan).length || !take(scan, " in \""))
        return false;
    size_t lead = 0;
    while (!follows(scan, scan->start, leads[lead]))
        lead++;
    scan->at = scan->start - strlen(leads[lead]);
    read_probe_cause(scan, scan->at, sighting);
    return is_one_of(sighting->failure, "service-not-found no-endpoints no-port");
}

/* The group of ` (get widgets.example.com one)`. */
static bool take_request(Scan *scan, Sighting *sighting)
{
    Str resource;
    if (!take(scan, " (") || !take_name(scan).length || !take(scan, " ") ||
        !cut(take_name(scan), '.', &resource, &sighting->group))
        return false;
    take_until(scan, ")");
    return take(scan, ")");
}

static bool read_unavailable(Scan *scan, Sighting *sighting)
{
    Str api = follows(scan, scan->start, ": ") ? word_before(scan, scan->start - 2) : between(scan->start, scan->start);
    bool is_named = read_api_version(api, sighting) && sighting->group.length;
    if (!is_named)
        *sighting = (Sighting){0};
    if (!is_named && !take_request(scan, sighting))
        return false;
    sighting->source = ERROR_API_SERVICE;
    sighting->failure = "unavailable";
    sighting->text = between(is_named ? api.data : scan->start, scan->at);
    return true;
}

static bool read_stale_discovery(Scan *scan, Sighting *sighting)
{
    bool is_named = read_api_version(take_until(scan, ",;\"' "), sighting);
    sighting->source = ERROR_API_SERVICE;
    sighting->failure = "unavailable";
    sighting->text = between(scan->start, scan->at);
    return is_named;
}

/* `APIService "v1.example.com" is not available: `, as a finding words it, and the same of an ExtensionConfig. */
static bool read_not_available(Scan *scan, Sighting *sighting)
{
    Str name = word_before(scan, scan->start);
    Str kind = follows(scan, name.data, " \"") ? word_before(scan, name.data - 2) : (Str){"", 0};
    if (str_equal(kind, str_of("ExtensionConfig")) && name.length) {
        *sighting = (Sighting){.source = ERROR_EXTENSION, .name = name};
        read_cause(scan, kind.data, sighting);
        return true;
    }
    if (!str_equal(kind, str_of("APIService")) || !cut(name, '.', &sighting->version, &sighting->group))
        return false;
    read_probe_cause(scan, kind.data, sighting);
    return true;
}

/* ---- Cluster API's extensions, and the server's own log ---- */

static bool read_extension(Scan *scan, Sighting *sighting)
{
    bool is_named = take_webhook_name(scan, sighting) && take(scan, ": ");
    take(scan, "http call failed: ");
    sighting->source = ERROR_EXTENSION;
    read_cause(scan, scan->start, sighting);
    return is_named;
}

/* A client that does not accept the certificate says so with an alert. Probes and scanners cause the other reasons. */
static bool read_handshake(Scan *scan, Sighting *sighting)
{
    static const char *const alerts[][2] = {
        {"bad certificate", "certificate-refused"},
        {"unknown certificate authority", "unknown-authority"},
        {"unknown certificate", "certificate-refused"},
        {"expired certificate", "expired"},
    };
    take_until(scan, " ");
    if (!take(scan, " remote error: tls: "))
        return false;
    for (size_t i = 0; i < COUNT_OF(alerts) && !sighting->failure; i++)
        sighting->failure = take(scan, alerts[i][0]) ? alerts[i][1] : NULL;
    sighting->source = ERROR_SERVER;
    sighting->name = name_before(scan, "pod/");
    sighting->text = between(scan->start, scan->at);
    return sighting->failure;
}

/* ---- API versions ---- */

static bool read_no_match(Scan *scan, Sighting *sighting)
{
    take_quote(scan);
    sighting->kind_name = take_name(scan);
    take_quote(scan);
    if (!take(scan, " in version "))
        return false;
    take_quote(scan);
    bool is_named = read_api_version(take_until(scan, "\"' "), sighting);
    sighting->source = ERROR_API_VERSION;
    sighting->failure = "no-such-api";
    sighting->text = between(scan->start, scan->at + (*scan->at == '"'));
    return is_named && (*scan->at == '"' || *scan->at == '\'');
}

static bool read_no_resource(Scan *scan, Sighting *sighting)
{
    bool is_named = take_request(scan, sighting);
    sighting->source = ERROR_API_VERSION;
    sighting->failure = "no-such-api";
    sighting->text = between(scan->start, scan->at);
    return is_named;
}

/* Only of an API: flags and functions are deprecated too. */
static bool read_deprecation(Scan *scan, Sighting *sighting)
{
    Str kind = word_before(scan, scan->start);
    Str api = follows(scan, kind.data, " ") ? word_before(scan, kind.data - 1) : between(kind.data, kind.data);
    if (kind.length && is_upper(*kind.data) && read_api_version(api, sighting))
        sighting->kind_name = kind;
    else if (follows(scan, scan->start, "This version"))
        *sighting = (Sighting){0};
    else
        return false;
    /* The advice is a few words; in a flattened log nothing else shows its end. */
    const char *end = MIN(message_end(scan), scan->at + LONGEST_UNKNOWN_CAUSE / 2);
    sighting->source = ERROR_API_VERSION;
    sighting->failure = "deprecated";
    sighting->text = between(api.data, end);
    return true;
}

static Str version_in(Str text)
{
    for (Scan scan = {.at = text.data, .end = text.data + text.length}; scan.at < scan.end;
         scan.at += scan.at < scan.end) {
        Str word = take_until(&scan, " /.,;:()\"'");
        if (is_version(word) && (str_find(word, "alpha") || str_find(word, "beta")))
            return word;
    }
    return between(text.data, text.data);
}

/* A CRD words its own warning. It counts if it names a version and says that it will go. */
static bool read_own_warning(Scan *scan, Sighting *sighting)
{
    static const char usual[] = " is deprecated", *const signs[] = {"deprecat", "remove", "move to", "migrate"};
    Str text = between(scan->at, MIN(message_end(scan), scan->at + LONGEST_UNKNOWN_CAUSE));
    Scan inner = *scan;
    inner.start = str_find(text, usual);
    inner.at = inner.start ? inner.start + strlen(usual) : NULL;
    if (inner.start && read_deprecation(&inner, sighting))
        return false;
    bool says_so = false;
    for (size_t i = 0; i < COUNT_OF(signs); i++)
        says_so |= str_find(text, signs[i]) != NULL;
    *sighting = (Sighting){.source = ERROR_API_VERSION, .failure = "deprecated", .text = text};
    sighting->version = version_in(text);
    return says_so && sighting->version.length;
}

const Phrase PHRASES[PHRASE_COUNT] = {
    {"failed calling webhook ", read_admission, false},
    {"failed calling admission webhook ", read_admission, false},
    {"admission webhook ", read_denial, false},
    {"conversion webhook for ", read_conversion, false},
    {" failed with: ", read_named_api_service, false},
    {"failing or missing response from ", read_probe, true},
    {"error trying to reach service", read_unreached_service, true},
    {"unable to load root certificates: ", read_unreadable_ca, true},
    {"FailedDiscoveryCheck: ", read_failed_check, true},
    {"service/", read_condition, true},
    {"the server is currently unable to handle the request", read_unavailable, true},
    {"stale GroupVersion discovery: ", read_stale_discovery, false},
    {"\" is not available: ", read_not_available, false},
    {"failed to discover extension ", read_extension, false},
    {"TLS handshake error from ", read_handshake, false},
    {"no matches for kind ", read_no_match, false},
    {"the server could not find the requested resource", read_no_resource, true},
    {" is deprecated", read_deprecation, true},
    {"Warning: ", read_own_warning, false},
    {"299 - \"", read_own_warning, false},
};
