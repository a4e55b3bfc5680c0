/* A HelmRelease of Flux, as helm-controller installs it. */
#include "cluster/flux.h"

#include "base/path.h"
#include "kube/secrets.h"
#include "pki/pki.h"

static const char *release_name(Arena *arena, const Object *object)
{
    enum { LONGEST = 53, DIGITS = 12 };
    const char *target = text_at(object->root, "spec.targetNamespace");
    const char *name = node_text_or(node_at(object->root, "spec.releaseName"),
                                    *target ? format(arena, "%s-%s", target, object->name) : object->name);
    return strlen(name) <= LONGEST
               ? name
               : format(arena, "%.*s-%.*s", LONGEST - DIGITS - 1, name, DIGITS, pki_sha256(arena, str_of(name)));
}

/* ---- The chart ---- */

/* `spec` is that of a HelmChart, or the template for one. */
static void use_chart_spec(DeploymentReader *reader, Deployment *deployment, const Object *holder, Node spec)
{
    Node reference = node_get(spec, "sourceRef");
    if (node_is(node_get(reference, "kind"), "HelmRepository")) {
        const Object *source = flux_find_source(reader, holder, reference);
        deployment_use_chart(reader, deployment,
                             (ChartRequest){source ? text_at(source->root, "spec.url") : "", text_at(spec, "chart"),
                                            text_at(spec, "version")});
        return;
    }
    flux_use_path(reader, deployment, holder, reference, text_at(spec, "chart"));
    for_each_item (file, node_get(spec, "valuesFiles")) {
        const char *path = reader_path(reader, node_text(file));
        if (path)
            vec_push(reader->arena, deployment->values, (Values){.path = path});
    }
}

/* In Flux a digest wins. But a tag beside it names the same chart, and so does the file that Helm pulls. */
static const char *tag_of(const Object *registry)
{
    Node reference = node_at(registry->root, "spec.ref");
    return node_text(
        node_or(node_or(node_get(reference, "semver"), node_get(reference, "tag")), node_get(reference, "digest")));
}

static void read_chart(DeploymentReader *reader, const Object *object, Deployment *deployment)
{
    Node reference = node_at(object->root, "spec.chartRef"), spec = node_at(object->root, "spec.chart.spec");
    const Object *source = node_is_set(reference) ? flux_find_source(reader, object, reference) : NULL;
    if (source && equal(source->kind_name, "HelmChart"))
        use_chart_spec(reader, deployment, source, node_get(source->root, "spec"));
    else if (source && equal(source->kind_name, "OCIRepository"))
        deployment_use_registry(reader, deployment, text_at(source->root, "spec.url"), tag_of(source));
    else if (source)
        flux_use_path(reader, deployment, object, reference, ".");
    else if (node_is_set(reference))
        deployment_give_up(deployment,
                           format(reader->arena, "its chart comes from %s \"%s\", which is not among the manifests",
                                  text_at(reference, "kind"), text_at(reference, "name")),
                           "add that source, or correct the reference");
    else if (node_is_set(spec))
        use_chart_spec(reader, deployment, object, spec);
    else
        deployment_give_up(deployment, "it names no chart", "add `chart` or `chartRef`");
}

/* ---- Values ---- */

static void set_target(DeploymentReader *reader, Deployment *deployment, const char *target, Node value)
{
    const char *text = node_text(value);
    size_t length = strlen(text);
    bool is_quoted = length >= 2 && strchr("\"'", *text) && text[length - 1] == *text;
    value.text = is_quoted ? str_copy(reader->arena, (Str){text + 1, length - 2}) : text;
    deployment_set(reader, deployment, target, value, is_quoted);
}

/* Later sources win, and `values` over them. A value with a `targetPath` wins over all. */
static void read_values(DeploymentReader *reader, const Object *object, Deployment *deployment)
{
    Node own = node_at(object->root, "spec.values");
    for_each_item (reference, node_at(object->root, "spec.valuesFrom")) {
        const char *target = text_at(reference, "targetPath");
        size_t unknown = deployment->unknown.count;
        Node data = flux_find_data(reader, deployment, object, reference);
        Node value = node_get(data, node_text_or(node_get(reference, "valuesKey"), "values.yaml"));
        if (*target && !node_is_set(data)) {
            /* Only this one value is unknown then. */
            deployment->unknown.count = unknown;
            deployment_set_unknown(reader, deployment, target, reference);
        } else if (*target && node_is_scalar(value)) {
            set_target(reader, deployment, target, value);
        } else if (node_is_scalar(value)) {
            deployment_add_text_values(reader, deployment, value);
        }
    }
    vec_push(reader->arena, deployment->values, (Values){.mapping = own});
}

/* Each would be a build of its own. Their patches apply in the same order in one. */
static void read_post_renderers(Arena *arena, Node renderers, Deployment *deployment)
{
    for_each_item (renderer, renderers)
        for_each_entry (list, pick_fields(arena, node_get(renderer, "kustomize"), "patches images"))
            for_each_item (item, list)
                deployment->changes = node_with(arena, deployment->changes, list.key,
                                                node_append(arena, node_get(deployment->changes, list.key), item));
}

static void read_release(DeploymentReader *reader, const Object *object, Deployments *deployments)
{
    Node spec = node_get(object->root, "spec");
    Deployment *deployment = flux_deployment_add(reader, object, deployments);
    deployment->tool = TOOL_HELM;
    deployment->is_chart = true;
    deployment->namespace = node_text_or(node_get(spec, "targetNamespace"), stated_namespace(object));
    deployment->helm.release_name = release_name(reader->arena, object);
    deployment->skips_crds =
        node_is(node_at(spec, "install.crds"), "Skip") || node_is_true(node_at(spec, "install.skipCRDs"));
    read_chart(reader, object, deployment);
    read_values(reader, object, deployment);
    read_post_renderers(reader->arena, node_get(spec, "postRenderers"), deployment);
}

const Deployer FLUX_HELM_RELEASE = {"helm.toolkit.fluxcd.io", "HelmRelease", "", read_release};
