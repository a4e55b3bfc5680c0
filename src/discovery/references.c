/* A broken reference must still join its two ends, or its near miss would be lost. So this is generous: a name, a
 * namespace, a label or an API group that one file has and another mentions joins them. */
#include "discovery/references.h"

#include "base/path.h"
#include "kube/names.h"
#include "kube/workload.h"

/* The files that have, or mention, one thing. */
typedef struct {
    Vec(size_t) files;
    bool is_had, is_mentioned;
} Meeting;

typedef struct {
    Arena *arena;
    Map by_key;
    Vec(Meeting *) meetings;
    size_t file; /* the one that is being read */
} Joiner;

typedef enum { HAS = 1, MENTIONS = 2, SHARES = HAS | MENTIONS } Relation;

static void note(Joiner *joiner, Relation relation, Key key)
{
    if (!*key.parts[1])
        return;
    Meeting *meeting = map_ensure(joiner->arena, &joiner->by_key, key, sizeof *meeting);
    if (!meeting->files.count)
        vec_push(joiner->arena, joiner->meetings, meeting);
    if (!meeting->files.count || vec_last(meeting->files) != joiner->file)
        vec_push(joiner->arena, meeting->files, joiner->file);
    meeting->is_had |= (relation & HAS) != 0;
    meeting->is_mentioned |= (relation & MENTIONS) != 0;
}

static void note_labels(Joiner *joiner, Relation relation, Node labels)
{
    for_each_entry (label, labels)
        note(joiner, relation, KEY("label", label.key, node_text(label)));
}

static void note_mentions(Joiner *joiner, Node node)
{
    if (node.kind == NODE_STRING && is_one_of(node.key, "name secretName serviceAccountName serviceAccount"))
        note(joiner, MENTIONS, KEY("name", node.text));
    if (node.kind == NODE_STRING && equal(node.key, "namespace"))
        note(joiner, SHARES, KEY("namespace", node.text));
    if (is_one_of(node.key, "selector matchLabels"))
        note_labels(joiner, MENTIONS, node);
    if (equal(node.key, "issuerRef") && node_is(node_get(node, "kind"), "ClusterIssuer"))
        note(joiner, MENTIONS, KEY("kind", "ClusterIssuer"));
    for (size_t i = 0; (node.kind == NODE_MAP || node.kind == NODE_LIST) && i < node.count; i++)
        if (!equal(node.children[i].key, "metadata"))
            note_mentions(joiner, node.children[i]);
}

static void note_wiring(Joiner *joiner, const Object *object)
{
    Nodes groups = {0};
    node_collect(joiner->arena, object->root, "webhooks.*.rules.*.apiGroups.*", &groups);
    for_each (const Node, group, groups)
        note(joiner, SHARES, KEY("group", strchr(node_text(*group), '.') ? group->text : ""));
    for_each_entry (annotation, node_at(object->root, "metadata.annotations"))
        if (contains(annotation.key, "inject") || contains(annotation.key, "secret"))
            note(joiner, MENTIONS, KEY("name", path_name(node_text(annotation))));
    if (object->kind == KIND_WORKLOAD)
        note_labels(joiner, HAS, workload_read(joiner->arena, object)->labels);
    else if (object->kind == KIND_CLUSTER_ROLE)
        note_labels(joiner, HAS, node_at(object->root, "metadata.labels"));
    note(joiner, HAS, KEY("name", object->name));
    note(joiner, HAS, KEY("kind", object->kind_name));
    note_mentions(joiner, object->kind == KIND_CRD ? node_at(object->root, "spec.conversion") : object->root);
}

