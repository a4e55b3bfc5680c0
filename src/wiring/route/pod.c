/* What a pod needs in order to start, and where it mounts it. */
#include "wiring/steps.h"

#include "base/path.h"
#include "kube/names.h"

typedef struct {
    Kind kind;
    const char *path, *name_key;
} SourceField;

static const SourceField VOLUME_SOURCES[] = {
    {KIND_SECRET, "secret", "secretName"},
    {KIND_CONFIG_MAP, "configMap", "name"},
    {KIND_SECRET, "projected.sources.*.secret", "name"},
    {KIND_CONFIG_MAP, "projected.sources.*.configMap", "name"},
};

static const SourceField ENVIRONMENT_SOURCES[] = {
    {KIND_SECRET, "env.*.valueFrom.secretKeyRef", "name"},
    {KIND_CONFIG_MAP, "env.*.valueFrom.configMapKeyRef", "name"},
    {KIND_SECRET, "envFrom.*.secretRef", "name"},
    {KIND_CONFIG_MAP, "envFrom.*.configMapRef", "name"},
};

enum { SOURCE_COUNT = 4 };

typedef struct {
    Kind kind;
    Node source, name;
} NamedSource;

typedef Vec(NamedSource) NamedSources;

static NamedSources sources_in(Arena *arena, Node holder, const SourceField fields[SOURCE_COUNT])
{
    NamedSources named = {0};
    for (size_t i = 0; i < SOURCE_COUNT; i++) {
        Nodes sources = {0};
        node_collect(arena, holder, fields[i].path, &sources);
        for_each (const Node, source, sources)
            vec_push(arena, named, (NamedSource){fields[i].kind, *source, node_get(*source, fields[i].name_key)});
    }
    return named;
}

static void mark_in_use(Wiring *wiring, const Workload *workload, Node holders, const SourceField fields[SOURCE_COUNT])
{
    for_each_item (holder, holders) {
        NamedSources sources = sources_in(wiring->arena, holder, fields);
        for_each (const NamedSource, source, sources)
            map_add(wiring->arena, &wiring->handover->in_use,
                    KEY(kind_info(source->kind)->name, workload->object->namespace, node_text(source->name)));
    }
}

void mark_needs_in_use(Wiring *wiring, const Workload *workload)
{
    mark_in_use(wiring, workload, node_get(workload->spec, "volumes"), VOLUME_SOURCES);
    mark_in_use(wiring, workload, node_get(workload->spec, "containers"), ENVIRONMENT_SOURCES);
}

bool may_have_key(Wiring *wiring, const Object *target, const char *key)
{
    static const char *const holders[] = {"data", "stringData", "binaryData"};
    const Object *maker = target->made_by;
    size_t written = 0;
    for (size_t i = 0; i < COUNT_OF(holders); i++) {
        Node entries = node_get(target->root, holders[i]);
        if (node_get(entries, key).kind != NODE_ABSENT)
            return true;
        written += entries.count;
    }
    if (!*key || is_variable(key))
        return true;
    if (maker && maker->kind == KIND_SERVICE)
        return is_one_of(key, "tls.crt tls.key");
    if (maker && maker->kind == KIND_CERTIFICATE)
        return is_one_of(key, "tls.crt tls.key ca.crt") || node_is_set(node_at(maker->root, "spec.keystores")) ||
               node_is_set(node_at(maker->root, "spec.additionalOutputFormats"));
    if (maker && maker->kind == KIND_WORKLOAD && written)
        return false;
    /* Controllers add keys to what is empty or annotated for them. */
    return maker || !written || node_at(target->root, "metadata.annotations").count ||
           rbac_holder(wiring->linker.rbac, (Right){ACTION_CHANGE, target->kind, target->namespace, target->name},
                       NULL);
}

static Node find_missing_key(Wiring *wiring, const Need *need)
{
    Nodes keys = {0};
    node_collect(wiring->arena, need->source, "key", &keys);
    node_collect(wiring->arena, need->source, "items.*.key", &keys);
    for_each (const Node, key, keys)
        if (need->link.target && !need->optional && !may_have_key(wiring, need->link.target, node_text(*key)))
            return *key;
    return (Node){0};
}

