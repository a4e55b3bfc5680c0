"""Seeded installs. Each part is drawn on its own, usual choices more often. Only the cluster says which work."""

import dataclasses
import functools
import random
import string

from oracle import manifests, pki
from oracle.cluster.api import CLUSTER_SCOPED
from oracle.install import API_SERVICE, CONVERSION, MUTATING, VALIDATING, Install
from oracle.trial import TENANT_NAMESPACE

_WORDS = ("anvil", "bobbin", "cog", "dynamo", "easel", "flint", "gimbal", "hinge", "k9", "lathe2")


class _Dice(random.Random):
    def pick(self, *weighted):
        """pick((9, a), (1, b)) is a nine times in ten."""
        weights, choices = zip(*weighted)
        return self.choices(choices, weights)[0]

    def percent(self, chance):
        return self.random() * 100 < chance

    def name(self, *suffixes):
        return "-".join([*self.sample(_WORDS, self.randint(1, 2)), *filter(None, [self.choice(suffixes)])])


def random_trial(seed):
    return _draw(seed)[0]


def trial_as_declared(seed):
    """The same manifests, with a server that listens on its container's declared port unless a flag moves it."""
    return _draw(seed)[1]


@functools.cache
def _draw(seed):
    dice = _Dice(seed)
    caller_type = dice.pick((40, VALIDATING), (26, MUTATING), (17, CONVERSION), (17, API_SERVICE))
    install = Install(caller_type, dice.name("system", "ops", ""), dice.name("webhook", "webhook-service", "api", ""))
    _vary_pods(install, dice)
    declared_port = _vary_ports(install, dice, _Dice(f"server {seed}"))
    _vary_reference(install, dice)
    dice.pick((65, _vary_own_certificates), (35, _vary_cert_manager))(install, dice)
    if caller_type in (VALIDATING, MUTATING):
        _vary_rule(install, dice)
        _vary_webhook_selectors(install, dice)
    if dice.percent(25):
        _leave_namespace_to_installer(install)
    trial = install.trial()
    return trial, dataclasses.replace(trial, built_in_port=declared_port or trial.built_in_port)


def _vary_pods(install, dice):
    labels = {"app": dice.name(""), "app.kubernetes.io/component": "manager", "release": dice.choice(_WORDS)}
    install.deployment = manifests.deployment(dice.name("manager"), install.namespace, labels, install.pod)
    install.deployment["spec"]["replicas"] = dice.pick((80, 1), (18, 2), (2, 0))
    selector = dict(dice.sample(sorted(labels.items()), dice.randint(1, 3)))
    install.service["spec"]["selector"] = dice.pick(
        (95, selector), (2, {**selector, "app": labels["app"] + "s"}), (2, {**selector, "tier": "control"}), (1, {}))
    install.service["spec"].update(dice.pick((88, {}), (10, {"type": "ClusterIP"}), (2, {"clusterIP": "None"})))
    if dice.percent(20):
        worker_labels = {**labels, "app.kubernetes.io/component": "worker"}
        namespace = dice.pick((3, install.namespace), (1, "workers"))
        install.others.append(manifests.deployment("worker", namespace, worker_labels, manifests.worker_pod()))
    if dice.percent(30):
        install.others.append(manifests.make("v1", "ServiceAccount", "manager", install.namespace))
        install.pod["serviceAccountName"] = dice.pick((90, "manager"), (5, "default"), (5, "controller-manager"))
    if dice.percent(25):
        install.pod["containers"].insert(dice.randint(0, 1), {"name": "logs", "image": "example.com/logs:1.0"})
    install.container["args"] = ["--leader-elect"]
    if dice.percent(40):
        directory = dice.choice(("/certs", "/etc/webhook/tls", "/var/run/serving"))
        install.container["volumeMounts"][0]["mountPath"] = directory
        install.container["args"].append(f"--webhook-cert-path={directory}{dice.choice(('', '/'))}")


