"""The one HTTP set-up: the system's certificates and proxies, as an institution's network needs them."""

import ssl
from base64 import b64encode
from urllib.parse import unquote_to_bytes
from urllib.request import getproxies, proxy_bypass

import truststore
import urllib3

from lexrubric.errors import InputError

PROXY_LOGIN = 407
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
    try:
        proxy = urllib3.util.parse_url(named if "://" in named else f"http://{named}")
    except urllib3.exceptions.LocationParseError:  # its message would show the password
        raise urllib3.exceptions.LocationValueError("the proxy's address cannot be read") from None
    # urllib3's own helper takes only Latin-1 passwords.
    login = {"Proxy-Authorization": f"Basic {b64encode(unquote_to_bytes(proxy.auth)).decode()}"} if proxy.auth else {}
    return urllib3.ProxyManager(
        proxy._replace(auth=None).url,
        proxy_headers=login,
        ssl_context=context,
        timeout=TIMEOUT,
        retries=False,
        maxsize=size,
    )


def proxy_refusal() -> InputError:
    return InputError(
        "The proxy wants a user name and password, or has refused them (HTTP 407). "
        "Set https_proxy to http://USER:PASSWORD@HOST:PORT.",
        code="proxy-login",
    )


def local_fault(error: BaseException) -> InputError | None:
    """The error to show if a request failed for this computer's settings, which no second try would mend."""
    cause: BaseException | None = error
    while cause is not None:
        if isinstance(cause, ssl.SSLCertVerificationError):
            return InputError(
                f"The server's certificate is not trusted ({getattr(cause, 'verify_message', cause)}). "
                "If your network inspects HTTPS, add its certificate to this computer's trusted ones.",
                code="untrusted-certificate",
            )
        if str(cause).startswith(f"Tunnel connection failed: {PROXY_LOGIN}"):  # Python gives the status only as text
            return proxy_refusal()
        cause = cause.__cause__ or cause.__context__
    return None
