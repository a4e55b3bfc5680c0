/* Where a server reads its certificate, and which mount lies there. */
#include "wiring/steps.h"

#include "base/path.h"
#include "base/similar.h"
#include "kube/names.h"

static const char CONTROLLER_RUNTIME_FOLDER[] = "/tmp/k8s-webhook-server/serving-certs";

/* Higher for a flag that more surely names this server's own certificate; 0 if it does not. */
static int rank_setting(const Setting *setting, bool is_webhook)
{
    static const char others[] =
        "metric client kubelet etcd key secret proxy header authority root ca- cacert cafile ca. ssl- grpc trust";
    const char *name = setting->name;
    if (*setting->value != '/' || is_variable(setting->value) || contains(setting->value, "$(") ||
        !contains_one_of(name, "cert tls") || contains_one_of(name, others))
        return 0;
    if (contains_one_of(name, "webhook admission"))
        return is_webhook ? 3 : 0;
    if (is_one_of(name, "tls-cert-file tls-cert tls-cert-path tls-certificate tlscertfile cert-file certfile "
                        "web.cert-file server-tls-certs server-cert"))
        return 2;
    return is_one_of(name, "cert-dir certs-dir certdir cert-path tls-cert-dir tls-dir certificate-dir");
}

static const Mount *mount_holding(const Backend *backend, const char *path)
{
    const Mount *best = NULL;
    for_each (const Mount, mount, backend->pod->mounts) {
        bool is_file_in_folder = node_is_set(node_get(mount->node, "subPath")) && path_is_within(mount->path, path);
        if (mount->container == backend->container && (path_is_within(path, mount->path) || is_file_in_folder) &&
            (!best || strlen(mount->path) > strlen(best->path)))
            best = mount;
    }
    return best;
}

/* With no flag, only a mount at or nearly at controller-runtime's folder shows that the server reads there. */
static const Setting *default_setting(Wiring *wiring, const Backend *backend)
{
    const Mount *found = NULL;
    for_each (const Mount, mount, backend->pod->mounts) {
        if (mount->container != backend->container || !mount->secrets.count)
            continue;
        if (equal(mount->path, CONTROLLER_RUNTIME_FOLDER) ||
            (!found && (is_typing_slip(mount->path, CONTROLLER_RUNTIME_FOLDER) ||
                        equal(mount->path, path_folder(wiring->arena, CONTROLLER_RUNTIME_FOLDER)))))
            found = mount;
    }
    if (!found)
        return NULL;
    Setting setting = {"", CONTROLLER_RUNTIME_FOLDER, node_get(found->node, "mountPath")};
    return arena_copy(wiring->arena, &setting, sizeof setting);
}

/* A second flag may name the file inside the folder. */
static const Setting *with_file_name(Arena *arena, const Container *container, const Setting *folder)
{
    const Setting *path = folder;
    for_each (const Setting, file, container->settings) {
        if (!is_one_of(file->name, "webhook-cert-name webhook-cert-file webhook-cert-file-name") ||
            !strchr(file->value, '.') || strpbrk(file->value, "/${") || ends_with(folder->value, file->value))
            continue;
        Setting joined = {file->name, format(arena, "%s/%s", folder->value, file->value), file->at};
        path = arena_copy(arena, &joined, sizeof joined);
    }
    return path;
}

/* A Secret that is issued for this Service and that nothing mounts is what a missing one was meant to be. */
static void suggest_issued_secret(Wiring *wiring, const Destination *destination, const Backend *backend)
{
    const Object *issued = map_get(&wiring->caches->makers_by_host, KEY(destination->host));
    if (!issued || map_get(&wiring->caches->in_use, object_key(issued)))
        return;
    for_each (const Mount, mount, backend->pod->mounts) {
        if (backend->certificate_mount ? mount != backend->certificate_mount : mount->container != backend->container)
            continue;
        for_each_ptr (Need, need, mount->secrets) {
            Link *link = &need->link;
            bool holds_certificate = backend->certificate_mount || contains_one_of(link->name, "cert tls");
            if (link->state == LINK_MISSING && holds_certificate && link->near != issued) {
                link->near = issued;
                link->how = !equal(issued->namespace, link->namespace) ? NEAR_NAMESPACE
                            : is_typing_slip(link->name, issued->name) ? NEAR_SLIP
                                                                       : NEAR_ROLE;
                link->near_is_only = link->how == NEAR_SLIP;
                link->rests_on_guess = link->how == NEAR_NAMESPACE &&
                                       (issued->namespace_guessed || destination->service->namespace_guessed);
            }
        }
    }
}

void find_certificate_path(Wiring *wiring, const Destination *destination, Backend *backend)
{
    if (!backend->container)
        return;
    bool is_webhook = destination->caller->kind != CALLER_API_SERVICE;
    int best = 1;
    for_each (const Setting, setting, backend->container->settings) {
        int rank = rank_setting(setting, is_webhook);
        if (rank >= best) {
            best = rank;
            backend->certificate_path = setting;
        }
    }
    if (!backend->certificate_path && is_webhook)
        backend->certificate_path = default_setting(wiring, backend);
    if (backend->certificate_path)
        backend->certificate_mount =
            mount_holding(backend, path_clean(wiring->arena, backend->certificate_path->value));
    if (backend->certificate_mount && is_webhook)
        backend->certificate_path = with_file_name(wiring->arena, backend->container, backend->certificate_path);
    suggest_issued_secret(wiring, destination, backend);
}
