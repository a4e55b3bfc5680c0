"""Fills in the marks, such as %CA%, that stand for certificates in testdata/."""

import datetime
import functools
import re

from oracle import pki

_HOST = "widgets-webhook.widgets.svc"


def _days_until(date):
    """To noon, so that the date is the same whenever the certificate is made."""
    moment = datetime.datetime.fromisoformat(f"{date}T12:00:00+00:00")
    return (moment - datetime.datetime.now(datetime.timezone.utc)) / datetime.timedelta(days=1)


@functools.cache
def _values():
    root = pki.authority("root", key=pki.rsa_key())
    expired_root = pki.authority("expired root", days=pki.EXPIRED)
    intermediate = pki.authority("intermediate", root)

    def leaf(issuer=root, names=(_HOST,), **options):
        return pki.issue(_HOST, issuer, names=names, **options)

    return {
        "CA": root.pem,
        "CA_AS_DER": root.der,
        "CA_ENCODED_TWICE": pki.b64(root.pem).encode(),
        "CA_CUT_SHORT": root.pem[:300] + b"\n-----END CERTIFICATE-----\n",
        "OTHER_CA": pki.authority("other root").pem,
        "EXPIRED_CA": expired_root.pem,
        "EXPIRED_AND_CURRENT_CA": expired_root.pem + root.pem,
        "INTERMEDIATE_CA": intermediate.pem,
        "LEAF": leaf().pem,
        "LEAF_ENCODED_TWICE": pki.b64(leaf().pem).encode(),
        "LEAF_OF_EXPIRED_CA": leaf(expired_root).pem,
        "LEAF_OF_INTERMEDIATE": leaf(intermediate).pem,
        "LEAF_WITH_INTERMEDIATE": leaf(intermediate).pem + intermediate.pem,
        "SELF_SIGNED_LEAF": leaf(None).pem,
        "EXPIRED_LEAF": leaf(days=(_days_until("2023-03-01"), _days_until("2024-03-01"))).pem,
        "FUTURE_LEAF": leaf(days=pki.NOT_YET_VALID).pem,
        "FRESH_LEAF": leaf(None, days=(0.1, 365)).pem,
        "CLIENT_LEAF": leaf(usages=[pki.CLIENT_AUTH]).pem,
        "SHA1_LEAF": pki.resigned_with_sha1(leaf(), root).pem,
        "LEAF_WITHOUT_NAMES": leaf(names=()).pem,
        "LEAF_FOR_OTHER_NAME": leaf(names=["gadgets.widgets.svc"]).pem,
        "WILDCARD_LEAF": leaf(names=["*.widgets.svc"]).pem,
    }


def with_certificates(text):
    return re.sub(r"%([A-Z][A-Z1_]+)%", lambda mark: pki.b64(_values()[mark[1]]), text)
