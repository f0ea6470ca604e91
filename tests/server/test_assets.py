import asyncio

import pytest
from starlette.routing import Router

from explorer.server.server import routes


def get(name, **headers):
    """The status and the headers of the answer."""
    sent = []
    scope = {
        "type": "http",
        "method": "HEAD",
        "path": f"/explorer-assets/{name}",
        "headers": [(key.replace("_", "-").encode(), value.encode()) for key, value in headers.items()],
    }

    async def send(message):
        sent.append(message)

    asyncio.run(Router(routes())(scope, asyncio.Event().wait, send))
    return sent[0]["status"], {key.decode(): value.decode() for key, value in sent[0]["headers"]}


@pytest.mark.parametrize("name", ["word_map.js", "style.css"])
def test_a_browser_asks_again_for_each_module_and_is_spared_an_unchanged_one(name):
    status, headers = get(name)
    assert (status, headers["cache-control"]) == (200, "no-cache")
    status, headers = get(name, if_none_match=headers["etag"])
    assert (status, headers["cache-control"]) == (304, "no-cache")


def test_plotly_is_kept_without_asking():
    status, headers = get("plotly.min.js")
    assert (status, headers["cache-control"]) == (200, "max-age=3600")
