#include "kube/workload.h"

#include "base/map.h"
#include "kube/fields.h"

enum { LONGEST_EXPANSION = 256 };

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

/* The kubelet replaces each `$(NAME)` by that variable of the container. */
static const char *expand(Arena *arena, const Map *environment, const char *value)
{
    if (!contains(value, "$("))
        return value;
    Buffer text = buffer_new(arena);
    for (const char *start, *end; (start = strstr(value, "$(")) && (end = strchr(start, ')')); value = end + 1) {
        const char *known = map_get(environment, KEY(str_copy(arena, (Str){start + 2, (size_t)(end - start) - 2})));
        if (known && strnlen(known, LONGEST_EXPANSION) < LONGEST_EXPANSION)
            put_format(&text, "%.*s%s", (int)(start - value), value, known);
        else
            put_format(&text, "%.*s", (int)(end + 1 - value), value);
    }
    put_format(&text, "%s", value);
    return text.data;
}

static void read_words(Arena *arena, Container *container, const Map *environment, Node list)
{
    for_each_item (item, list) {
        /* An item may be a whole command line for a shell. */
        char *rest = copy_text(arena, node_text(item));
        for (char *word; (word = strsep(&rest, " \t\n\"'\\"));) {
            Setting *last = container->settings.count ? &vec_last(container->settings) : NULL;
            bool is_negative_number = *word == '-' && is_digit(word[1]);
            if (*word == '-' && !is_negative_number)
                vec_push(arena, container->settings,
                         (Setting){setting_name(arena, text_before(arena, word, '=')),
                                   expand(arena, environment, text_after(word, '=')), item});
            else if (*word && last && !*last->value)
                *last = (Setting){last->name, expand(arena, environment, word), item};
        }
    }
}

static Container read_container(Arena *arena, const char *namespace, Node node, bool is_init)
{
    Container container = {.node = node, .is_init = is_init};
    Map environment = {0};
    for_each_item (variable, node_get(node, "env")) {
        bool is_namespace = node_is(node_at(variable, "valueFrom.fieldRef.fieldPath"), "metadata.namespace");
        const char *value = is_namespace ? namespace : text_at(variable, "value");
        if (*value)
            map_set(arena, &environment, KEY(text_at(variable, "name")), value);
    }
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
    const char *namespace = workload->object ? workload->object->namespace : "";
    for_each_item (node, node_get(workload->spec, "containers"))
        vec_push(arena, containers, read_container(arena, namespace, node, false));
    for_each_item (node, node_get(workload->spec, "initContainers"))
        vec_push(arena, containers,
                 read_container(arena, namespace, node, !node_is(node_get(node, "restartPolicy"), "Always")));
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