def _vary_ports(install, dice, server_dice):
    """Returns the declared port, if no flag says where the server listens."""
    listening = dice.choice((9443, 9443, 8443, 10250, 443))
    declared = server_dice.pick((75, listening), (15, 9443), (10, 7443))
    install.built_in_port = server_dice.pick((70, listening), (10, declared), (15, 9443), (5, 9000))
    port_name = dice.choice(("webhook", "webhook-server", "webhooks"))
    has_flag, is_declared = dice.choice(((True, True), (True, False), (False, True)))
    install.container["ports"] = [{"name": "metrics", "containerPort": 8080}] if dice.percent(40) else []
    if has_flag:
        install.container["args"].append(f"--webhook-port={dice.pick((97, listening), (3, 9444))}")
    if is_declared:
        install.container["ports"].append({"name": port_name, "containerPort": declared})

    port = dice.pick((60, 443), (20, listening), (20, 6443))
    target = dice.pick((50, listening), (45 if is_declared else 1, port_name), (25 if port == listening else 2, None),
                       (1, "https"), (1, 9000), (1, 8080))
    ports = [{"name": "https", "port": port, **({"targetPort": target} if target else {})}]
    if dice.percent(30):
        ports.insert(dice.randint(0, 1), {"name": "metrics", "port": 8080})
    install.service["spec"]["ports"] = ports
    called_port = dice.pick((50, port), (50 if port == 443 else 3, None), (2, listening))
    if called_port:
        install.reference["port"] = called_port
    return None if has_flag else declared


def _vary_reference(install, dice):
    name, namespace = install.reference["name"], install.namespace
    install.reference.update(dice.pick(
        (96, {}), (1, {"name": f"release-{name}"}), (1, {"name": name[:-1].rstrip("-")}),
        (1, {"namespace": "default"}), (1, {"namespace": f"{namespace}-old"})))
    if install.caller_type != API_SERVICE and dice.percent(70):
        install.reference["path"] = "/" + "-".join(dice.choices(string.ascii_lowercase, k=3))
    if dice.percent(15):
        install.others.append(manifests.service(name, "staging", {"app": "staging"}, [{"port": 443}]))


def _certificate_names(install, dice):
    host, namespace = install.host, install.namespace
    name = install.service["metadata"]["name"]
    return dice.pick(
        (30, [host]), (25, [host, f"{host}.cluster.local"]), (15, [name, f"{name}.{namespace}", host]),
        (12, [f"*.{namespace}.svc"]), (4, [host.upper()]), (4, ["localhost", host]),
        (2, [f"{host}.cluster.local"]), (2, []), (1, [name, f"{name}.{namespace}"]), (1, ["*.svc"]),
        (1, [f"*.{host}"]), (1, [f"{name}.*.svc"]), (1, [f"{name[0]}*.{namespace}.svc"]), (1, [f"{name}.default.svc"]))


def _vary_own_certificates(install, dice):
    def days():
        return dice.pick((97, pki.CURRENT), (2, pki.EXPIRED), (1, pki.NOT_YET_VALID))

    chain = []  # from the leaf to the root
    for depth in range(dice.pick((15, 0), (45, 1), (28, 2), (12, 3))):
        chain.insert(0, pki.authority(f"ca-{depth}", *chain[:1], days=days()))
    usages = dice.pick((45, []), (35, [pki.SERVER_AUTH]), (18, [pki.SERVER_AUTH, pki.CLIENT_AUTH]),
                       (2, [pki.CLIENT_AUTH]))
    chain.insert(0, pki.issue(install.host, *chain[:1], names=_certificate_names(install, dice), usages=usages,
                              days=days()))
    leaf, intermediates, root = chain[0], chain[1:-1], chain[-1]
    install.serve(leaf, *dice.pick((60, intermediates), (20, chain[1:]), (10, intermediates[::-1]), (10, [])))

    stranger = pki.authority(dice.choice(("ca-0", "other-ca")), days=dice.pick((3, pki.CURRENT), (1, pki.EXPIRED)))
    trusted = dice.pick((55, [root]), (10, [leaf]), (10, [dice.choice(chain)]), (8, chain[::-1]),
                        (12, [stranger, root]), (4, [stranger]), (2, []))
    install.trust(b"".join(identity.pem for identity in trusted))
    if not trusted:
        del install.client["caBundle"]


def _vary_cert_manager(install, dice):
    namespace = install.namespace
    issuer = dice.choice(("self-signed", "own-ca"))
    install.use_cert_manager(issuer, dnsNames=_certificate_names(install, dice), commonName=install.host[:64])
    install.others.append(manifests.certificate("metrics", namespace, "metrics-tls", issuer, dnsNames=["metrics"]))
    sources = [(85, "serving"), (12, "metrics")]
    if issuer == "own-ca":
        install.others += [
            manifests.certificate("root", namespace, "root-ca", "self-signed", isCA=True, commonName="root"),
            manifests.issuer("own-ca", namespace, "root-ca")]
        sources.append((25, "root"))
    install.inject_from(dice.pick(*sources))
    if dice.percent(3):
        del install.caller["metadata"]["annotations"]


