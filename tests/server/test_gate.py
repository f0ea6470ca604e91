"""Whom the server answers. The requests and the network adapters are made up, so nothing is sent anywhere."""

import asyncio
import socket
from dataclasses import dataclass, fields
from types import SimpleNamespace

import psutil
import pytest

from explorer.classroom.classroom import Classroom
from explorer.report.report import Report
from explorer.server import addresses
from explorer.server.addresses import Address
from explorer.server.gate import Gate
from explorer.server.launch import LAUNCH, Endpoint, Launch

WIFI = Address("10.20.30.40", "Wi-Fi")
LAPTOP = "10.20.30.99"
HTTP_PROXY = {"public_url": "http://school.example/words/", "private_port": 8502}
HTTPS_PROXY = {"public_url": "https://school.example/words/"}


@dataclass
class Answer:
    is_let_in: bool = False
    status: int | None = None
    cookie: str | None = None  # the header that sets it
    text: str = ""

    @property
    def token(self):
        return self.cookie and self.cookie.split(";")[0].split("=")[1].strip('"')


def scope_for(query="", *, kind="http", method="GET", client="127.0.0.1", port=8501, token=None, **headers):
    headers = {"host": f"127.0.0.1:{port}"} | headers
    if token:
        headers["cookie"] = f"word2vec_explorer={token}"
    return {
        "type": kind,
        "method": method,
        "path": "/",
        "query_string": query.encode(),
        "client": (client, 50000),
        "server": ("127.0.0.1", port),
        "headers": [(name.replace("_", "-").encode(), value.encode()) for name, value in headers.items()],
    }


def ask(query="", **request):
    answer = Answer()

    async def app(*_):
        answer.is_let_in = True

    async def send(message):
        answer.status = message.get("status", answer.status)
        answer.text += message.get("body", b"").decode()
        for name, value in message.get("headers", []):
            if name == b"set-cookie":
                answer.cookie = value.decode()

    asyncio.run(Gate(app)(scope_for(query, **request), None, send))
    return answer


@pytest.fixture
def classroom(home):
    return Classroom(home)


@pytest.fixture(autouse=True)
def launch(classroom, monkeypatch):
    def launch(**options):
        made = Launch(classroom=classroom, **options)
        for each in fields(Launch):
            monkeypatch.setattr(LAUNCH, each.name, getattr(made, each.name))

    launch(host=WIFI.ip)
    return launch


@pytest.mark.parametrize(
    ("options", "request_", "is_safe"),
    [
        ({"host": "0.0.0.0"}, {}, True),
        ({"host": "::"}, {"client": "::ffff:127.0.0.1"}, True),
        ({"host": "0.0.0.0"}, {"client": LAPTOP, "host": "10.20.30.40:8501"}, False),
        ({"host": "0.0.0.0"}, {"client": LAPTOP}, False),
        ({"host": "0.0.0.0"}, {"client": LAPTOP, "x_forwarded_proto": "https"}, False),
        ({"host": WIFI.ip}, {}, True),
        ({"host": WIFI.ip}, {"client": WIFI.ip, "host": "10.20.30.40:8501"}, False),
        # A proxy on this machine that the command was not told of.
        ({}, {"host": "school.example"}, False),
        ({}, {"x_real_ip": LAPTOP}, False),
        # With nginx's defaults, a proxied request looks just like a local one.
        (HTTP_PROXY, {}, False),
        (HTTP_PROXY, {"port": 8502}, True),
        (HTTPS_PROXY, {"client": LAPTOP, "host": "school.example", "x_forwarded_proto": "https"}, True),
        (HTTPS_PROXY, {"client": LAPTOP, "host": "school.example", "x_forwarded_proto": "http"}, False),
        (HTTPS_PROXY | {"host": "0.0.0.0"}, {"client": LAPTOP, "host": "10.20.30.40:8501"}, False),
    ],
)
def test_the_teachers_key_works_only_where_it_cannot_be_overheard(
    classroom, launch, options, request_, is_safe
):
    launch(**options)
    key = classroom.teacher_token
    assert (ask(f"key={key}", **request_).token == key) is is_safe
    assert ask(token=key, **request_).is_let_in is is_safe
    assert ask(token=key, kind="websocket", **request_).is_let_in is is_safe
    assert ask(token=classroom.enrol(), **request_).is_let_in


def test_a_browser_that_sends_the_teachers_cookie_in_the_clear_is_made_to_drop_it(classroom):
    answer = ask(token=classroom.teacher_token, client=LAPTOP, host="10.20.30.40:8501")
    assert "Max-Age=0" in answer.cookie
    assert "only on the computer that runs the app" in answer.text


