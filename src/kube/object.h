/* One Kubernetes object, and the kinds that the wiring follows. */
#pragma once

#include "syntax/node.h"

typedef enum {
    KIND_OTHER,
    KIND_NAMESPACE,
    KIND_SERVICE,
    KIND_ENDPOINTS,
    KIND_ENDPOINT_SLICE,
    KIND_SECRET,
    KIND_CONFIG_MAP,
    KIND_SERVICE_ACCOUNT,
    KIND_WORKLOAD, /* whatever has pods, by schemas/fields.tsv */
    KIND_ROLE,
    KIND_CLUSTER_ROLE,
    KIND_ROLE_BINDING,
    KIND_CLUSTER_ROLE_BINDING,
    KIND_NETWORK_POLICY,
    KIND_MUTATING_WEBHOOKS,
    KIND_VALIDATING_WEBHOOKS,
    KIND_CRD,
    KIND_API_SERVICE,
    KIND_EXTENSION_CONFIG,
    KIND_CERTIFICATE,
    KIND_ISSUER,
    KIND_CLUSTER_ISSUER,
    KIND_CSV,
    KIND_COUNT,
} Kind;

typedef struct {
    const char *group, *name, *resource;
    bool namespaced;
} KindInfo;

typedef uint32_t KindSet;
#define KIND_BIT(kind) ((KindSet)1 << (kind))

typedef struct Object {
    Node root;
    Kind kind;
    const char *group, *version, *kind_name;
    const char *name;
    const char *namespace; /* "" if it has none, or none could be inferred */
    bool namespace_guessed;
    bool is_live;                        /* read back from a cluster */
    const char *template_path;           /* from Helm's `# Source:` comment, or "" */
    const struct Object *made_by;        /* the object for which a controller makes, or fills, this one */
    const struct Object *earlier;        /* a definition of the same object that this one replaces */
    const struct Respelling *respelling; /* NULL unless `root` has keys as they were meant, and not as written */
    bool is_replaced;
    bool is_borrowed; /* from another install of the cluster */
} Object;

typedef Vec(const Object *) Objects;

const KindInfo *kind_info(Kind kind);
Kind kind_of(const char *group, const char *kind_name);
/* Whatever its group. */
Kind kind_named(const char *kind_name);
void api_version_split(Arena *arena, const char *api_version, const char **group, const char **version);
const char *api_version_join(Arena *arena, const char *group, const char *version);

Object *object_read(Arena *arena, Node root, const char *api_version, const char *kind_name);
Node object_name_node(const Object *object);
Node object_annotation(const Object *object, const char *key);
/* A hook is created and deleted apart from the release, so it may share a name with another object. */
bool differ_as_hooks(const Object *a, const Object *b);
/* As in `Service "web"`. */
const char *object_title(Arena *arena, const Object *object);
/* `the pods of Deployment "a"`, or `Pod "a"`. */
const char *object_pods_title(Arena *arena, const Object *object);
/* Whether it makes the control plane call a server: a webhook, a conversion, an APIService, or a CSV that may hold
 * them. */
bool object_calls_server(const Object *object);
/* Appends the `service` mappings of its client configurations. */
void object_called_services(Arena *arena, const Object *object, Nodes *services);
