/* Flags and variables that turn a server off. */
#include "wiring/steps.h"

/* As Go's strconv.ParseBool reads them. */
static const char FALSE_WORDS[] = "false False FALSE f F 0";
static const char TRUE_WORDS[] = "true True TRUE t T 1";

/* Without `=`, a boolean flag of Go is true, whatever follows it. */
static bool lacks_equals_sign(const Setting *setting)
{
    return setting_is_flag(setting) && !contains(node_text(setting->at), "=");
}

static bool is_false(const Setting *setting)
{
    /* The main.go of kubebuilder and operator-sdk compares this variable with one word. */
    if (!setting_is_flag(setting) && equal(setting->name, "enable-webhooks"))
        return equal(setting->value, "false");
    return !lacks_equals_sign(setting) && is_one_of(setting->value, FALSE_WORDS);
}

static bool is_true(const Setting *setting)
{
    return *setting->value ? is_one_of(setting->value, TRUE_WORDS) : lacks_equals_sign(setting);
}

/* The port 0 is left out: controller-runtime takes it for its default. */
bool setting_closes_port(const Setting *setting)
{
    int port = 0;
    if (!name_means(setting->name, MEANS_PORT_FLAG))
        return false;
    if (ends_with(setting->name, "port"))
        return *setting->value == '-' && parse_count(setting->value + 1, &port) && port;
    return equal(setting->value, "0");
}

static bool places_own_listener(const char *name)
{
    return name_means(name, MEANS_PORT_FLAG) && name_means(name, MEANS_OWN_LISTENER) &&
           !name_means(name, MEANS_CLIENT_FLAG);
}

/* The last flag for the server's port, if it closes it, and no flag in the pod puts a server where traffic arrives. */
static const Setting *find_closed_port(const Backend *backend, Meaning server, bool zero_closes)
{
    const Setting *closed = NULL;
    for_each (const Setting, setting, backend->container->settings)
        if (name_means(setting->name, server) && places_own_listener(setting->name))
            closed = setting_closes_port(setting) || (zero_closes && equal(setting->value, "0")) ? setting : NULL;
    if (!closed)
        return NULL;
    for_each (const Container, container, backend->pod->containers)
        for_each (const Setting, setting, container->settings)
            if (backend->port && setting_port(setting) == backend->port && !equal(setting->name, closed->name))
                return NULL;
    return closed;
}

/* Only a switch for all webhooks counts: one for a single webhook has more words in its name. */
const Setting *find_off_switch(const Backend *backend)
{
    const Setting *off = NULL;
    for_each (const Setting, setting, backend->container->settings) {
        if (name_means(setting->name, MEANS_WEBHOOKS_ON_FLAG))
            off = is_false(setting) ? setting : NULL;
        else if (name_means(setting->name, MEANS_WEBHOOKS_OFF_FLAG))
            off = is_true(setting) ? setting : NULL;
    }
    return off ? off : find_closed_port(backend, MEANS_WEBHOOK, false);
}

const Setting *find_closed_secure_port(const Backend *backend)
{
    return backend->port == CONTROLLER_RUNTIME_PORT ? NULL : find_closed_port(backend, MEANS_SECURE_PORT_FLAG, true);
}
