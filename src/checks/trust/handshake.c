/* What the pods present, against what the caller expects. */
#include "checks/trust/certgen.h"

#include "base/similar.h"

#define for_each_handshake(handshake, caller, wiring, wanted)                                                          \
    for_each_ptr (Caller, caller, (wiring)->callers)                                                                   \
        for (const Handshake *handshake = NULL; (handshake = next_handshake(caller, handshake, wanted));)

static const Handshake *next_handshake(const Caller *caller, const Handshake *previous, HandshakeResult result)
{
    for (size_t i = previous ? (size_t)(previous - caller->trust.handshakes.items) + 1 : 0;
         i < caller->trust.handshakes.count; i++)
        if (caller->trust.handshakes.items[i].result == result)
            return &caller->trust.handshakes.items[i];
    return NULL;
}

/* The Certificate or Service that it is issued for, else the Secret. */
static const Object *origin_of(const ServingCertificate *served)
{
    return served->secret->made_by ? served->secret->made_by : served->secret;
}

/* The wrong Secret may be mounted. */
static void show_volume(Draft *draft, const Handshake *handshake)
{
    for (size_t i = 0; handshake->mount && i < handshake->mount->secrets.count; i++) {
        const Link *link = &handshake->mount->secrets.items[i]->link;
        if (link->target == handshake->served->secret)
            draft_label(draft, link->from, "the pods use the certificate in this Secret");
    }
}

static const char *name_error(Arena *arena, const ServingCertificate *served, const char *host)
{
    if (served->names.count)
        return format(arena, "x509: certificate is valid for %s, not %s", join(arena, served->names, ", "), host);
    if (equal(served->common_name, host))
        return "x509: certificate relies on legacy Common Name field, use SANs instead";
    return format(arena, "x509: certificate is not valid for any names, but wanted to match %s", host);
}

static Node closest_name(Node names, const char *host)
{
    Node closest = {0};
    size_t least = SIZE_MAX;
    for_each_item (name, names) {
        size_t different = MAX(strlen(node_text(name)), strlen(host)) - shared_ends(node_text(name), host);
        /* The API server only ever asks for a name that ends so. */
        different += ends_with(node_text(name), ".svc") ? 0 : strlen(host);
        closest = different < least ? name : closest;
        least = MIN(least, different);
    }
    return closest;
}

static void report_own_hosts(Lint *lint, const Caller *caller, const Backend *backend)
{
    const OwnHosts *hosts = &backend->own_hosts;
    const Object *server = backend->pod->workload->object;
    const char *host = caller->route.destination->host;
    Draft *draft =
        lint_report_cause(lint, cause_resting_on(cause_in(server, host), hosts->certainty),
                          caller_level(caller, LEVEL_ERROR), vec_last(hosts->flags),
                          "the certificate hosts passed to %s do not include \"%s\"", title_of(lint, server), host);
    draft_label(draft, caller->route.service.from, "%s expects that name", caller->title);
    draft_advice(draft, "add \"%s\" to the list", host);
    blame_caller(lint, draft, caller,
                 name_error(lint->arena, &(ServingCertificate){.names = hosts->names, .common_name = ""}, host));
}

void check_certificate_name_mismatch(Lint *lint, const Wiring *wiring)
{
    for_each_handshake (handshake, caller, wiring, HANDSHAKE_UNKNOWN)
        if (handshake->backend && handshake->backend->own_hosts.names.count && !handshake->served &&
            caller->trust.anchor != ANCHOR_SKIPPED)
            report_own_hosts(lint, caller, handshake->backend);
    for_each_handshake (handshake, caller, wiring, HANDSHAKE_WRONG_NAME) {
        const ServingCertificate *served = handshake->served;
        const char *host = caller->route.destination->host;
        if (node_is_set(handshake->placeholder))
            continue;
        Draft *draft =
            lint_report_cause(lint, cause_resting_on(cause_in(origin_of(served), host), handshake->certainty),
                              caller_level(caller, LEVEL_ERROR), served->names_at,
                              "the certificate of %s is not valid for \"%s\"", title_of(lint, origin_of(served)), host);
        draft_label(draft, caller->route.service.from, "%s expects that name", caller->title);
        draft_label(draft, closest_name(served->names_at, host), "this is the closest name");
        show_volume(draft, handshake);
        for_each_item (name, served->names_at)
            if (ends_with(node_text(name), ".svc") && is_typo(node_text(name), host))
                draft_replace(draft, name, host);
        if (handshake->certainty == CERTAINTY_ASSUMED)
            draft_advice(
                draft,
                "this works only with one namespace or release name; set them with --namespace and --release-name");
        draft_advice(
            draft, served->issuance ? "add \"%s\" to dnsNames" : "serve a certificate with the DNS name \"%s\"", host);
        blame_caller(lint, draft, caller, name_error(lint->arena, served, host));
    }
}