@pytest.mark.parametrize(
    ("options", "listens_on", "link"),
    [
        ({"host": "0.0.0.0"}, [("0.0.0.0", 8501)], "http://127.0.0.1:8501/"),
        ({"host": "::1"}, [("::1", 8501)], "http://[::1]:8501/"),
        ({"host": WIFI.ip}, [(WIFI.ip, 8501), ("127.0.0.1", 8501)], "http://127.0.0.1:8501/"),
        (HTTP_PROXY, [("127.0.0.1", 8501), ("127.0.0.1", 8502)], "http://127.0.0.1:8502/"),
        (HTTPS_PROXY, [("127.0.0.1", 8501)], "https://school.example/words/"),
    ],
)
def test_the_teachers_link_is_loopback_or_https(options, listens_on, link):
    assert Launch(**options).teachers_link("k") == f"{link}?key=k"
    assert Launch(**options).endpoints() == [Endpoint(*each) for each in listens_on]


@pytest.mark.parametrize(
    "virtual",
    [
        Address("192.168.56.1", "Ethernet 2"),
        Address("192.168.57.5", "Ethernet 3", "0A-00-27-00-00-12"),
        Address("192.168.88.2", "VMware Network Adapter VMnet8"),
        Address("172.29.16.2", "vEthernet (WSL)"),
        Address("172.17.0.1", "docker0"),
        Address("192.168.64.1", "bridge100"),
        Address("192.168.200.7", "utun4"),
        Address("100.101.102.103", "tailscale0"),
        Address("192.168.99.1", "unheard-of"),
    ],
)
def test_a_real_adapter_comes_before_a_virtual_one(virtual):
    unusable = [Address("127.0.0.1", "lo"), Address("169.254.3.4", "Ethernet")]
    assert addresses.likeliest_first([*unusable, virtual, WIFI]) == [WIFI, virtual]


def test_the_teacher_chooses_the_address_for_as_long_as_the_machine_has_it(classroom, home, monkeypatch):
    adapters = {"vboxnet0": "192.168.56.1", "eth0": "10.0.0.7", "wlan0": "10.20.30.40"}
    is_up = {"vboxnet0": True, "eth0": False, "wlan0": True}
    entries = {name: [SimpleNamespace(family=socket.AF_INET, address=ip)] for name, ip in adapters.items()}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: entries)
    monkeypatch.setattr(
        psutil, "net_if_stats", lambda: {n: SimpleNamespace(isup=up) for n, up in is_up.items()}
    )

    def link():
        return Launch(host="0.0.0.0", classroom=Classroom(home)).link("class", "C")

    assert link() == "http://10.20.30.40:8501/?class=C"
    classroom.choose_address("192.168.56.1")
    assert link() == "http://192.168.56.1:8501/?class=C"
    is_up["vboxnet0"] = False
    assert link() == "http://10.20.30.40:8501/?class=C"


def test_a_second_student_in_one_browser_is_asked_and_gets_a_new_workspace(classroom):
    join = f"class={classroom.code}"
    ada = ask(join).token
    Report(classroom.library_for(ada)).change(author="<b>Ada")
    question = ask(join, token=ada)
    assert question.cookie is None
    assert "“&lt;b&gt;Ada”" in question.text
    assert f"http://10.20.30.40:8501/?key={ada}" in question.text
    ben = ask(join, token=ada, method="POST").token
    assert {classroom.library_for(ada), classroom.library_for(ben)} == set(classroom.students())
    assert len(classroom.students()) == 2


def test_anothers_link_replaces_a_workspace_only_after_a_warning(classroom):
    ada, ben = classroom.enrol(), classroom.enrol()
    warning = ask(f"key={ben}", token=ada)
    assert warning.cookie is None
    assert f"key={ada}" in warning.text
    assert ask(f"key={ben}", token=ada, method="POST").token == ben
    assert ask(f"key={ben}", token=ada, method="POST", origin="http://other.invalid").status == 403
    assert ask(f"key={ben}", token=ben).token == ask(f"key={ben}").token == ben


def test_the_teachers_key_is_never_put_in_a_page(classroom):
    question = ask(f"class={classroom.code}", token=classroom.teacher_token)
    assert "Start a new workspace" in question.text
    assert classroom.teacher_token not in question.text


def test_leaving_drops_the_cookie_and_keeps_the_work(classroom):
    ada = classroom.enrol()
    assert ask("leave", token=ada).cookie is None
    assert "Max-Age=0" in ask("leave", token=ada, method="POST").cookie
    assert ask(f"key={ada}").token == ada


def test_after_the_end_a_student_is_told_so_and_can_join_the_next_class(classroom):
    ada = classroom.enrol()
    classroom.clear()
    assert "This class has ended" in ask(token=ada).text
    assert "This class has ended" in ask(f"key={ada}").text
    assert not ask(token=ada, kind="websocket").is_let_in
    assert classroom.library_for(ask(f"class={classroom.code}", token=ada).token) is not None