static void note_object(Joiner *joiner, const char *folder, const Object *object)
{
    note(joiner, SHARES, KEY("namespace", object->kind == KIND_NAMESPACE ? object->name : object->namespace));
    note(joiner, SHARES, KEY("object", object->kind_name, object->namespace, object->name));
    if (object->kind == KIND_OTHER) {
        note(joiner, MENTIONS, KEY("group", object->group));
        /* A controller may make a Secret of it, in whichever namespace it is applied. */
        if (!*object->namespace)
            note(joiner, HAS, KEY("name", node_text_or(node_at(object->root, "spec.target.name"), object->name)));
        return;
    }
    note_wiring(joiner, object);
    if (object->kind == KIND_CRD)
        note(joiner, HAS, KEY("group", text_at(object->root, "spec.group")));
    /* Nothing else tells where an object without a namespace belongs. */
    if (object_calls_server(object))
        note(joiner, MENTIONS, KEY("folder", folder));
    else if (!*object->namespace)
        note(joiner, HAS, KEY("folder", folder));
}

static void note_manifest(Joiner *joiner, const Manifest *manifest)
{
    const char *folder = path_folder(joiner->arena, manifest->source->path);
    for_each_ptr (Object, object, manifest->objects)
        note_object(joiner, folder, object);
    for_each (const Unseen, unread, manifest->unread) {
        note(joiner, HAS, KEY("name", unread->name));
        note(joiner, SHARES, KEY("namespace", unread->namespace));
        if (!*unread->namespace || is_variable(unread->namespace))
            note(joiner, SHARES, KEY("folder", folder));
    }
}

static size_t leader_of(size_t *leaders, size_t file)
{
    while (leaders[file] != file)
        file = leaders[file] = leaders[leaders[file]];
    return file;
}

/* For each file, another of its set; the first of the set has itself. */
static size_t *join_files(Arena *arena, Manifests manifests)
{
    Joiner joiner = {.arena = arena};
    size_t *leaders = NEW_ARRAY(arena, size_t, manifests.count);
    for (; joiner.file < manifests.count; joiner.file++) {
        leaders[joiner.file] = joiner.file;
        note_manifest(&joiner, manifests.items[joiner.file]);
    }
    for_each_ptr (Meeting, meeting, joiner.meetings) {
        for (size_t i = 1; meeting->is_had && meeting->is_mentioned && i < meeting->files.count; i++) {
            size_t a = leader_of(leaders, meeting->files.items[0]), b = leader_of(leaders, meeting->files.items[i]);
            leaders[MAX(a, b)] = MIN(a, b);
        }
    }
    return leaders;
}

static bool has_webhook(const Manifest *manifest)
{
    for_each_ptr (Object, object, manifest->objects)
        if (object_calls_server(object))
            return true;
    return false;
}

void split_by_references(Arena *arena, const char *unit_name, Part whole, Parts *parts)
{
    Manifests manifests = whole.manifests;
    if (manifests.count <= 1) {
        vec_push(arena, *parts, whole);
        return;
    }
    Arena scratch = {0};
    size_t *leaders = join_files(&scratch, manifests), first = parts->count;
    size_t *part_of = NEW_ARRAY(&scratch, size_t, manifests.count); /* by leader; counts from 1 */
    for (size_t i = 0; i < manifests.count; i++) {
        if (part_of[leader_of(leaders, i)] || !has_webhook(manifests.items[i]))
            continue;
        vec_push(arena, *parts,
                 (Part){manifests.items[i]->source->path,
                        "this file's webhooks, and the files that are linked to them by references",
                        whole.scope,
                        {0},
                        false});
        part_of[leader_of(leaders, i)] = parts->count;
    }
    Part others = {NULL, NULL, whole.scope, {0}, false};
    for (size_t i = 0; i < manifests.count; i++) {
        size_t number = part_of[leader_of(leaders, i)];
        Part *part = number ? &parts->items[number - 1] : &others;
        vec_push(arena, part->manifests, manifests.items[i]);
    }
    if (parts->count == first + 1)
        vec_last(*parts).name = vec_last(*parts).reason = NULL;
    if (parts->count > first) {
        others.name = format(arena, "%s (other manifests)", unit_name);
        others.reason = "plain manifests that no webhook refers to";
    }
    if (others.manifests.count)
        vec_push(arena, *parts, others);
    arena_free(&scratch);
}
