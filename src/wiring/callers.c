/* Reads the four kinds of caller into one form. Nothing after this step cares which it was. */
#include "wiring/steps.h"

#include "kube/names.h"

/* As Go's net/url: a port is digits, a host has no space, and each `%` has two hexadecimal digits. */
static bool is_parsable(const char *authority, const char *rest)
{
    const char *colon = strrchr(authority, ':');
    if (colon && !strchr(colon, ']') && colon[1 + strspn(colon + 1, "0123456789")])
        return false;
    for (const char *at = rest; *at; at++)
        if ((unsigned char)*at < ' ' || (*at == '%' && (hex_value(at[1]) < 0 || hex_value(at[2]) < 0)))
            return false;
    return !strpbrk(authority, " \\^`{|}") && (*authority != '[' || strchr(authority, ']'));
}

static Url read_url(Arena *arena, const char *text)
{
    static const char scheme[] = "https://";
    Url url = {NULL, "", "", ""};
    if (is_variable(text))
        return url;
    if (strncasecmp(text, scheme, strlen(scheme)) != 0)
        return (Url){"the url must start with https://", "", "", ""};
    const char *rest = text + strlen(scheme);
    const char *authority = str_copy(arena, (Str){rest, strcspn(rest, "/?#")});
    url.host = lower_case(arena, text_before(arena, authority, ':'));
    if (!*authority)
        url.fault = "the url has no host";
    else if (strchr(authority, '@'))
        url.fault = "the url must not contain a user name";
    else if (!is_parsable(authority, rest))
        url.fault = "the url cannot be parsed";
    else if (*text_after(rest, '#'))
        url.fault = "the url must not have a fragment";
    else if (*text_after(rest, '?'))
        url.fault = "the url must not have a query";
    Strings labels = split(arena, url.host, '.');
    if (!url.fault && labels.count >= 3 && equal(labels.items[2], "svc") &&
        (labels.count == 3 || contains(url.host, ".svc.cluster."))) {
        url.service = labels.items[0];
        url.namespace = labels.items[1];
    }
    return url;
}

static const char *path_fault(Arena *arena, const char *path)
{
    if (!*path || equal(path, "/") || is_variable(path))
        return NULL;
    if (*path != '/')
        return "the path must start with '/'";
    Strings steps = split(arena, path + 1, '/');
    for (size_t i = 0; i < steps.count - (size_t)ends_with(path, "/"); i++) {
        const char *fault = name_fault(arena, steps.items[i], NAME_SUBDOMAIN);
        if (fault)
            return format(arena, "the segment \"%s\" of the path %s", steps.items[i], fault);
    }
    return NULL;
}

static const char *client_fault(Arena *arena, const Caller *caller, Node *at)
{
    bool has_url = node_is_set(caller->url_at), has_service = node_is_set(caller->service);
    *at = has_url ? caller->url_at : caller->client;
    if (has_url == has_service)
        return has_url ? "it has both a url and a service, but only one is allowed"
                       : "it has neither a url nor a service";
    if (has_url)
        return caller->url.fault;
    if (!*node_text(*at = node_get(caller->service, "name")))
        return "the service has no name";
    if (!*node_text(*at = node_get(caller->service, "namespace")))
        return "the service has no namespace";
    int64_t port = node_integer(*at = node_get(caller->service, "port"), 443);
    if (port < 1 || port > 65535)
        return "the port must be between 1 and 65535";
    return path_fault(arena, node_text(*at = node_get(caller->service, "path")));
}

static Caller *add_caller(Wiring *wiring, CallerKind kind, const Object *owner, Node node, Node client)
{
    static const char *const titles[] = {"webhook", "the conversion webhook of", "APIService", "ExtensionConfig"};
    Node name = kind == CALLER_ADMISSION ? node_get(node, "name") : object_name_node(owner);
    Caller *caller = NEW(wiring->arena, Caller);
    *caller = (Caller){
        .kind = kind,
        .owner = owner,
        .node = node,
        .name = node_text(name),
        .name_at = name,
        .title = format(wiring->arena, "%s \"%s\"", titles[kind], node_text(name)),
        .client = client,
        .service = node_get(client, "service"),
        .url_at = node_get(client, "url"),
        .url = {NULL, "", "", ""},
        .is_legacy = equal(owner->version, "v1beta1"),
        .fails_closed = true,
    };
    if (node_is_set(caller->url_at))
        caller->url = read_url(wiring->arena, node_text(caller->url_at));
    if (!inspect_shape(wiring, owner))
        caller->client_fault = client_fault(wiring->arena, caller, &caller->client_fault_at);
    wiring->handover->has_webhooks |= kind != CALLER_API_SERVICE;
    vec_push(wiring->arena, wiring->callers, caller);
    linker_note_reached(&wiring->linker, owner);
    return caller;
}

