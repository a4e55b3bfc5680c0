#include "diagnose/causes.h"

#include "kube/names.h"

enum { COLUMN_ID, COLUMN_RANKS, COLUMN_ERRORS, COLUMN_CA, COLUMN_CAUSE, COLUMN_COMMAND, COLUMN_SIGN };
enum { LAST_RANK = 9, NO_RANK = -1 };

Table causes_load(Arena *arena)
{
    return table_load(arena, "schemas/runtime-causes.tsv");
}

/* As kubectl asks for the caller, and the JSONPath to its entry in the answer. */
typedef struct {
    const char *resource, *entry, *client;
} Query;

static Query query_for(Arena *arena, const LogError *error, const Chain *chain)
{
    const char *name = name_for_shell(arena, *error->name || !chain ? error->name : chain->name, "");
    const char *of_group =
        format(arena, ".items[?(@.spec.group==\"%s\")]", name_for_shell(arena, error->group, "GROUP"));
    if (error->source == ERROR_ADMISSION)
        return (Query){"mutatingwebhookconfigurations,validatingwebhookconfigurations",
                       format(arena, ".items[*].webhooks[?(@.name==\"%s\")]", *name ? name : "WEBHOOK"),
                       ".clientConfig"};
    if (error->source == ERROR_CONVERSION)
        return (Query){*name ? format(arena, "crd %s", name) : "crds", *name ? "" : of_group,
                       ".spec.conversion.webhook.clientConfig"};
    if (error->source == ERROR_EXTENSION)
        return (Query){format(arena, "extensionconfig %s", *name ? name : "NAME"), "", ".spec.clientConfig"};
    if (!*name && *error->group)
        return (Query){"apiservices", of_group, ".spec"};
    return (Query){format(arena, "apiservice %s", *name ? name : "APISERVICE"), "", ".spec"};
}

static int port_of(Arena *arena, const LogError *error, int fallback)
{
    const char *host_end = strstr(error->url, ".svc:");
    int port = 0;
    return host_end && parse_count(text_before(arena, text_after(host_end, ':'), '/'), &port) ? port : fallback;
}

static const char *fill_in(Arena *arena, const char *command, const LogError *error, const Chain *chain)
{
    /* The log knows best what the cluster has. The manifests complete it only where they speak of the same Service. */
    bool agrees = chain && (!*error->service || equal(error->service, chain->service));
    const char *service = *error->service || !agrees ? error->service : chain->service;
    const char *namespace = *error->namespace || !agrees ? error->namespace : chain->namespace;
    Query query = query_for(arena, error, chain);
    const char *const values[][2] = {
        {"<service>", name_for_shell(arena, service, "SERVICE")},
        {"<namespace>", name_for_shell(arena, namespace, "NAMESPACE")},
        {"<port>", format(arena, "%d", port_of(arena, error, agrees ? chain->port : 443))},
        {"<secret>", name_for_shell(arena, agrees ? chain->secret : "", "SECRET")},
        {"<group>", *error->group ? name_for_shell(arena, error->group, "GROUP") : "''"},
        {"<name>", name_for_shell(arena, error->name, "NAME")},
        {"<target>", name_for_shell(arena, error->target, "NAME")},
        {"<caller>", query.resource},
        {"<webhook>", query.entry},
        {"<status>", format(arena, "%s.status", query.entry)},
        {"<client>", format(arena, "%s%s", query.entry, query.client)},
    };
    for (size_t i = 0; i < COUNT_OF(values); i++)
        if (contains(command, values[i][0]))
            command = replace_all(arena, command, values[i][0], values[i][1]);
    return command;
}

static int rank_for(const Row *row, const char *failure)
{
    size_t length = strlen(failure);
    const char *ranks = row->cells[COLUMN_RANKS];
    for (const char *at = ranks; (at = strstr(at, failure)); at += length)
        if ((at == ranks || at[-1] == ' ') && at[length] == '=')
            return at[length + 1] - '0';
    return NO_RANK;
}

static bool applies(const Row *row, const LogError *error, const char *ca_source)
{
    const char *errors = row->cells[COLUMN_ERRORS], *sources = row->cells[COLUMN_CA];
    if (*errors && !is_one_of(error_source_name(error->source), errors))
        return false;
    /* Without manifests there is no written caBundle to compare with. */
    return !*sources || (*ca_source ? is_one_of(ca_source, sources) : !equal(sources, "inline"));
}

RuntimeCauses causes_rank(Arena *arena, Table table, const LogError *error, const Chain *chain, bool is_stale)
{
    RuntimeCauses causes = {0};
    for (int rank = 0; rank <= LAST_RANK; rank++) {
        for_each (const Row, row, table) {
            int own = is_stale ? rank_for(row, "other-service") : NO_RANK;
            if ((own == NO_RANK ? rank_for(row, error->failure) : own) != rank ||
                !applies(row, error, chain && !is_stale ? chain->ca_source : ""))
                continue;
            vec_push(arena, causes,
                     (RuntimeCause){row->cells[COLUMN_ID], row->cells[COLUMN_CAUSE],
                                    fill_in(arena, row->cells[COLUMN_COMMAND], error, chain), row->cells[COLUMN_SIGN]});
        }
    }
    return causes;
}
