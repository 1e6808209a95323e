"""Serves mock services to other processes: as an HTTPS proxy on loopback, which answers itself and connects nowhere."""

import socketserver
import ssl
import threading
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, timedelta
from http.server import BaseHTTPRequestHandler

import httpx
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

HOSTS = (
    "arxiv.org", "export.arxiv.org", "sparql.dblp.org", "doi.org", "api.crossref.org", "api.datacite.org",
    "api.github.com", "www.usenix.org", "api2.openreview.net", "api.openalex.org", "api.semanticscholar.org",
    "www.ebi.ac.uk", "huggingface.co", "example.org", "example.com",
)  # fmt: skip


@contextmanager
def proxy_for(services, folder):
    """Has `services` answer over TLS, and gives the variables with which a process finds and trusts it."""
    certificate = write_certificate(folder / "services.pem")
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate)

    class Service(BaseHTTPRequestHandler):
        def do_GET(self):
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            url = f"https://{self.headers['Host']}{self.path}"
            response = services(httpx.Request(self.command, url, headers=dict(self.headers), content=body))
            self.send_response(response.status_code)
            for name, value in ({"content-length": "0"} | dict(response.headers)).items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(response.content)

        do_POST = do_GET

        def log_message(self, *_):
            pass

    class Tunnel(BaseHTTPRequestHandler):
        log_message = Service.log_message

        def do_CONNECT(self):
            self.send_response(200)
            self.end_headers()
            with suppress(OSError), tls.wrap_socket(self.connection, server_side=True) as secured:
                Service(secured, self.client_address, self.server)

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Tunnel) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        address = f"http://127.0.0.1:{server.server_address[1]}"
        try:
            yield {"HTTPS_PROXY": address, "HTTP_PROXY": address, "SSL_CERT_FILE": str(certificate)}
        finally:
            server.shutdown()


def write_certificate(path):
    """Writes a key and a certificate for all the hosts, which signs itself."""
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "mock services")])
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, now - timedelta(1), now + timedelta(1))
    hosts = x509.SubjectAlternativeName([x509.DNSName(host) for host in HOSTS])
    certificate = builder.add_extension(hosts, critical=False).sign(key, hashes.SHA256())
    pem = serialization.Encoding.PEM
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    path.write_bytes(secret + certificate.public_bytes(pem))
    return path
