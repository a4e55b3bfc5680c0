/* Groups the writes that a dump records by their kind and version. */
#include "wiring/steps.h"

typedef struct {
    WrittenVersion written;
    MapOf(size_t) client_by_manager; /* counted from 1 */
    const Object *last_client, *last_entry;
} Tally;

/* A cluster lists each version that it serves as an APIService. */
static bool is_known_gone(const Bundle *bundle, const char *group, const char *version)
{
    return bundle_find(bundle, KIND_API_SERVICE, "", "v1.apps") &&
           !bundle_find(bundle, KIND_API_SERVICE, "", format(bundle->arena, "%s.%s", version, group));
}

static Tally *tally_for(Wiring *wiring, Map *tallies, const Write *write)
{
    Arena *arena = wiring->arena;
    const char *kind_name = write->object->kind_name, *group, *version;
    Tally *tally = map_ensure(arena, tallies, KEY(write->api_version, kind_name), sizeof *tally);
    if (tally->written.api_version)
        return tally;
    api_version_split(arena, write->api_version, &group, &version);
    const ApiType *type = api_by_kind(&wiring->bundle->apis, group, kind_name);
    tally->written = (WrittenVersion){.api_version = write->api_version,
                                      .version = version,
                                      .kind_name = kind_name,
                                      .type = type,
                                      .is_known_gone = is_known_gone(wiring->bundle, group, version)};
    if (!type || !*version)
        return tally;
    vec_push(arena, wiring->written_versions, &tally->written);
    if (type->crd) {
        WrittenVersions *of_crd = typed_ensure(arena, wiring->handover->written_by_crd, KEY(type->crd->name));
        vec_push(arena, *of_crd, &tally->written);
    }
    return tally;
}

/* The control plane moves to new versions as it is upgraded, and the API server makes up the last two names. */
static bool is_client(const Write *write)
{
    return !write->is_superseded && !starts_with(write->manager, "api-priority-and-fairness-") &&
           !is_one_of(write->manager, "kube-apiserver kube-controller-manager kube-scheduler kubelet "
                                      "before-first-apply ancient-changes");
}

static void count_client(Arena *arena, Tally *tally, const Write *write)
{
    WrittenVersion *written = &tally->written;
    written->client_objects += tally->last_client != write->object;
    written->has_spec_client |= !write->is_of_status;
    tally->last_client = write->object;
    size_t *place = typed_ensure(arena, tally->client_by_manager, KEY(write->manager));
    if (!*place) {
        vec_push(arena, written->clients, *write);
        *place = written->clients.count;
    } else if (strcmp(write->time, written->clients.items[*place - 1].time) > 0) {
        written->clients.items[*place - 1] = *write;
    }
}

static void count_entry(Tally *tally, const Write *write, bool is_applied)
{
    WrittenVersion *written = &tally->written;
    if (!written->entry.object || (is_applied && !written->is_applied))
        written->entry = *write;
    written->is_applied |= is_applied;
    written->entry_objects += tally->last_entry != write->object;
    tally->last_entry = write->object;
}

void find_written_versions(Wiring *wiring)
{
    Map tallies = {0};
    for_each_ptr (const Object, object, wiring->bundle->written) {
        Writes writes = object->is_live && !object->is_replaced ? object_writes(wiring->arena, object) : (Writes){0};
        bool is_applied = false;
        for_each (const Write, write, writes)
            is_applied |= write->is_apply;
        for_each (const Write, write, writes) {
            Tally *tally = tally_for(wiring, &tallies, write);
            if (is_client(write))
                count_client(wiring->arena, tally, write);
            if (write->is_entry)
                count_entry(tally, write, is_applied);
        }
    }
}
