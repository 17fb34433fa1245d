"""Requests to a running server, as the page would make them."""

import json
import os
from contextlib import closing
from http.client import HTTPConnection

from serpentina.storage.database import Database
from tests.serpentina.phones import Phone


def ask(server, method, path, headers=None, body=None):
    with closing(HTTPConnection("127.0.0.1", server.port, timeout=120)) as connection:
        connection.request(method, path, body, headers or {})
        response = connection.getresponse()
        response.body = response.read() if response.status != 101 else b""
        return response


def upload(server, phone, content, message="1", path="/api/photo", **more):
    message = json.dumps({"id": phone.device + message})
    headers = {"Cookie": f"serpentina_device={phone.device}", "X-Message": message}
    return ask(server, "POST", path, headers | more, content).status


def phone_at(server):
    return Phone(Database(server.folder / "serpentina.sqlite"), os.urandom(12).hex())
