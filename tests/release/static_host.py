"""A static host on loopback, as plain as any that the site may be put on."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer


class _Handler(SimpleHTTPRequestHandler):
    def end_headers(self):
        self.send_header("Access-Control-Allow-Origin", "*")
        super().end_headers()

    def log_request(self, code="-", size="-"):
        self.server.served.append((self.path, int(code)))

    def log_error(self, *_):
        pass


class StaticHost(ThreadingHTTPServer):
    """Serves `folder`. `served` has the path and the status of each answer."""

    request_queue_size = 100

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), partial(_Handler, directory=folder))
        self.served = []
        self.url = f"http://127.0.0.1:{self.server_port}"
        threading.Thread(target=self.serve_forever, args=[0.05], daemon=True).start()

    def handle_error(self, request, client_address):
        pass  # a page that closes leaves its downloads unfinished

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()
