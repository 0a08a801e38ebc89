"""The one HTTP set-up: the system's certificates and proxies, as an institution's network needs them."""

import ssl
from urllib.parse import unquote
from urllib.request import getproxies, proxy_bypass

import truststore
import urllib3

TIMEOUT = urllib3.Timeout(connect=10, read=120)


def connections(url: str, *, size: int = 1) -> urllib3.PoolManager:
    """A pool that keeps `size` connections to each host, through the proxy that the system names for `url`.

    It neither retries nor follows redirects, unless a request passes `retries`. A bad address or proxy, like a
    failed request, raises a `urllib3.exceptions.HTTPError`.
    """
    context = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    address, proxies = urllib3.util.parse_url(url), getproxies()
    named = proxies.get(address.scheme or "http") or proxies.get("all")
    if not named or proxy_bypass(address.netloc or ""):
        return urllib3.PoolManager(ssl_context=context, timeout=TIMEOUT, retries=False, maxsize=size)
    proxy = urllib3.util.parse_url(named if "://" in named else f"http://{named}")
    return urllib3.ProxyManager(
        proxy._replace(auth=None).url,
        proxy_headers=urllib3.make_headers(proxy_basic_auth=proxy.auth and unquote(proxy.auth)),
        ssl_context=context,
        timeout=TIMEOUT,
        retries=False,
        maxsize=size,
    )
