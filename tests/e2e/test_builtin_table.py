"""The tables of built-in APIs agree with the discovery documents of real API servers."""

import csv
import itertools

import pytest

from support.programs import ROOT, require
from support.scripts import load_script

RELEASES = ["1.21", "1.25", "1.30", "1.34"]


def read_lines(name):
    return (ROOT / "schemas" / name).read_text(encoding="utf-8").splitlines()


def read_table(name):
    return list(csv.DictReader((line for line in read_lines(name) if not line.startswith("#")), delimiter="\t"))


def minor_of(release):
    return None if release == "-" else int(release.removeprefix("1."))


def kind_of(row):
    return row["group"], row["version"], row["kind"]


script = load_script("update-builtin-resources")
SAMPLED = [minor_of(release) for release in read_lines("builtin-resources.tsv")[0].removeprefix("# sampled:").split()]
LIFECYCLE = {kind_of(row): row for row in read_table("api-lifecycle.tsv")}
RESOURCES = {
    script.Resource(row["group"], row["version"], row["resource"], row["kind"], row["scope"]): row
    for row in read_table("builtin-resources.tsv")
}

# Only ever the body of a subresource, or never served at all: discovery has no resource of these kinds.
NOT_RESOURCES = {("policy", "v1beta1", "Eviction"), ("batch", "v1beta1", "JobTemplate"),
                 ("batch", "v2alpha1", "JobTemplate")}


def sampled_at(row, minor):
    return minor_of(row["first"]) <= minor <= minor_of(row["last"])


def alive_at(row, minor):
    introduced, removed = minor_of(row["introduced"]), minor_of(row["removed"])
    return (introduced is None or introduced <= minor) and (removed is None or minor < removed)


@pytest.fixture(scope="module", params=RELEASES)
def release(request):
    return request.param


@pytest.fixture(scope="module")
def served(release):
    with script.api_server(require("kube-apiserver", f"kubernetes-{release}"), require("etcd")) as client:
        return script.discover(client)


def test_resources_kinds_and_scopes_are_exactly_those_served(release, served):
    assert {resource for resource, row in RESOURCES.items() if sampled_at(row, minor_of(release))} == set(served)


def test_served_subresources_are_listed(served):
    unlisted = {(resource, name) for resource, names in served.items() for name in names
                if name not in RESOURCES[resource]["subresources"].split(",")}
    assert not unlisted


def test_lifecycle_calls_a_kind_alive_exactly_when_it_is_served(release, served):
    alive = {kind for kind, row in LIFECYCLE.items() if alive_at(row, minor_of(release))}
    kinds = {(resource.group, resource.version, resource.kind) for resource in served}
    assert alive - NOT_RESOURCES == kinds & LIFECYCLE.keys()


# 1.17 is left out: a flag could still bring back there what 1.16 removed.
@pytest.mark.parametrize("minor", [minor for minor in SAMPLED if minor > 17], ids="1.{}".format)
def test_the_tables_agree_at_every_sampled_release(minor):
    alive = {kind for kind, row in LIFECYCLE.items() if alive_at(row, minor)}
    kinds = {kind_of(row) for row in RESOURCES.values() if sampled_at(row, minor)}
    assert alive - NOT_RESOURCES == kinds & LIFECYCLE.keys()


def test_every_resource_that_vanished_has_a_removal():
    vanished = {kind_of(row) for row in RESOURCES.values() if minor_of(row["last"]) < max(SAMPLED)}
    assert not vanished - {kind for kind, row in LIFECYCLE.items() if row["removed"] != "-"}


def test_the_table_of_fields_is_what_its_script_writes():
    lines = read_lines("builtin-fields.tsv")
    apiserver = require("kube-apiserver", "kubernetes-" + lines[0].removeprefix("# sampled: "))
    assert load_script("update-builtin-fields").table_of(apiserver, require("etcd")).splitlines() == lines


def test_the_other_tables_of_fields_name_only_shapes_and_fields_that_exist():
    shapes = {row["shape"]: dict(field.partition(":")[::2] for field in row["fields"].split())
              for row in read_table("wiring-fields.tsv") + read_table("builtin-fields.tsv")}
    assert [name for name, fields in shapes.items() if "-" in fields] == []
    for row in read_table("field-limits.tsv"):
        for shape, path in itertools.product(row["shapes"].split(","), row["fields"].split(",")):
            assert shape in shapes
            for step in path.split(".") if path != "-" else []:
                shape = shape.removeprefix("[]") if step == "*" else shapes[shape][step]
