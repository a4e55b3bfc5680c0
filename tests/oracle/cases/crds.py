"""Fields of a CustomResourceDefinition that the API server validates."""

from oracle.cases.registry import case
from oracle.install import CONVERSION


@case("crd-storage-version", CONVERSION)
def two_storage_versions(install, either):
    install.caller["spec"]["versions"][1]["storage"] = either(True, False)


@case("crd-storage-version", CONVERSION)
def no_storage_version(install, either):
    install.caller["spec"]["versions"][0]["storage"] = either(False, True)


@case("crd-name-mismatch", CONVERSION)
def singular_in_name(install, either):
    install.caller["metadata"]["name"] = either("widget", "widgets") + ".toys.example.com"


@case("crd-conversion-invalid", CONVERSION)
def strategy_without_webhook(install, either):
    if either(True, False):
        del install.caller["spec"]["conversion"]["webhook"]


@case("crd-conversion-invalid", CONVERSION)
def webhook_without_strategy(install, either):
    install.caller["spec"]["conversion"]["strategy"] = either("None", "Webhook")


@case("crd-conversion-invalid", CONVERSION)
def lower_case_strategy(install, either):
    install.caller["spec"]["conversion"]["strategy"] = either("webhook", "Webhook")


@case("crd-conversion-invalid", CONVERSION)
def unknown_fields_preserved(install, either):
    install.caller["spec"]["preserveUnknownFields"] = either(True, False)
