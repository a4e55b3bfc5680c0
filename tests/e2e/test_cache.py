"""The cache saves a render, and never changes a verdict."""

import os
import time

CHART, PRODUCTION = "charts/widgets", "config/overlays/production"
SERVICE = f"{CHART}/templates/service.yaml"


def break_port(chart):
    return chart.edit(SERVICE, "targetPort: webhook-server", "targetPort: webhook-servr")


def test_a_second_run_starts_no_renderer_until_an_input_changes(chart):
    break_port(chart)
    first = chart.hooklint().stdout
    assert chart.renders()
    assert chart.hooklint().stdout == first and chart.renders() == []
    chart.edit(f"{CHART}/templates/_helpers.tpl", ".svc", ".svx")
    chart.edit(SERVICE, "servr", "server")
    assert set(chart.rules()) == {"certificate-name-mismatch"}


def test_no_cache_stores_nothing(chart):
    assert chart.rules("--no-cache") == []
    assert chart.cached() == b""


def test_a_damaged_cache_changes_no_finding(chart):
    break_port(chart)
    first = chart.hooklint().stdout
    for path in chart.cache.rglob("*"):
        if path.is_file():
            path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
    assert chart.hooklint().stdout == first


def test_a_render_that_issued_certificates_is_not_kept_until_they_expire(chart):
    assert chart.rules() == [] and len(chart.renders()) == 2
    yesterday = time.time() - 24 * 3600
    for path in chart.cache.iterdir():
        os.utime(path, (yesterday, yesterday))
    assert chart.rules() == []
    assert ["certManager" in line for line in chart.renders()] == [False]


def test_a_renderer_that_crashed_is_tried_again(chart):
    chart.wrap("helm", "exit 139")
    for _ in ("first", "second"):
        assert chart.hooklint().returncode == 2 and chart.renders()


def test_only_what_changed_is_rendered_again(operator):
    assert operator.rules() == [] and operator.renders()
    assert operator.rules() == [] and operator.renders() == []
    operator.edit(f"{PRODUCTION}/service.yaml", "ClientIP", "None")
    assert operator.rules() == []
    assert len(operator.renders()) == 1
    operator.edit("config/webhook/service.yaml", "webhook-server", "wrong")
    assert [len(finding["bundles"]) for finding in operator.findings()] == [2]
