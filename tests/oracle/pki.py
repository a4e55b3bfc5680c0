"""Makes real X.509 certificates. Keys exist only while the tests run."""

import base64
import datetime
import ipaddress
from dataclasses import dataclass

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec, padding, rsa
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

SERVER_AUTH = ExtendedKeyUsageOID.SERVER_AUTH
CLIENT_AUTH = ExtendedKeyUsageOID.CLIENT_AUTH

# Days from now.
CURRENT = (-1, 3650)
EXPIRED = (-400, -35)
NOT_YET_VALID = (35, 3650)

_SHA256_WITH_RSA = bytes.fromhex("06092a864886f70d01010b")
_SHA1_WITH_RSA = bytes.fromhex("06092a864886f70d010105")


@dataclass(frozen=True)
class Identity:
    certificate: x509.Certificate
    key: object

    @property
    def pem(self):
        return self.certificate.public_bytes(serialization.Encoding.PEM)

    @property
    def der(self):
        return self.certificate.public_bytes(serialization.Encoding.DER)

    @property
    def key_pem(self):
        return self.key.private_bytes(
            serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())


def b64(data):
    return base64.b64encode(data).decode()


def load(pem, key_pem):
    return Identity(x509.load_pem_x509_certificate(pem), serialization.load_pem_private_key(key_pem, None))


def rsa_key():
    return rsa.generate_private_key(65537, 2048)


def issue(common_name, issuer=None, *, names=(), addresses=(), is_ca=False, usages=(), days=CURRENT, key=None):
    """A certificate signed by `issuer`, or without one by itself."""
    key = key or ec.generate_private_key(ec.SECP256R1())
    subject = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, common_name[:64])])
    now = datetime.datetime.now(datetime.timezone.utc)
    builder = (
        x509.CertificateBuilder()
        .subject_name(subject)
        .issuer_name(issuer.certificate.subject if issuer else subject)
        .public_key(key.public_key())
        .serial_number(x509.random_serial_number())
        .not_valid_before(now + datetime.timedelta(days=days[0]))
        .not_valid_after(now + datetime.timedelta(days=days[1]))
        .add_extension(x509.BasicConstraints(ca=is_ca, path_length=None), critical=True)
    )
    alternatives = [x509.DNSName(name) for name in names]
    alternatives += [x509.IPAddress(ipaddress.ip_address(address)) for address in addresses]
    if alternatives:
        builder = builder.add_extension(x509.SubjectAlternativeName(alternatives), critical=False)
    if usages:
        builder = builder.add_extension(x509.ExtendedKeyUsage(list(usages)), critical=False)
    return Identity(builder.sign(issuer.key if issuer else key, hashes.SHA256()), key)


def authority(common_name, issuer=None, **options):
    return issue(common_name, issuer, is_ca=True, **options)


def resigned_with_sha1(identity, rsa_issuer):
    """Edits the DER, as newer versions of cryptography refuse to sign certificates with SHA-1. No length changes."""
    signed = identity.certificate.tbs_certificate_bytes.replace(_SHA256_WITH_RSA, _SHA1_WITH_RSA)
    signature = rsa_issuer.key.sign(signed, padding.PKCS1v15(), hashes.SHA1())
    der = identity.der.replace(_SHA256_WITH_RSA, _SHA1_WITH_RSA)[:-len(signature)] + signature
    return Identity(x509.load_der_x509_certificate(der), identity.key)
