"""The files of tests/fixtures/chart-repository, and changes to them that several tests make."""

import pytest

CHART = "charts/widgets"
VALUES, HELPERS = f"{CHART}/values.yaml", f"{CHART}/templates/_helpers.tpl"
SERVICE, WEBHOOK, CERTIFICATE, DEPLOYMENT = (
    f"{CHART}/templates/{name}.yaml" for name in ("service", "webhook", "certificate", "deployment"))
each_helm = pytest.mark.parametrize("folder", ["default", "helm-4"], ids=["helm 3", "helm 4"])


def break_port(chart):
    return chart.edit(SERVICE, "targetPort: webhook-server", "targetPort: webhook-servr")


def with_cert_manager(chart):
    """Helm then makes no keys, which is quicker, and gives the same output every time."""
    chart.edit(VALUES, "enabled: false", "enabled: true")
    return chart


def make_port_a_value(chart):
    """The Service follows it, and the webhook does not."""
    chart.append(VALUES, "service:\n  port: 443\n")
    return chart.edit(SERVICE, "port: 443", "port: {{ .Values.service.port }}")
