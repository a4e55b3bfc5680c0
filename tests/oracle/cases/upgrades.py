"""Releases that install cleanly, but not over the one before."""

from oracle import manifests, pki
from oracle.cases.registry import case
from oracle.install import CONVERSION, VALIDATING


@case("stored-version-dropped", CONVERSION)
def old_storage_version_removed(install, either):
    spec = install.caller["spec"]
    spec["versions"] = [manifests.crd_version("v1alpha1", storage=True)]
    install.release("kubectl")
    spec["versions"] = [manifests.crd_version("v1", storage=True), manifests.crd_version("v1beta1", storage=False),
                        *either([], [manifests.crd_version("v1alpha1", storage=False)])]


@case("stored-version-dropped", CONVERSION)
def version_stored_two_releases_ago_removed(install, either):
    spec = install.caller["spec"]
    current, retired = spec["versions"], [{**manifests.crd_version("v1alpha1", storage=False), "served": False}]
    spec["versions"] = [manifests.crd_version("v1alpha1", storage=True)]
    install.release("kubectl")
    spec["versions"] = current + retired
    install.release("kubectl")
    spec["versions"] = either(current, retired + current)


@case("upgrade-crd-immutable", CONVERSION)
def scope_changed(install, either):
    install.caller["spec"]["scope"] = either("Cluster", "Namespaced")
    install.release("kubectl")
    install.caller["spec"].update(scope="Namespaced", names={**install.caller["spec"]["names"], "shortNames": ["wd"]})


@case("upgrade-crd-immutable", CONVERSION)
def kind_changed(install, either):
    names = install.caller["spec"]["names"]
    names.update(either({"kind": "Gadget"}, {"singular": "gadget"}))
    install.release("kubectl")
    names.update(kind="Widget", singular="widget")


@case("upgrade-selector-changed")
def label_added_to_selector(install, either):
    install.release("helm")
    install.deployment["spec"]["template"]["metadata"]["labels"]["tier"] = "control"
    install.deployment["spec"]["selector"]["matchLabels"].update(either({"tier": "control"}, {}))


def _rename_service(install, keep_old):
    if keep_old:
        install.others.append({**install.service, "metadata": dict(install.service["metadata"])})
    install.service["metadata"]["name"] = install.reference["name"] = "widgets-hooks"
    install.serve(pki.issue("widgets", install.ca, names=[install.host, "widgets-hooks.widgets.svc"]))


@case("upgrade-stale-caller", CONVERSION)
def helm_leaves_crd_as_it_was(install, either):
    install.release("helm")
    _rename_service(install, keep_old=either(False, True))


@case("upgrade-stale-caller", VALIDATING)
def kept_configuration_outlives_its_service(install, either):
    install.caller["metadata"]["annotations"] = either({"helm.sh/resource-policy": "keep"}, {})
    install.release("helm")
    install.caller["metadata"] = {"name": "widgets-checks"}
    _rename_service(install, keep_old=False)
