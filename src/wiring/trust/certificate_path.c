/* Where a server reads its certificate, and which mount lies there. */
#include "wiring/steps.h"

#include "base/path.h"
#include "base/similar.h"
#include "kube/names.h"

/* Below the temporary folder. */
static const char CONTROLLER_RUNTIME_FOLDER[] = "k8s-webhook-server/serving-certs";

static bool is_known_path(const char *value)
{
    return *value == '/' && !is_variable(value) && !contains(value, "$(");
}

/* Higher for a flag that more surely names this server's own certificate; 0 if it does not. */
static int rank_setting(const Setting *setting, bool is_webhook)
{
    const char *name = setting->name;
    if (!is_known_path(setting->value) || !name_means(name, MEANS_CERTIFICATE) ||
        name_means(name, MEANS_OTHER_CERTIFICATE_FLAG))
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

/* As Go's os.TempDir gives it, or NULL if the manifests do not show it. */
static const char *temporary_folder(const Container *container)
{
    Node variable = node_find(node_get(container->node, "env"), "name", "TMPDIR");
    const char *value = node_text_or(node_get(variable, "value"), "/tmp");
    return is_known_path(value) && !node_is_set(node_get(variable, "valueFrom")) ? value : NULL;
}

/* With no flag, only a mount at or nearly at controller-runtime's folder shows that the server reads there. */
static const Setting *default_setting(Wiring *wiring, const Backend *backend)
{
    const char *temporary = temporary_folder(backend->container);
    if (!temporary)
        return NULL;
    const char *folder = path_join(wiring->arena, temporary, CONTROLLER_RUNTIME_FOLDER);
    bool may_be_moved = node_get(backend->container->node, "envFrom").count > 0;
    const Mount *found = NULL;
    for_each (const Mount, mount, backend->pod->mounts) {
        if (mount->container != backend->container || !mount->secrets.count)
            continue;
        bool is_near = ends_with(mount->path, CONTROLLER_RUNTIME_FOLDER)
                           ? !may_be_moved && (!equal(temporary, "/tmp") || is_typo(mount->path, folder))
                           : is_typo(mount->path, folder) || equal(mount->path, path_folder(wiring->arena, folder));
        if (equal(mount->path, folder) || (!found && is_near))
            found = mount;
    }
    if (!found)
        return NULL;
    Setting setting = {"", folder, node_get(found->node, "mountPath")};
    return arena_copy(wiring->arena, &setting, sizeof setting);
}

/* The path of the file that a second flag names inside the folder, or NULL. */
static const Setting *file_in_folder(Arena *arena, const Container *container, const char *folder, Meaning meaning)
{
    const Setting *file = NULL;
    for_each (const Setting, setting, container->settings)
        if (name_means(setting->name, meaning))
            file = setting;
    if (!file || !strchr(file->value, '.') || strpbrk(file->value, "/${") || ends_with(folder, file->value))
        return NULL;
    Setting joined = {file->name, path_join(arena, folder, file->value), file->at};
    return arena_copy(arena, &joined, sizeof joined);
}

static bool lacks_file(Wiring *wiring, const Mount *mount, const char *path)
{
    if (mount->secrets.count != 1 || equal(path, mount->path))
        return false;
    const Need *need = mount->secrets.items[0];
    /* A projected volume has other sources, and a subPath shows another level. */
    if (!need->link.target || !node_is_set(node_get(need->source, "secretName")) ||
        node_is_set(node_get(mount->node, "subPath")))
        return false;
    const char *file = path_below(path, mount->path);
    Node items = node_get(need->source, "items");
    for_each_item (item, items)
        if (name_could_be(text_at(item, "path"), file))
            return false;
    return items.count || !may_have_key(wiring, need->link.target, file);
}

/* `folder` is the setting that names the certificate's folder, or its file. */
static MissingKey find_missing_key_file(Wiring *wiring, const Backend *backend, const Setting *folder, bool is_webhook)
{
    const Setting *key = NULL;
    Certainty certainty = CERTAINTY_NONE;
    if (is_webhook && !name_means(folder->name, MEANS_CERTIFICATE_FILE_FLAG))
        key = file_in_folder(wiring->arena, backend->container, folder->value, MEANS_KEY_NAME_FLAG);
    /* Anything else may be the key itself, which must not be shown. */
    if (key && name_means(key->value, MEANS_KEY_FILE))
        certainty = convention_of(key->name, MEANS_KEY_NAME_FLAG);
    for_each (const Setting, setting, backend->container->settings) {
        Certainty named = convention_of(setting->name, MEANS_KEY_FILE_FLAG);
        if (named != CERTAINTY_NONE && named <= certainty && is_known_path(setting->value)) {
            key = setting;
            certainty = named;
        }
    }
    if (certainty == CERTAINTY_NONE)
        return (MissingKey){0};
    const char *path = path_clean(wiring->arena, key->value);
    const Mount *mount = mount_holding(backend, path);
    /* A file outside all mounts may be in the image. */
    bool is_missing = mount ? mount == backend->certificate_mount && lacks_file(wiring, mount, path)
                            : is_reliable(certainty) && name_means(path, MEANS_KEY_FILE);
    return (MissingKey){is_missing ? key : NULL, mount ? MAX(certainty, backend->path_certainty) : CERTAINTY_WEAK};
}

static void follow_path(Wiring *wiring, Backend *backend, bool is_webhook)
{
    const Setting *folder = backend->certificate_path;
    const Mount *mount = mount_holding(backend, path_clean(wiring->arena, folder->value));
    /* A volume for temporary files lies above the default folder, and holds no certificate. */
    if (!mount || (!*folder->name && !mount->secrets.count && !equal(mount->path, folder->value)))
        return;
    backend->certificate_mount = mount;
    if (mount->secrets.count)
        backend->missing_key = find_missing_key_file(wiring, backend, folder, is_webhook);
    if (!is_webhook || name_means(folder->name, MEANS_CERTIFICATE_FILE_FLAG))
        return;
    const Setting *file = file_in_folder(wiring->arena, backend->container, folder->value, MEANS_CERTIFICATE_NAME_FLAG);
    if (file) {
        backend->certificate_path = file;
        backend->path_certainty = MAX(backend->path_certainty, convention_of(file->name, MEANS_CERTIFICATE_NAME_FLAG));
    }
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
                            : is_typo(link->name, issued->name)        ? NEAR_TYPO
                                                                       : NEAR_ROLE;
                link->near_is_only = link->how == NEAR_TYPO;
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
        follow_path(wiring, backend, is_webhook);
    suggest_issued_secret(wiring, destination, backend);
}
