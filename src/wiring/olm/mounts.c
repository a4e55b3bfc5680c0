#include "wiring/olm/mounts.h"

#include "base/map.h"

/* The first item with the same name or path is replaced, unless `keep_named` and it is the name that matches. */
static Node with_item(Arena *arena, Node list, Node item, bool keep_named)
{
    Node result = node_make_list(list);
    Node *items = NEW_ARRAY(arena, Node, list.count + 1);
    bool placed = false;
    for_each_item (old, list) {
        bool same_name = !placed && node_is(node_get(old, "name"), text_at(item, "name"));
        bool same_path = !placed && node_is(node_get(old, "mountPath"), text_at(item, "mountPath"));
        items[result.count++] = (same_name && !keep_named) || (same_path && !same_name) ? item : old;
        placed |= same_name || same_path;
    }
    if (!placed)
        items[result.count++] = item;
    result.children = items;
    return result;
}

/* OLM mounts its Secret twice, each time under other file names. */
typedef struct {
    const char *volume, *path, *certificate, *key;
} CertificateFolder;

static const CertificateFolder CERTIFICATE_FOLDERS[] = {
    {"apiservice-cert", "/apiserver.local.config/certificates", "apiserver.crt", "apiserver.key"},
    {"webhook-cert", "/tmp/k8s-webhook-server/serving-certs", "tls.crt", "tls.key"},
};

static Node with_file(Arena *arena, Node items, const char *key, const char *file)
{
    Node item = node_with(arena, node_key(items), "key", node_make_scalar(items, NODE_STRING, key));
    return node_append(arena, items, node_with(arena, item, "path", node_make_scalar(items, NODE_STRING, file)));
}

static Node with_certificate(Arena *arena, Node pod, Node secret, const CertificateFolder *folder)
{
    Node volume = node_with(arena, node_key(secret), "name", node_make_scalar(secret, NODE_STRING, folder->volume));
    Node mount = node_with(arena, volume, "mountPath", node_make_scalar(secret, NODE_STRING, folder->path));
    Node items = with_file(arena, node_make_list(secret), "tls.crt", folder->certificate);
    volume = node_with(arena, volume, "secret.secretName", secret);
    volume = node_with(arena, volume, "secret.items", with_file(arena, items, "tls.key", folder->key));
    Node containers = node_if_kind(node_get(pod, "containers"), NODE_LIST);
    Node *mounted = NEW_ARRAY(arena, Node, containers.count);
    for (size_t i = 0; i < containers.count; i++)
        mounted[i] = node_with(arena, containers.children[i], "volumeMounts",
                               with_item(arena, node_get(containers.children[i], "volumeMounts"), mount, true));
    if (containers.count)
        containers.children = mounted;
    pod = node_with(arena, pod, "volumes", with_item(arena, node_get(pod, "volumes"), volume, false));
    return containers.count ? node_with(arena, pod, "containers", containers) : pod;
}

static Node without_named(Arena *arena, Node list, const Map *names)
{
    Node result = node_make_list(list);
    Node *items = NEW_ARRAY(arena, Node, list.count);
    for_each_item (item, list)
        if (!map_get(names, KEY(text_at(item, "name"))))
            items[result.count++] = item;
    result.children = items;
    return result;
}

/* OLM v1 first removes each volume that has one of its names or is mounted at one of its paths, with all the mounts
 * of that volume. It does not look at init containers. */
static Node without_own_certificate(Arena *arena, Node pod)
{
    Map names = {0};
    Nodes mounts = {0};
    node_collect(arena, pod, "containers.*.volumeMounts.*", &mounts);
    for (size_t i = 0; i < COUNT_OF(CERTIFICATE_FOLDERS); i++) {
        map_add(arena, &names, KEY(CERTIFICATE_FOLDERS[i].volume));
        for_each (const Node, mount, mounts)
            if (node_is(node_get(*mount, "mountPath"), CERTIFICATE_FOLDERS[i].path))
                map_add(arena, &names, KEY(text_at(*mount, "name")));
    }
    Node containers = node_if_kind(node_get(pod, "containers"), NODE_LIST);
    if (!containers.count)
        return pod;
    Node *kept = NEW_ARRAY(arena, Node, containers.count);
    for (size_t i = 0; i < containers.count; i++)
        kept[i] = node_with(arena, containers.children[i], "volumeMounts",
                            without_named(arena, node_get(containers.children[i], "volumeMounts"), &names));
    containers.children = kept;
    pod = node_with(arena, pod, "volumes", without_named(arena, node_get(pod, "volumes"), &names));
    return node_with(arena, pod, "containers", containers);
}

Node with_olm_certificate(Arena *arena, Node pod, Node secret, bool is_v1)
{
    if (is_v1)
        pod = without_own_certificate(arena, pod);
    for (size_t i = 0; i < COUNT_OF(CERTIFICATE_FOLDERS); i++)
        pod = with_certificate(arena, pod, secret, &CERTIFICATE_FOLDERS[i]);
    return pod;
}
