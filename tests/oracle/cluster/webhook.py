"""The stand-in server: it admits everything, converts by renaming the version, and serves an empty API."""

import http.server
import json
import socket
import ssl
import tempfile
import threading


def tls_context(chain_and_key):
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.set_ciphers("DEFAULT:@SECLEVEL=0")  # weak certificates are for the API server to refuse
    with tempfile.NamedTemporaryFile(dir=".") as file:
        file.write(chain_and_key)
        file.flush()
        context.load_cert_chain(file.name)
    return context


class _Handler(http.server.BaseHTTPRequestHandler):
    """Speaks HTTP/1.0, so no connection outlives its trial."""

    def do_POST(self):
        review = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        request = review.pop("request")
        if review["kind"] == "ConversionReview":
            converted = [{**obj, "apiVersion": request["desiredAPIVersion"]} for obj in request["objects"]]
            response = {"result": {"status": "Success"}, "convertedObjects": converted}
        else:
            response = {"allowed": True}
        self.server.calls.append(self.path)
        self._reply({**review, "response": {"uid": request["uid"], **response}})

    def do_GET(self):
        match self.path.split("?")[0].strip("/").split("/"):
            case ["apis", group, version]:
                self._reply({"apiVersion": "v1", "kind": "APIResourceList", "groupVersion": f"{group}/{version}",
                             "resources": []})
            case ["apis", group, version, _]:
                self.server.calls.append(self.path)
                self._reply({"apiVersion": f"{group}/{version}", "kind": "List", "items": []})
            case _:
                self.send_error(404)

    def _reply(self, answer):
        body = json.dumps(answer).encode()
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


class Listener:
    """Serves at one address while its `with` block lasts, and adds each call to `calls`."""

    def __init__(self, address, context, calls):
        self.calls = calls
        self._context = context
        self._socket = socket.create_server(address)
        self._thread = threading.Thread(target=self._accept, daemon=True)

    def __enter__(self):
        self._thread.start()

    def __exit__(self, *_):
        self._socket.shutdown(socket.SHUT_RDWR)
        self._thread.join()
        self._socket.close()

    def _accept(self):
        while True:
            try:
                connection, peer = self._socket.accept()
            except OSError:
                return
            threading.Thread(target=self._serve, args=(connection, peer), daemon=True).start()

    def _serve(self, connection, peer):
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        try:
            with self._context.wrap_socket(connection, server_side=True) as secured:
                _Handler(secured, peer, self)
        except OSError:
            pass  # the API server refused the certificate, and will say so itself
