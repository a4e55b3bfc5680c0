#include "diagnose/failure.h"

#include "base/map.h"
#include "base/platform.h"

/* Go wraps a cause in a few others. What starts later than this belongs to the next message of a flattened log. */
enum { LATEST_START = 240 };

static const ErrorPattern RUN_TIME_PATTERNS[] = {
    {"dropped", "EOF"},
    {"dropped", "connection reset by peer"},
    {"dropped", "http2: client connection lost"},
    {"refused", "connect: operation not permitted"},
    {"timeout", "connect: connection timed out"},
    {"timeout", "network is unreachable"},
    {"no-tunnel", "No agent available"},
    {"no-tunnel", "proxy error from * while dialing"},
    {"no-endpoints", "endpoints for service/* in \"*\" have no addresses"},
    {"no-endpoints", "cannot find endpoints for service/* in \"*\""},
    {"no-such-host", "lookup *: no such host"},
    {"bad-answer", "bad status from"},
    {"bad-answer", "an error on the server"},
    {"bad-answer", "received invalid webhook response"},
    {"bad-answer", "remote error: tls: *"},
    {"unavailable", "the server is currently unable to handle the request"},
};

bool failure_is_of_call(const char *failure)
{
    return *failure && !is_one_of(failure, "csv-failed csv-pending failed-mount forbidden install-failed not-issued "
                                           "not-started rejected stored-version");
}

ErrorPatterns failure_patterns(Arena *arena, const Predictions *predictions)
{
    ErrorPatterns all = {0};
    Map seen = {0};
    for (size_t i = 0; i < RULE_COUNT; i++) {
        for_each (const ErrorPattern, pattern, predictions->by_rule[i])
            if (failure_is_of_call(pattern->failure) && map_add(arena, &seen, KEY(pattern->pattern)))
                vec_push(arena, all, *pattern);
    }
    for (size_t i = 0; i < COUNT_OF(RUN_TIME_PATTERNS); i++)
        vec_push(arena, all, RUN_TIME_PATTERNS[i]);
    return all;
}

/* Where the pattern ends in the text, or 0. A `*` at its end stands for one word. */
static size_t match(const char *pattern, Str text)
{
    const char *at = text.data, *end = text.data + text.length;
    for (const char *part = pattern + (*pattern == '*'); *part;) {
        size_t length = strcspn(part, "*"), room = (size_t)(end - at);
        at = find_bytes(at, at == text.data ? MIN(room, LATEST_START + length) : room, part, length);
        if (!at)
            return 0;
        at += length;
        part += length + (part[length] == '*');
    }
    while (ends_with(pattern, "*") && at < end && (is_alnum(*at) || strchr(".-_/+", *at)))
        at++;
    return (size_t)(at - text.data);
}

FailureMatch failure_find(ErrorPatterns patterns, Str text)
{
    static const char deeper[] = " (possibly because of \"";
    FailureMatch best = {"unknown", 0};
    for_each (const ErrorPattern, pattern, patterns) {
        size_t end = match(pattern->pattern, text);
        if (end && (!best.end || end < best.end))
            best = (FailureMatch){pattern->failure, end};
    }
    /* Go calls a weak signature an unknown authority, and gives the real reason after it. */
    Str rest = str_slice(text, best.end, MIN(text.length, best.end + LATEST_START));
    if (best.end && str_starts_with(rest, deeper)) {
        FailureMatch reason = failure_find(patterns, rest);
        if (equal(reason.failure, "bad-certificate"))
            return (FailureMatch){reason.failure, best.end + reason.end};
    }
    return best;
}

const char *failure_meaning(const char *failure)
{
    static const char *const meanings[][2] = {
        {"bad-answer", "the server was reached, and returned an error"},
        {"bad-ca-bundle", "the caBundle cannot be read"},
        {"bad-certificate", "the server's certificate is not valid as a serving certificate"},
        {"certificate-refused", "a client did not accept the server's certificate"},
        {"csv-failed", "OLM does not accept the bundle, or cannot install it"},
        {"csv-pending", "OLM waits for something that the ClusterServiceVersion needs"},
        {"denied", "the webhook was reached, and denied the request"},
        {"deprecated", "the request worked, but its API version is deprecated"},
        {"dropped", "the connection was closed before the server responded"},
        {"expired", "a certificate has expired or is not yet valid"},
        {"failed-mount", "a pod cannot mount a volume"},
        {"forbidden", "RBAC does not allow the request"},
        {"headless", "the Service has no cluster IP to call"},
        {"install-failed", "a step of the install failed"},
        {"no-endpoints", "the Service has no ready pods"},
        {"no-port", "the Service does not have the port that is called"},
        {"no-such-api", "the cluster does not serve that kind at that version"},
        {"no-such-host", "the API server cannot resolve the host"},
        {"no-tunnel", "the control plane's tunnel to the nodes is down"},
        {"not-issued", "a certificate is not issued"},
        {"not-started", "a pod does not start, or its server stops"},
        {"not-tls", "the port does not serve TLS"},
        {"refused", "nothing listens on the port that is called"},
        {"rejected", "the API server or the installer does not accept the object"},
        {"service-not-found", "the Service does not exist"},
        {"stored-version", "the new CRD does not have a version in which objects may be stored"},
        {"timeout", "the request timed out"},
        {"unavailable", "its server cannot be reached"},
        {"unknown-authority", "the client does not trust the server's certificate"},
        {"wrong-name", "the server's certificate is for another name"},
        {"wrong-path", "the server was reached, but has no handler at that path"},
    };
    for (size_t i = 0; i < COUNT_OF(meanings); i++)
        if (equal(failure, meanings[i][0]))
            return meanings[i][1];
    return "the log does not give a reason that hooklint recognizes";
}
