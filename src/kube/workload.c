#include "kube/workload.h"

#include "base/map.h"
#include "kube/fields.h"

Workload *workload_read(Arena *arena, const Object *object)
{
    Strings job_paths = fields_of(object->group, object->kind_name, "job");
    Strings paths = job_paths.count ? job_paths : fields_of(object->group, object->kind_name, "server");
    Node template = node_at(object->root, paths.count ? paths.items[0] : "spec.template"),
         spec = node_get(template, "spec");
    Node account = node_get(spec, *text_at(spec, "serviceAccountName") ? "serviceAccountName" : "serviceAccount");
    Workload *workload = NEW(arena, Workload);
    *workload = (Workload){object,  node_at(template, "metadata.labels"), spec,
                           account, node_text_or(account, "default"),     job_paths.count > 0};
    return workload;
}

static const char *setting_name(Arena *arena, const char *written)
{
    char *name = lower_case(arena, written + strspn(written, "-"));
    for (char *at = name; *at; at++)
        if (*at == '_')
            *at = '-';
    return name;
}

/* The kubelet replaces `$(NAME)` by that variable of the container. */
static const char *expand(Arena *arena, const Map *environment, const char *value)
{
    const char *start = strstr(value, "$("), *end = start ? strchr(start, ')') : NULL;
    const char *known =
        end ? map_get(environment, KEY(str_copy(arena, (Str){start + 2, (size_t)(end - start) - 2}))) : NULL;
    return known && strlen(known) < 256 ? format(arena, "%.*s%s%s", (int)(start - value), value, known, end + 1)
                                        : value;
}

static void read_words(Arena *arena, Container *container, const Map *environment, Node list)
{
    for_each_item (item, list) {
        /* An item may be a whole command line for a shell. */
        char *rest = copy_text(arena, node_text(item));
        for (char *word; (word = strsep(&rest, " \t\n\"'\\"));) {
            Setting *last = container->settings.count ? &vec_last(container->settings) : NULL;
            if (*word == '-')
                vec_push(arena, container->settings,
                         (Setting){setting_name(arena, text_before(arena, word, '=')),
                                   expand(arena, environment, text_after(word, '=')), item});
            else if (*word && last && !*last->value)
                *last = (Setting){last->name, expand(arena, environment, word), item};
        }
    }
}

static Container read_container(Arena *arena, Node node, bool is_init)
{
    Container container = {.node = node, .is_init = is_init};
    Map environment = {0};
    for_each_item (variable, node_get(node, "env"))
        if (*text_at(variable, "value"))
            map_set(arena, &environment, KEY(text_at(variable, "name")), text_at(variable, "value"));
    read_words(arena, &container, &environment, node_get(node, "command"));
    read_words(arena, &container, &environment, node_get(node, "args"));
    for_each_item (variable, node_get(node, "env")) {
        Node value = node_get(variable, "value");
        vec_push(arena, container.settings,
                 (Setting){setting_name(arena, text_at(variable, "name")), node_text(value), value});
    }
    return container;
}

Containers workload_containers(Arena *arena, const Workload *workload)
{
    Containers containers = {0};
    for_each_item (node, node_get(workload->spec, "containers"))
        vec_push(arena, containers, read_container(arena, node, false));
    for_each_item (node, node_get(workload->spec, "initContainers"))
        vec_push(arena, containers, read_container(arena, node, !node_is(node_get(node, "restartPolicy"), "Always")));
    return containers;
}

bool object_is_server(const Object *object)
{
    return object->kind == KIND_WORKLOAD && fields_of(object->group, object->kind_name, "server").count;
}

bool objects_hold_server(Objects objects)
{
    for_each_ptr (const Object, object, objects)
        if (object_is_server(object))
            return true;
    return false;
}