void check_ca_mismatch(Lint *lint, const Wiring *wiring)
{
    for_each_handshake (handshake, caller, wiring, HANDSHAKE_WRONG_CA) {
        const Trust *trust = &caller->trust;
        const ServingCertificate *served = handshake->served;
        if (trust->anchor == ANCHOR_PATCHED) {
            show_volume(report_other_ca(lint, caller, served->secret), handshake);
            continue;
        }
        const Object *source = trust->injection->source.target, *origin = origin_of(served);
        bool is_injected = trust->anchor == ANCHOR_INJECTED;
        const char *trusted = !is_injected ? "in caBundle"
                              : source     ? format(lint->arena, "from %s", title_of(lint, source))
                                           : "that is injected";
        Level level = !is_injected && served->issuance && trust->patcher ? LEVEL_WARNING : LEVEL_ERROR;
        Draft *draft = lint_report_cause(
            lint,
            cause_in(origin, source        ? source->name
                             : is_injected ? "injected"
                                           : ""),
            caller_level(caller, level), is_injected ? trust->injection->annotation : trust->ca_bundle_at,
            "the CA %s did not sign the certificate of %s, which the pods use", trusted, title_of(lint, origin));
        draft_here(draft, "%s trusts this", is_injected ? title_of(lint, caller->owner) : caller->title);
        draft_label(draft, node_or(served->written, object_name_node(origin)), "the pods use this certificate");
        if (handshake->mount)
            draft_label(draft, node_get(handshake->mount->node, "mountPath"), "it is mounted here");
        show_volume(draft, handshake);
        if (served->issuance)
            draft_advice(draft, "inject the CA from %s/%s", origin->namespace, origin->name);
        draft_advice(draft, "use the same CA for both; in a chart, call genCA once and use the result in both places");
        blame_caller(lint, draft, caller, "x509: certificate signed by unknown authority");
    }
}

static void report_unfilled(Lint *lint, const Caller *caller, const UnfilledSecret *unfilled)
{
    const Object *secret = unfilled->need->link.target;
    Level level = unfilled->is_certain ? LEVEL_ERROR : LEVEL_WARNING;
    /* With a switch of ours, the chart may expect the user to fill it in. */
    Draft *draft = lint_report_cause(
        lint, cause_in(secret, ""), lint->values_guessed ? LEVEL_NOTE : caller_level(caller, level),
        object_name_node(secret), "%s is empty, and no workload is allowed to update it", title_of(lint, secret));
    draft_label(draft, unfilled->need->link.from, "%s reads its certificate from it",
                title_of(lint, unfilled->pod->workload->object));
    label_unused_right(draft, unfilled->unused_right);
    draft_symptom(draft, "the server gets no certificate, and never listens");
    draft_advice(draft,
                 "allow the controller that creates the certificate to update this Secret, or put a certificate in it");
    blame_caller(lint, draft, caller, NULL);
}

void check_serving_certificate_invalid(Lint *lint, const Wiring *wiring)
{
    for_each_ptr (Caller, caller, wiring->callers)
        if (caller->trust.unfilled.need)
            report_unfilled(lint, caller, &caller->trust.unfilled);
    for_each_handshake (handshake, caller, wiring, HANDSHAKE_UNUSABLE) {
        const ServingCertificate *served = handshake->served;
        const char *fault = "is not allowed for servers",
                   *cause = "x509: certificate specifies an incompatible key usage";
        if (node_is_set(served->certificate_as_key)) {
            fault = "has no key: tls.key contains a certificate";
            cause = "tls: found a certificate rather than a key in the PEM for the private key";
        } else if (served->pem != PEM_OK) {
            fault = served->pem == PEM_IS_BASE64 ? "is base64-encoded twice" : "is not a PEM certificate";
            cause = "tls: failed to find any PEM data in certificate input";
        } else if (handshake->verification.verdict == CHAIN_WEAK_SIGNATURE) {
            fault = "is signed with SHA-1 or MD5";
            cause = "x509: cannot verify signature: insecure algorithm";
        }
        Draft *draft = lint_report(lint, caller_level(caller, LEVEL_ERROR),
                                   served->issuance ? node_at(origin_of(served)->root, "spec.usages")
                                                    : node_or(served->certificate_as_key, served->written),
                                   "the certificate of %s %s", title_of(lint, origin_of(served)), fault);
        draft_label(draft, caller->name_at, "the server of %s uses it", caller->title);
        if (node_is_set(served->certificate_as_key))
            draft_advice(draft, "put the certificate's private key there");
        if (starts_with(cause, "tls: "))
            draft_symptom(draft, "the server never listens: %s", cause);
        draft_advice(draft, "issue it as PEM, with SHA-256 and the usage `server auth`");
        blame_caller(lint, draft, caller, cause);
    }
}