static void read_admission(Wiring *wiring, const Object *configuration)
{
    Map by_name = {0};
    inspect_shape(wiring, configuration);
    for_each_item (webhook, node_get(configuration->root, "webhooks")) {
        Caller *caller =
            add_caller(wiring, CALLER_ADMISSION, configuration, webhook, node_get(webhook, "clientConfig"));
        caller->review_versions = node_get(webhook, "admissionReviewVersions");
        caller->namesake = map_get(&by_name, KEY(caller->name));
        if (!caller->namesake)
            map_set(wiring->arena, &by_name, KEY(caller->name), caller);
        caller->matches_exactly =
            equal(node_text_or(node_get(webhook, "matchPolicy"), caller->is_legacy ? "Exact" : "Equivalent"), "Exact");
        caller->fails_closed =
            equal(node_text_or(node_get(webhook, "failurePolicy"), caller->is_legacy ? "Ignore" : "Fail"), "Fail");
    }
}

static bool has_versions_to_convert(const Wiring *wiring, const Object *crd)
{
    const ApiType *type = bundle_crd_type(wiring->bundle, crd);
    Node stored = node_at(crd->root, "status.storedVersions");
    size_t in_use = 0;
    for_each (const ApiVersion, version, type->versions)
        in_use += version->served || version->storage || node_lists(stored, version->name);
    return in_use > 1;
}

static void read_conversion(Wiring *wiring, const Object *crd)
{
    Node conversion = node_at(crd->root, "spec.conversion");
    const Node *rewritten = typed_get(wiring->handover->olm_converted, KEY(crd->name));
    if (rewritten)
        conversion = *rewritten;
    inspect_shape(wiring, crd);
    if (!node_is(node_get(conversion, "strategy"), "Webhook"))
        return;
    bool is_legacy = equal(crd->version, "v1beta1") && !rewritten && !node_is_set(node_get(conversion, "webhook"));
    Node webhook = is_legacy ? conversion : node_get(conversion, "webhook");
    Caller *caller = add_caller(wiring, CALLER_CONVERSION, crd, conversion,
                                node_get(webhook, is_legacy ? "webhookClientConfig" : "clientConfig"));
    caller->review_versions = node_get(webhook, "conversionReviewVersions");
    caller->is_dormant = !has_versions_to_convert(wiring, crd);
}

bool wiring_converts(const Wiring *wiring, const Object *crd)
{
    return node_is(node_at(crd->root, "spec.conversion.strategy"), "Webhook") ||
           typed_get(wiring->handover->olm_converted, KEY(crd->name));
}

void read_callers(Wiring *wiring)
{
    const Objects *of_kind = wiring->bundle->of_kind;
    for_each_ptr (const Object, crd, of_kind[KIND_CRD])
        read_conversion(wiring, crd);
    for_each_ptr (const Object, configuration, of_kind[KIND_MUTATING_WEBHOOKS])
        read_admission(wiring, configuration);
    for_each_ptr (const Object, configuration, of_kind[KIND_VALIDATING_WEBHOOKS])
        read_admission(wiring, configuration);
    for_each_ptr (const Object, api, of_kind[KIND_API_SERVICE]) {
        Node spec = node_get(api->root, "spec");
        inspect_shape(wiring, api);
        if (node_is_set(node_get(spec, "service"))) /* without one, the API server serves the group itself */
            add_caller(wiring, CALLER_API_SERVICE, api, spec, spec);
    }
    for_each_ptr (const Object, extension, of_kind[KIND_EXTENSION_CONFIG])
        add_caller(wiring, CALLER_EXTENSION, extension, node_get(extension->root, "spec"),
                   node_at(extension->root, "spec.clientConfig"));
}
