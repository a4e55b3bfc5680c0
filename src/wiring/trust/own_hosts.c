/* Servers that issue their own certificate, for the hosts that their flags list. */
#include "wiring/steps.h"

#include "kube/names.h"

static bool names_a_service(const char *name, const Object *service)
{
    return ends_with(name, ".svc") || contains(name, ".svc.") || starts_with(name, service->name);
}

void find_own_hosts(Wiring *wiring, const Destination *destination, Backend *backend)
{
    if (!backend->container || is_variable(destination->host))
        return;
    OwnHosts hosts = {.certainty = CERTAINTY_STRONG};
    bool is_for_service = false;
    for_each (const Setting, setting, backend->container->settings) {
        Certainty certainty = convention_of(setting->name, MEANS_SERVING_HOSTS_FLAG);
        if (certainty == CERTAINTY_NONE)
            continue;
        /* The list is not all there: a variable is unknown, or a space follows a comma. */
        if (!*setting->value || strpbrk(setting->value, "${") || ends_with(setting->value, ",") ||
            contains(node_text(setting->at), ", "))
            return;
        Strings names = split(wiring->arena, setting->value, ',');
        for_each_ptr (const char, name, names) {
            if (pki_name_covers(name, destination->host))
                return;
            is_for_service |= names_a_service(name, destination->service);
            vec_push(wiring->arena, hosts.names, name);
        }
        vec_push(wiring->arena, hosts.flags, setting->at);
        hosts.certainty = MAX(hosts.certainty, certainty);
    }
    /* The files that it is told to read may come first. */
    if (backend->certificate_path)
        hosts.certainty = CERTAINTY_WEAK;
    if (destination->service->namespace_guessed || *wiring->bundle->settings.guessed_release_name)
        hosts.certainty = CERTAINTY_ASSUMED;
    if (is_for_service)
        backend->own_hosts = hosts;
}
