"""Prometheus metrics, for whoever holds the admin key or the metrics key."""

import hmac
from typing import Any

from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from twisted.web.server import Request

from tablee.server.keys import credential_hash
from tablee.server.limits.admission import Admission

from .base import Api, bearer_of, route, uncached


@route("/metrics", methods=["GET"])
def metrics(api: Api, request: Request) -> bytes:
    site: Any = request.site
    admission: Admission = site.admission
    key = admission.access.metrics_key
    if not (key and hmac.compare_digest(credential_hash(bearer_of(request)), credential_hash(key))):
        api.require_admin(request)
    return uncached(request, CONTENT_TYPE_LATEST, generate_latest(admission.metrics.registry))