static Need *add_need(Wiring *wiring, Pod *pod, const NamedSource *source)
{
    const Object *object = pod->workload->object;
    Need *need = NEW(wiring->arena, Need);
    need->source = source->source;
    need->optional = node_is_true(node_get(source->source, "optional"));
    need->link = link_resolve(&wiring->linker, (Reference){
                                                   .kind = source->kind,
                                                   .namespace = object->namespace,
                                                   .name = node_text(source->name),
                                                   .from = source->name,
                                                   .referrer = object,
                                                   .in_use = &wiring->handover->in_use,
                                                   .cannot_make = need->optional ? NULL : pod->workload,
                                               });
    need->missing_key = find_missing_key(wiring, need);
    vec_push(wiring->arena, pod->needs, need);
    return need;
}

/* The kubelet passes over a volume that no container mounts. */
static void read_mounts(Wiring *wiring, Pod *pod, const Container *container, const Map *volumes)
{
    for_each_item (node, node_get(container->node, "volumeMounts")) {
        const Node *volume = map_get(volumes, KEY(text_at(node, "name")));
        Mount mount = {node, container, path_clean(wiring->arena, text_at(node, "mountPath")), volume != NULL, {0}};
        NamedSources sources = volume ? sources_in(wiring->arena, *volume, VOLUME_SOURCES) : (NamedSources){0};
        for_each (const NamedSource, source, sources) {
            Need *need = add_need(wiring, pod, source);
            need->is_olm_leftover = pod->workload->object->made_by && source->kind == KIND_SECRET &&
                                    need->link.state == LINK_MISSING && !need->optional && !need->link.maker &&
                                    name_means(need->link.name, MEANS_CERTIFICATE);
            if (source->kind == KIND_SECRET)
                vec_push(wiring->arena, mount.secrets, need);
        }
        vec_push(wiring->arena, pod->mounts, mount);
    }
}

static void index_volumes(Arena *arena, Map *volumes, Node list, const char *name_path)
{
    for (size_t i = 0; list.kind == NODE_LIST && i < list.count; i++)
        map_set(arena, volumes, KEY(text_at(list.children[i], name_path)), &list.children[i]);
}

Pod *pod_of(Wiring *wiring, const Workload *workload)
{
    const Object *object = workload->object;
    /* Hooks of different phases may share a name. */
    Node hook =
        node_or(object_annotation(object, "argocd.argoproj.io/hook"), object_annotation(object, "helm.sh/hook"));
    Pod *pod = typed_ensure(wiring->arena, wiring->memo->pods,
                            KEY(object->kind_name, object->namespace, object->name, node_text(hook)));
    if (pod->workload)
        return pod;
    pod->workload = workload;
    linker_note_reached(&wiring->linker, object);
    pod->is_scaled_by_other = map_get(&wiring->handover->scaled, KEY(object->namespace, object->name)) != NULL;
    pod->containers = workload_containers(wiring->arena, workload);
    pod->account = link_resolve(&wiring->linker, (Reference){
                                                     .kind = KIND_SERVICE_ACCOUNT,
                                                     .namespace = object->namespace,
                                                     .name = workload->account,
                                                     .from = workload->account_at,
                                                     .referrer = object,
                                                     .cannot_make = workload,
                                                 });
    Map volumes = {0};
    index_volumes(wiring->arena, &volumes, node_get(workload->spec, "volumes"), "name");
    index_volumes(wiring->arena, &volumes, node_at(object->root, "spec.volumeClaimTemplates"), "metadata.name");
    for_each (const Container, container, pod->containers) {
        read_mounts(wiring, pod, container, &volumes);
        NamedSources sources = sources_in(wiring->arena, container->node, ENVIRONMENT_SOURCES);
        for_each (const NamedSource, source, sources)
            add_need(wiring, pod, source);
    }
    return pod;
}
