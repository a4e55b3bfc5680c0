"""Charts whose objects are right, and come at the wrong time. Helm 3 and Helm 4 each install every one."""

from oracle import manifests
from oracle.cases.registry import case
from oracle.install import CONVERSION, VALIDATING

DELETED = "hook-succeeded"


def helm_case(rule, caller_type=VALIDATING):
    def register(change):
        for helm in ("helm", "helm-4"):
            def with_helm(install, either, helm=helm):
                install.installer = helm
                change(install, either)

            with_helm.__name__ = f"{change.__name__}.{helm}"
            case(rule, caller_type)(with_helm)

    return register


def hook(obj, events, weight=None, policy=None):
    """Without events, the object stays a part of the release."""
    given = {"helm.sh/hook": events, "helm.sh/hook-weight": weight, "helm.sh/hook-delete-policy": policy}
    obj["metadata"]["annotations"] = {key: value for key, value in given.items() if events and value}
    return obj


def account(install, name="setup"):
    return manifests.make("v1", "ServiceAccount", name, install.namespace)


def job(install, name="setup", **pod):
    spec = {**manifests.worker_pod(), "restartPolicy": "Never", **pod}
    return manifests.make("batch/v1", "Job", name, install.namespace, spec={"template": {"spec": spec}})


def add_job_and_account(install, job_hook, *account_hooks, job_name="setup"):
    install.others.append(hook(job(install, job_name, serviceAccountName="setup"), *job_hook))
    install.others += [hook(account(install), *account_hook) for account_hook in account_hooks]


@helm_case("needed-before-installed")
def account_belongs_to_the_release(install, either):
    add_job_and_account(install, [either("pre-install", "post-install")], [None])


@helm_case("needed-before-installed")
def hooks_of_one_weight_run_by_name(install, either):
    add_job_and_account(install, ["pre-install"], ["pre-install"], job_name=either("prepare", "setup"))


@helm_case("needed-before-installed")
def weight_that_is_no_number_is_zero(install, either):
    add_job_and_account(install, ["pre-install", either("5s", "5")], ["pre-install", "1"])


@helm_case("needed-before-installed")
def account_is_deleted_after_its_phase(install, either):
    add_job_and_account(install, ["post-install"], ["pre-install", None, DELETED],
                        *either([], [["post-install", None, DELETED]]))


@helm_case("needed-before-installed")
def helm_ignores_waves(install, either):
    add_job_and_account(install, ["pre-install", either("1", "3")], ["pre-install", "2"])
    install.others[0]["metadata"]["annotations"]["argocd.argoproj.io/sync-wave"] = "3"


@helm_case("needed-before-installed")
def job_mounts_secret_of_the_release(install, either):
    install.others.append(hook(job(install, volumes=install.pod["volumes"]), "pre-install", "1"))
    install.others[0]["spec"]["template"]["spec"]["containers"][0]["volumeMounts"] = install.container["volumeMounts"]
    hook(install.secret, either(None, "pre-install"))


@helm_case("needed-before-installed")
def mounted_secret_is_deleted(install, either):
    hook(install.secret, "pre-install", policy=either(DELETED, "before-hook-creation,hook-failed"))


@helm_case("needed-before-installed")
def mounted_secret_is_made_only_on_upgrade(install, either):
    hook(install.secret, either("pre-upgrade", "pre-upgrade, Pre-Install"))


def add_widget(install, widget_events=None, crd_events=None):
    install.others += [hook(manifests.widget_crd(), crd_events),
                       hook(manifests.widget("v1", install.namespace), widget_events, "1")]


@helm_case("needed-before-installed")
def crd_is_in_templates(install, either):
    install.has_crds_in_templates = either(True, False)
    add_widget(install)


@helm_case("needed-before-installed")
def crd_hook_is_too_late_for_the_release(install, either):
    install.has_crds_in_templates = True
    add_widget(install, either(None, "post-install"), "pre-install")
    install.others.append(hook(job(install), "post-install"))  # the CRD is established meanwhile


@helm_case("helm-hook-unknown")
def crd_install_is_skipped_in_templates(install, either):
    install.has_crds_in_templates = either(True, False)
    add_widget(install, crd_events="crd-install")


@helm_case("applied-before-webhook", CONVERSION)
def object_needs_a_conversion(install, either):
    install.others.append(manifests.widget(either("v1beta1", "v1"), install.namespace))


@helm_case("applied-before-webhook")
def configuration_is_a_hook_before_its_service(install, either):
    hook(install.caller, either("pre-install", "post-install"))
    install.others += [hook(job(install), "pre-install", "1"),  # the configuration takes effect meanwhile
                       manifests.make("v1", "ConfigMap", "settings", install.namespace)]
