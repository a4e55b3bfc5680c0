/* OLM issues the certificate and injects its CA, so all that can go wrong is where the server looks for the files. */
#include "wiring/steps.h"

#include "base/path.h"
#include "kube/names.h"

static const Need *olm_secret_in(const Mount *mount)
{
    const Need *need = mount->secrets.count == 1 ? mount->secrets.items[0] : NULL;
    const Object *maker = need && need->link.target ? need->link.target->made_by : NULL;
    return maker && maker->kind == KIND_CSV ? need : NULL;
}

/* The name under which the mount shows the certificate, or "". */
static const char *certificate_file(const Need *need)
{
    Node items = node_get(need->source, "items");
    return items.count ? text_at(node_find(items, "key", "tls.crt"), "path") : "tls.crt";
}

static const Mount *mount_with_file(const Backend *backend, const char *file)
{
    for_each (const Mount, mount, backend->pod->mounts)
        if (mount->container == backend->container && olm_secret_in(mount) &&
            equal(certificate_file(olm_secret_in(mount)), file))
            return mount;
    return NULL;
}

static bool names_file(const Container *container, const char *file)
{
    for_each (const Setting, setting, container->settings)
        if (ends_with(setting->value, file))
            return true;
    return false;
}

static Handshake wrong_path(const Backend *backend, const Mount *mount, const char *sought, Certainty certainty)
{
    return (Handshake){.result = HANDSHAKE_WRONG_PATH,
                       .backend = backend,
                       .mount = mount,
                       .olm = {.sought = sought},
                       .certainty = certainty};
}

/* It has a mount only if the server finds no certificate at its path. */
static Handshake look_for_file(Arena *arena, const Destination *destination, const Backend *backend)
{
    const Mount *mount = backend->certificate_mount;
    const char *path = path_clean(arena, backend->certificate_path->value);
    bool is_for_webhooks = name_means(backend->certificate_path->name, MEANS_WEBHOOK);
    if (!mount && is_for_webhooks)
        return wrong_path(backend, mount_with_file(backend, "tls.crt"), path, CERTAINTY_STRONG);
    if (!mount || !olm_secret_in(mount) || node_is_set(node_get(mount->node, "subPath")))
        return (Handshake){0};
    const char *file = certificate_file(olm_secret_in(mount));
    if (!equal(path, mount->path))
        return path_is_within(path_join(arena, mount->path, file), path)
                   ? (Handshake){0}
                   : wrong_path(backend, mount, path, CERTAINTY_STRONG);
    /* Only the folder is given, and the server's code may hold any file name. */
    bool serves_only_api = destination->caller->kind == CALLER_API_SERVICE && backend->pod->destinations.count == 1;
    const char *usual_file = is_for_webhooks ? "tls.crt" : serves_only_api ? "apiserver.crt" : file;
    return equal(file, usual_file) || names_file(backend->container, file)
               ? (Handshake){0}
               : wrong_path(backend, mount, path_join(arena, path, usual_file), CERTAINTY_WEAK);
}

void find_olm_certificate(Wiring *wiring, Caller *caller)
{
    const Destination *destination = caller->route.destination;
    if (caller->trust.anchor != ANCHOR_OLM || !destination)
        return;
    for_each (const Backend, backend, destination->backends) {
        if (backend->is_stray || !backend->certificate_path)
            continue;
        Handshake handshake = look_for_file(wiring->arena, destination, backend);
        if (!handshake.mount)
            continue;
        const Need *secret = olm_secret_in(handshake.mount);
        handshake.served = serving_certificate_of(wiring, secret->link.target, NULL);
        handshake.olm.mounted = path_join(wiring->arena, handshake.mount->path, certificate_file(secret));
        vec_push(wiring->arena, caller->trust.handshakes, handshake);
    }
}
