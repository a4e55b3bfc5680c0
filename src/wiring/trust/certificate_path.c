/* Where a server reads its certificate, and which mount lies there. */
#include "wiring/steps.h"

#include "base/path.h"
#include "base/similar.h"
#include "kube/names.h"

static const char CONTROLLER_RUNTIME_FOLDER[] = "/tmp/k8s-webhook-server/serving-certs";

/* Higher for a flag that more surely names this server's own certificate; 0 if it does not. */
static int rank_setting(const Setting *setting, bool is_webhook)
{
    const char *name = setting->name;
    if (*setting->value != '/' || is_variable(setting->value) || contains(setting->value, "$(") ||
        !name_means(name, MEANS_CERTIFICATE) || name_means(name, MEANS_OTHER_CERTIFICATE_FLAG))
        return 0;
    if (name_means(name, MEANS_WEBHOOK))
        return is_webhook ? 3 : 0;
    return name_means(name, MEANS_CERTIFICATE_FILE_FLAG) ? 2 : name_means(name, MEANS_CERTIFICATE_FOLDER_FLAG);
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
        if (!name_means(file->name, MEANS_CERTIFICATE_NAME_FLAG) || !strchr(file->value, '.') ||
            strpbrk(file->value, "/${") || ends_with(folder->value, file->value))
            continue;
        Setting joined = {file->name, format(arena, "%s/%s", folder->value, file->value), file->at};
        path = arena_copy(arena, &joined, sizeof joined);
    }
    return path;
}

/* A Secret that is issued for this Service and that nothing mounts is what a missing one was meant to be. */
static void suggest_issued_secret(Wiring *wiring, const Destination *destination, const Backend *backend)
{
    const Object *issued = typed_get(wiring->handover->secrets_by_host, KEY(destination->host));
    if (!issued || map_get(&wiring->handover->in_use, object_key(issued)))
        return;
    for_each (const Mount, mount, backend->pod->mounts) {
        if (backend->certificate_mount ? mount != backend->certificate_mount : mount->container != backend->container)
            continue;
        for_each_ptr (Need, need, mount->secrets) {
            Link *link = &need->link;
            bool holds_certificate = backend->certificate_mount || name_means(link->name, MEANS_CERTIFICATE);
            if (link->state == LINK_MISSING && holds_certificate && link->near != issued) {
                link->near = issued;
                link->how = !equal(issued->namespace, link->namespace) ? NEAR_NAMESPACE
                            : is_typing_slip(link->name, issued->name) ? NEAR_SLIP
                                                                       : NEAR_ROLE;
                link->near_is_only = link->how == NEAR_SLIP;
                bool is_guessed = issued->namespace_guessed || destination->service->namespace_guessed;
                link->certainty = link->how == NEAR_NAMESPACE && is_guessed ? CERTAINTY_ASSUMED : CERTAINTY_STATED;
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
    backend->path_certainty = backend->certificate_path ? CERTAINTY_STRONG : CERTAINTY_WEAK;
    if (!backend->certificate_path && is_webhook)
        backend->certificate_path = default_setting(wiring, backend);
    if (backend->certificate_path)
        backend->certificate_mount =
            mount_holding(backend, path_clean(wiring->arena, backend->certificate_path->value));
    if (backend->certificate_mount && is_webhook)
        backend->certificate_path = with_file_name(wiring->arena, backend->container, backend->certificate_path);
    suggest_issued_secret(wiring, destination, backend);
}
