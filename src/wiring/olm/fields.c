#include "wiring/olm/fields.h"

#include "base/similar.h"
#include "kube/names.h"

typedef struct {
    const char *path;   /* the items of a list have the path of the list */
    const char *fields; /* those that the wiring reads */
    const char *others; /* all the rest, or NULL if any other field is harmless */
} CsvShape;

static const CsvShape SHAPES[] = {
    {"", "spec", NULL},
    {".spec", "webhookdefinitions apiservicedefinitions customresourcedefinitions installModes install", NULL},
    {".spec.install", "spec", NULL},
    {".spec.install.spec", "deployments permissions clusterPermissions", NULL},
    {".spec.customresourcedefinitions", "owned required", NULL},
    {".spec.customresourcedefinitions.owned", "name version kind", NULL},
    {".spec.apiservicedefinitions", "owned required", NULL},
    {".spec.apiservicedefinitions.owned", "name group version kind deploymentName containerPort",
     "displayName description resources statusDescriptors specDescriptors actionDescriptors"},
    {".spec.webhookdefinitions",
     "generateName type deploymentName containerPort targetPort rules failurePolicy matchPolicy objectSelector "
     "sideEffects timeoutSeconds admissionReviewVersions reinvocationPolicy webhookPath conversionCRDs",
     ""},
};

typedef struct {
    Wiring *wiring;
    const Object *csv;
} CsvReader;

static void add_fault(const CsvReader *reader, FieldFaultKind kind, Node at, const char *expected)
{
    vec_push(reader->wiring->arena, reader->wiring->field_faults,
             (FieldFault){.kind = kind, .object = reader->csv, .at = at, .expected = expected, .is_read = true});
}

static const CsvShape *shape_at(const char *path)
{
    for (size_t i = 0; i < COUNT_OF(SHAPES); i++)
        if (equal(SHAPES[i].path, path))
            return &SHAPES[i];
    return NULL;
}

/* The field that an entry is, or was meant to be; NULL for any other. */
static const char *field_of(const CsvReader *reader, const CsvShape *shape, Node parent, Node entry)
{
    if (is_one_of(entry.key, shape->fields))
        return entry.key;
    if (shape->others && is_one_of(entry.key, shape->others))
        return NULL;
    const char *meant = closest_word(reader->wiring->arena, entry.key, shape->fields);
    if (meant && node_get(parent, meant).kind == NODE_ABSENT) {
        add_fault(reader, FIELD_UNKNOWN, node_key(entry), meant);
        return meant;
    }
    bool is_misplaced = is_one_of(entry.key, "webhookdefinitions apiservicedefinitions") && entry.count;
    if (shape->others || is_misplaced)
        add_fault(reader, FIELD_UNKNOWN, node_key(entry), "");
    return NULL;
}

static void check_type(const CsvReader *reader, const char *field, Node value)
{
    if (!node_is_set(value) || is_variable(node_text(value)))
        return;
    if (is_one_of(field, "webhookdefinitions owned deployments conversionCRDs") && value.kind != NODE_LIST)
        add_fault(reader, FIELD_OF_WRONG_TYPE, value, "a list");
    if (equal(field, "containerPort") && value.kind != NODE_INTEGER)
        add_fault(reader, FIELD_OF_WRONG_TYPE, value, "a number");
}

static Node read_value(const CsvReader *reader, Node value, const char *path);

static Node read_mapping(const CsvReader *reader, const CsvShape *shape, Node written)
{
    Arena *arena = reader->wiring->arena;
    Node meant = written;
    for_each_entry (entry, written) {
        const char *field = field_of(reader, shape, meant, entry);
        if (!field)
            continue;
        check_type(reader, field, entry);
        const char *path = format(arena, "%s.%s", shape->path, field);
        if (shape_at(path) || !equal(field, entry.key))
            meant = node_with(arena, meant, field, read_value(reader, entry, path));
    }
    return meant;
}

static Node read_value(const CsvReader *reader, Node value, const char *path)
{
    const CsvShape *shape = shape_at(path);
    if (!shape || value.kind != NODE_LIST)
        return shape ? read_mapping(reader, shape, value) : value;
    Node *items = NEW_ARRAY(reader->wiring->arena, Node, value.count);
    for (size_t i = 0; i < value.count; i++)
        items[i] = read_mapping(reader, shape, value.children[i]);
    value.children = items;
    return value;
}

Node read_csv_fields(Wiring *wiring, const Object *csv)
{
    return read_value(&(CsvReader){wiring, csv}, csv->root, "");
}

const char *missing_definition_field(Node definition, bool is_api_service)
{
    static const char *const of_webhook[] = {"sideEffects", "admissionReviewVersions", NULL};
    static const char *const of_api_service[] = {"group", "version", "kind", NULL};
    for (const char *const *field = is_api_service ? of_api_service : of_webhook; *field; field++)
        if (!node_is_set(node_get(definition, *field)))
            return *field;
    /* OLM writes the CSV back with an empty name, which only a conversion webhook can do without. */
    bool needs_name = !is_api_service && ends_with(text_at(definition, "type"), "AdmissionWebhook");
    return needs_name && !*text_at(definition, "generateName") ? "generateName" : NULL;
}

const char *missing_v1_definition_field(Node definition)
{
    bool is_admission = ends_with(text_at(definition, "type"), "AdmissionWebhook");
    if (!is_admission && !node_get(definition, "conversionCRDs").count)
        return NULL;
    if (is_admission && !node_is_set(node_get(definition, "sideEffects")))
        return "sideEffects";
    if (!node_is_set(node_get(definition, "admissionReviewVersions")))
        return "admissionReviewVersions";
    return equal(node_text_or(node_get(definition, "containerPort"), "0"), "0") ? "containerPort" : NULL;
}
