/* Pods that a Service selects beside its real server: those without the port, and those of another program. */
#include "wiring/steps.h"

#include "base/similar.h"
#include "kube/names.h"

static bool runs_the_same(const Backend *a, const Backend *b)
{
    static const char *const fields[] = {"image", "command", "args"};
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        if (!a->container || !b->container ||
            !node_equal(node_get(a->container->node, fields[i]), node_get(b->container->node, fields[i])))
            return false;
    return true;
}

/* The name of the image, without the registry and the release. Empty if it is not known. */
static Str program_of(const Backend *backend)
{
    const char *image = text_at(backend->container->node, "image"), *slash = strrchr(image, '/');
    const char *name = slash ? slash + 1 : image;
    return (Str){name, is_variable(image) || is_placeholder(image) ? 0 : strcspn(name, ":@")};
}

static Map mounted_secrets(Arena *arena, const Backend *backend)
{
    Map names = {0};
    for_each (const Mount, mount, backend->pod->mounts)
        for_each_ptr (Need, need, mount->secrets)
            map_add(arena, &names, KEY(need->link.name));
    return names;
}

static bool mounts_one_of(const Backend *backend, const Map *secrets)
{
    for_each (const Mount, mount, backend->pod->mounts)
        for_each_ptr (Need, need, mount->secrets)
            if (map_get(secrets, KEY(need->link.name)))
                return true;
    return false;
}

/* A canary has the same image in another release, and a second build of the server shares its certificate. */
static bool is_other_program(const Backend *backend, const Backend *server, const Map *server_secrets)
{
    Str program = program_of(backend), served = program_of(server);
    return program.length && served.length && !str_equal(program, served) && !mounts_one_of(backend, server_secrets);
}

/* Of those that have the port: the one with the Service's certificate, else the one that is named most like it. */
static const Backend *real_server(Wiring *wiring, const Destination *destination)
{
    const Object *issued = typed_get(wiring->handover->secrets_by_host, KEY(destination->host));
    Map certificate = {0};
    if (issued)
        map_add(wiring->arena, &certificate, KEY(issued->name));
    const Backend *server = NULL;
    size_t best = 0;
    for_each (const Backend, backend, destination->backends) {
        const char *name = backend->pod->workload->object->name;
        size_t fit = mounts_one_of(backend, &certificate) ? SIZE_MAX : shared_ends(name, destination->service->name);
        if (backend->port_state == PORT_SERVED &&
            (!server || fit > best || (fit == best && strcmp(name, server->pod->workload->object->name) < 0))) {
            server = backend;
            best = fit;
        }
    }
    return server;
}

void mark_strays(Wiring *wiring, Destination *destination)
{
    const Backend *server = destination->backends.count > 1 ? real_server(wiring, destination) : NULL;
    if (!server)
        return;
    Map secrets = mounted_secrets(wiring->arena, server);
    for_each (Backend, backend, destination->backends) {
        if (wiring_has_field_fault(wiring, backend->pod->workload->object))
            continue;
        if (backend->port_state != PORT_SERVED) {
            backend->is_stray = backend->port_state == PORT_NAME_MISSING || !runs_the_same(backend, server);
        } else if (is_other_program(backend, server, &secrets)) {
            backend->is_stray = true;
            backend->other_program = server->container;
        }
    }
}
