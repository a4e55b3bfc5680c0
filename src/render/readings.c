#include "render/readings.h"

#include "base/base64.h"
#include "kube/conventions.h"
#include "kube/fields.h"
#include "kube/names.h"
#include "kube/secrets.h"
#include "kube/workload.h"

SecretEntry secret_entry_read(Arena *arena, const char *holder, Node entry)
{
    SecretEntry read = {.content = str_of(node_text(entry)), .is_variable = is_variable(node_text(entry))};
    Str decoded;
    DerChain chain;
    read.is_base64 = equal(holder, "data") && base64_decode(arena, read.content, &decoded);
    read.content = read.is_base64 ? decoded : read.content;
    read.pem = pem_read_certificates(arena, read.content, &chain);
    return read;
}

bool secret_entries_read_alike(SecretEntry a, SecretEntry b)
{
    return a.is_base64 == b.is_base64 && a.is_variable == b.is_variable && (a.is_variable || a.pem == b.pem);
}

static bool may_matter(const Setting *setting)
{
    const char *value = setting->value, *colon = strrchr(value, ':');
    int port;
    return *value == '/' || equal_ignoring_case(value, "true") || equal_ignoring_case(value, "false") ||
           (parse_count(colon ? colon + 1 : value + (*value == '-'), &port) && !contains(value, "://") &&
            contains_one_of(setting->name, "port addr listen bind webhook")) ||
           contains_one_of(setting->name, "host dns san name") || name_means(setting->name, MEANS_NAMESPACE_FLAG) ||
           (name_means(setting->name, MEANS_KEY_NAME_FLAG) && name_means(value, MEANS_KEY_FILE));
}

static const char *settings_that_matter(Arena *arena, Node spec)
{
    Buffer text = buffer_new(arena);
    Containers containers = workload_containers(arena, &(Workload){.spec = spec});
    for_each (const Container, container, containers)
        for_each (const Setting, setting, container->settings)
            if (may_matter(setting))
                put_format(&text, "%s=%s\n", setting->name, setting->value);
    return text.data;
}

bool pod_specs_read_alike(Arena *arena, Node a, Node b)
{
    return equal(settings_that_matter(arena, a), settings_that_matter(arena, b));
}

bool rules_may_read(const Object *object, const char *holder, Node scalar)
{
    if (equal(holder, "annotations"))
        return scalar.kind != NODE_STRING ||
               contains_one_of(scalar.key, "inject hooklint helm.sh/ argocd. alm-examples serving-cert namespace");
    if (equal(holder, "metadata") || is_one_of(scalar.key, "apiVersion kind"))
        return true;
    if (object && contains(node_text(scalar), "apiVersion") &&
        (fields_of(object->group, object->kind_name, "embedded-objects").count ||
         fields_of(object->group, object->kind_name, "patch").count))
        return true;
    if (!object || object->kind == KIND_OTHER || object->kind == KIND_SECRET || object->kind == KIND_CONFIG_MAP)
        return false;
    if (equal(holder, "env"))
        return false; /* pod_specs_read_alike decides, as for args and command */
    /* No field that the rules read is named like a credential, but any may hold one. */
    return scalar.kind != NODE_STRING || (holds_credential(scalar.text) && !is_one_of(holder, "args command"));
}

Nodes listed_fields_of(Arena *arena, const Object *object)
{
    static const char *const roles[] = {"made-secret", "reference", "resource-rules", "yaml-mapping"};
    Nodes all = {0};
    for (size_t i = 0; i < COUNT_OF(roles); i++) {
        Nodes found = fields_collect(arena, object, roles[i]);
        for_each (const Node, field, found)
            vec_push(arena, all, *field);
    }
    return all;
}
