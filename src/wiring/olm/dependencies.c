#include "wiring/olm/dependencies.h"

static void add_if_dependency(Arena *arena, OlmPackage *package, Node at, const char *property)
{
    if (is_one_of(property, "olm.package.required olm.gvk.required olm.constraint"))
        vec_push(arena, package->dependencies, (OlmDependency){at, property});
}

void find_olm_dependencies(Wiring *wiring, OlmPackage *package)
{
    Arena *arena = wiring->arena;
    for_each_item (entry, node_at(package->root, "spec.customresourcedefinitions.required"))
        add_if_dependency(arena, package, node_get(entry, "name"), "olm.gvk.required");
    for_each_item (entry, node_at(package->root, "spec.apiservicedefinitions.required"))
        add_if_dependency(arena, package, node_get(entry, "group"), "olm.gvk.required");
    const BundleSettings *settings = &wiring->bundle->settings;
    for_each (const Node, entry, settings->olm_dependencies) {
        Node type = node_get(*entry, "type");
        bool is_renamed = is_one_of(node_text(type), "olm.package olm.gvk");
        add_if_dependency(arena, package, type, format(arena, "%s%s", node_text(type), is_renamed ? ".required" : ""));
    }
    for_each (const Node, entry, settings->olm_properties)
        add_if_dependency(arena, package, node_get(*entry, "type"), text_at(*entry, "type"));
    Node annotation = object_annotation(package->csv, "olm.properties");
    Stream properties = stream_parse_embedded(arena, annotation, str_of(node_text(annotation)));
    for_each (const Document, document, properties.documents)
        for_each_item (entry, document->root)
            add_if_dependency(arena, package, annotation, text_at(entry, "type"));
}