def _vary_rule(install, dice):
    """Every spelling aims at the one kind of object that is submitted."""
    submitted, old_version = dice.pick(
        (25, (manifests.make("v1", "ConfigMap", "sample", TENANT_NAMESPACE), "v1beta1")),
        (40, (manifests.make("v1", "Pod", "sample", TENANT_NAMESPACE, spec=manifests.worker_pod()), "v1beta1")),
        (22, (manifests.deployment("sample", TENANT_NAMESPACE, {"app": "sample"}, manifests.worker_pod()), "v1beta2")),
        (13, (manifests.widget("v1", TENANT_NAMESPACE), "v1alpha1")))
    kind, group = submitted["kind"], submitted["apiVersion"].rpartition("/")[0]
    singular, plural = kind.lower(), f"{kind.lower()}s"
    if kind == "Widget":
        install.others.insert(0, manifests.widget_crd())
    install.submitted = submitted
    groups = dice.pick((85, [group]), (13, ["*"]), (2, ["" if group else "apps"]))
    # A wildcard over the core group would also catch what the stand-ins write.
    is_one_named_group = bool(group) and groups == [group]
    install.webhook["rules"] = [{
        "operations": dice.choice((["CREATE"], ["CREATE", "UPDATE"], ["*"])),
        "apiGroups": groups,
        "apiVersions": dice.pick((60, ["v1"]), (25, ["*"]), (12, [old_version, "v1"]), (3, [old_version])),
        "resources": dice.pick((75, [plural]), (12, [singular, plural]), (10 if is_one_named_group else 0, ["*"]),
                               (2, [singular]), (1, [kind])),
        **dice.pick((70, {}), (20, {"scope": "Namespaced"}), (10, {"scope": "*"})),
    }]
    install.webhook.update(dice.pick((45, {}), (40, {"failurePolicy": "Fail"}), (15, {"failurePolicy": "Ignore"})))
    install.webhook.update(dice.pick((70, {}), (15, {"matchPolicy": "Exact"}), (15, {"matchPolicy": "Equivalent"})))
    install.webhook["admissionReviewVersions"] = dice.choice((["v1"], ["v1", "v1beta1"], ["v1beta1"], ["v2", "v1"]))


def _expression(key, operator, *values):
    return {"matchExpressions": [{"key": key, "operator": operator, **({"values": list(values)} if values else {})}]}


def _vary_webhook_selectors(install, dice):
    """Each selector takes the request. Whether it also takes the webhook's own pods is left to chance."""
    install.tenant_labels = install.submitted["metadata"]["labels"] = {"checked": "yes"}
    own_labels = dice.choice(({}, {"control-plane": "manager"}, {"control-plane": "manager", "checked": "yes"}))
    namespace = manifests.make("v1", "Namespace", install.namespace)
    namespace["metadata"]["labels"] = own_labels
    install.others.insert(0, namespace)
    name_label = "kubernetes.io/metadata.name"
    namespace_selector = dice.pick(
        (20, None), (30, _expression(name_label, "NotIn", "kube-system", install.namespace)),
        (5, _expression(name_label, "NotIn", "kube-system")), (10, _expression(name_label, "In", TENANT_NAMESPACE)),
        (15, _expression("control-plane", "DoesNotExist")), (20, {"matchLabels": {"checked": "yes"}}))
    app = install.deployment["spec"]["template"]["metadata"]["labels"]["app"]
    object_selector = dice.pick(
        (50, None), (20, _expression("app", "NotIn", app)), (5, _expression("app", "NotIn", "other")),
        (10, _expression("checked", "Exists")), (5, _expression("release", "DoesNotExist")),
        (10, {"matchLabels": {"checked": "yes"}}))
    selectors = {"namespaceSelector": namespace_selector, "objectSelector": object_selector}
    install.webhook.update({key: selector for key, selector in selectors.items() if selector})


def _leave_namespace_to_installer(install):
    for obj in (*install.others, install.secret, install.service, install.deployment):
        if obj and obj["kind"] not in CLUSTER_SCOPED and obj["metadata"]["namespace"] == install.namespace:
            del obj["metadata"]["namespace"]
