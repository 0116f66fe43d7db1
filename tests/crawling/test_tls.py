"""Certificates are verified."""

import ssl
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from tests.crawling.pages import portal
from tests.loopback import redirect


def self_signed(path, address):
    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "loopback")])
    now, day = datetime.now(UTC), timedelta(days=1)
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), 1, now - day, now + day)
        .add_extension(x509.SubjectAlternativeName([x509.IPAddress(ip_address(address))]), False)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    private = key.private_bytes(
        pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    path.write_bytes(certificate.public_bytes(pem) + private)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(path)
    return context


@pytest.mark.parametrize(("address", "trusted"), [("127.0.0.1", False), ("127.0.0.9", True)])
def test_an_unknown_or_misnamed_certificate_fails_the_run(serve, crawl, tmp_path, address, trusted):
    site = serve(portal(), tls=self_signed(tmp_path / "site.pem", address))
    done = crawl(site, env={"SSL_CERT_FILE": str(tmp_path / "site.pem")} if trusted else {})
    assert done.code == 1
    assert "certificate could not be verified" in done.stderr
    assert site.hits == []


def test_a_start_that_redirects_from_http_to_https_is_one_site(serve, crawl, tmp_path):
    secure = serve(portal(stories=2), tls=self_signed(tmp_path / "site.pem", "127.0.0.1"))
    plain = serve(otherwise=lambda request: redirect(secure.origin + request.path, 301))
    done = crawl(plain, env={"SSL_CERT_FILE": str(tmp_path / "site.pem")})
    assert done.model.statuses == {secure.origin + path: "ok" for path in secure.pages}
    assert set(done.model.statuses) - set(done.model.parents) == {secure.url}