static void report_not_mounted(Lint *lint, const Caller *caller, const Handshake *handshake, Lack mount)
{
    const Backend *backend = handshake->backend;
    const Workload *server = backend->pod->workload;
    const Object *secret = handshake->served->secret;
    Draft *draft = lint_report_cause(
        lint, cause_in(server->object, secret->name), LEVEL_WARNING, node_get(backend->container->node, "volumeMounts"),
        "%s does not mount %s, which contains its certificate", title_of(lint, server->object), title_of(lint, secret));
    label_object(lint, draft, secret, "the certificate is written here");
    for_each_item (volume, node_get(server->spec, "volumes"))
        if (node_is(node_at(volume, "secret.secretName"), secret->name))
            draft_label(draft, node_get(volume, "name"), "this volume contains it");
    draft_label(draft, caller->trust.injection->annotation, "%s trusts its CA", title_of(lint, caller->owner));
    draft_lacks(draft, mount);
    draft_symptom(draft, "the server finds no certificate and stops, or generates one that is not trusted");
    draft_advice(draft, "add a volume for the Secret, and mount it where the server reads its certificate");
    blame_caller(lint, draft, caller, NULL);
}

void check_serving_secret_not_mounted(Lint *lint, const Wiring *wiring)
{
    Rendering *kustomization = lint->rendering && !lint->rendering->helm ? lint->rendering : NULL;
    for_each_ptr (Caller, caller, wiring->callers) {
        for_each (const Handshake, handshake, caller->trust.handshakes) {
            if (!handshake->served)
                continue;
            Lack mount = {"volumeMounts", NULL, handshake->served->secret->name};
            /* A patch that would mount it shows that the server reads a file. */
            if (handshake->result == HANDSHAKE_NOT_MOUNTED ||
                (handshake->is_read_from_api && kustomization && find_commented_out(kustomization, mount).source))
                report_not_mounted(lint, caller, handshake, mount);
        }
    }
}

static void report_olm_path(Lint *lint, const Caller *caller, const Handshake *handshake)
{
    const Setting *path = handshake->backend->certificate_path;
    Draft *draft = lint_report_cause(lint, cause_resting_on(cause_here(""), handshake->certainty),
                                     caller_level(caller, LEVEL_ERROR), path->at,
                                     "%s reads its certificate at %s, but OLM does not mount it there",
                                     title_of(lint, handshake->backend->pod->workload->object), handshake->olm.sought);
    draft_label(draft, node_get(handshake->mount->node, "mountPath"), "OLM mounts it at %s", handshake->olm.mounted);
    draft_symptom(draft, "the pods crash: open %s: no such file or directory", handshake->olm.sought);
    draft_advice(draft, "make the server read %s", handshake->olm.mounted);
    blame_caller(lint, draft, caller, NULL);
}

static void report_path(Lint *lint, const Caller *caller, const Handshake *handshake, const char *what,
                        const Setting *path, Certainty certainty)
{
    const Backend *backend = handshake->backend;
    Draft *draft = lint_report_cause(
        lint, cause_resting_on(cause_here(""), certainty), caller_level(caller, LEVEL_ERROR), path->at,
        "%s reads its %s at %s, but %s does not provide it there", title_of(lint, backend->pod->workload->object), what,
        path->value, title_of(lint, handshake->served->secret));
    Node temporary = node_find(node_get(backend->container->node, "env"), "name", "TMPDIR");
    if (!*path->name && node_is_set(temporary))
        draft_label(draft, node_get(temporary, "value"), "controller-runtime's default directory is below this one");
    draft_label(draft, node_get(handshake->mount->node, "mountPath"), "the Secret is mounted here");
    draft_symptom(draft, "the pods crash: open %s: no such file or directory", path->value);
    if (handshake->mount == backend->certificate_mount)
        explain_certgen_keys(lint, draft, handshake->served->secret);
    draft_advice(draft, "use the same path in the volume mount and in the server's settings");
    blame_caller(lint, draft, caller, NULL);
}

void check_certificate_path_mismatch(Lint *lint, const Wiring *wiring)
{
    for_each_ptr (Caller, caller, wiring->callers) {
        for_each (const Handshake, handshake, caller->trust.handshakes) {
            const Backend *backend = handshake->backend;
            if (handshake->result == HANDSHAKE_WRONG_PATH && handshake->olm.mounted)
                report_olm_path(lint, caller, handshake);
            else if (handshake->result == HANDSHAKE_WRONG_PATH)
                report_path(lint, caller, handshake, "certificate", backend->certificate_path,
                            MAX(backend->path_certainty, handshake->certainty));
            else if (backend && handshake->served && backend->missing_key.path &&
                     handshake->mount == backend->certificate_mount)
                report_path(lint, caller, handshake, "key", backend->missing_key.path, backend->missing_key.certainty);
        }
    }
}
