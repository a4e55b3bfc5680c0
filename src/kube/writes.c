#include "kube/writes.h"

#include "kube/api.h"
#include "syntax/json.h"

/* The API server keeps ten entries for updates, and one for each applier. */
enum { MOST_COMPARED = 64 };

#define CLIENT_SIDE_APPLY "kubectl-client-side-apply"

/* kubectl sorts the keys, so the version nearly always comes first. */
static const char *applied_version(Arena *arena, const char *json)
{
    static const char start[] = "{\"apiVersion\":\"";
    if (starts_with(json, start))
        return text_before(arena, json + strlen(start), '"');
    Arena scratch = {0};
    Source *source = source_from_text(&scratch, "", str_of(json));
    Stream stream = json_parse(&scratch, source);
    const char *version = copy_text(arena, text_at(stream_first_root(&stream, source), "apiVersion"));
    arena_free(&scratch);
    return version;
}

/* Times have whole seconds, and sort as text. */
static bool supersedes(const Write *later, const Write *write)
{
    if (!equal(later->manager, write->manager) || equal(later->api_version, write->api_version))
        return false;
    int order = strcmp(later->time, write->time);
    return order ? order > 0
                 : api_version_came_later(text_after(later->api_version, '/'), text_after(write->api_version, '/'));
}

static void add_last_applied(Arena *arena, const Object *object, Writes *writes)
{
    const char *json = node_text(object_annotation(object, "kubectl.kubernetes.io/last-applied-configuration"));
    const char *version = *json ? applied_version(arena, json) : "";
    bool is_recorded = false;
    for_each (Write, write, *writes) {
        if (*version && equal(write->manager, CLIENT_SIDE_APPLY)) {
            write->is_superseded = !equal(write->api_version, version);
            is_recorded |= !write->is_superseded;
        }
    }
    /* The place is not the annotation, whose line may hold any value of the object. */
    if (*version && !is_recorded)
        vec_push(arena, *writes,
                 (Write){.object = object,
                         .at = object_name_node(object),
                         .api_version = version,
                         .manager = CLIENT_SIDE_APPLY,
                         .time = ""});
}

Writes object_writes(Arena *arena, const Object *object)
{
    Writes writes = {0};
    for_each_item (entry, node_at(object->root, "metadata.managedFields"))
        vec_push(arena, writes,
                 (Write){.object = object,
                         .at = node_get(entry, "apiVersion"),
                         .api_version = text_at(entry, "apiVersion"),
                         .manager = text_at(entry, "manager"),
                         .time = text_at(entry, "time"),
                         .is_entry = true,
                         .is_apply = node_is(node_get(entry, "operation"), "Apply"),
                         .is_of_status = node_is(node_get(entry, "subresource"), "status")});
    for_each (Write, write, writes)
        for (size_t i = 0; i < MIN(writes.count, MOST_COMPARED); i++)
            write->is_superseded |= supersedes(&writes.items[i], write);
    add_last_applied(arena, object, &writes);
    return writes;
}
