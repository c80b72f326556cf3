"""Verifying one request against a source's scheme and secrets."""

from dataclasses import dataclass, field
from typing import NamedTuple

import sqlalchemy as sa

from konsole.base.runtime import runtime
from konsole.base.streams import MIB
from konsole.contracts.config_cache import Config
from konsole.contracts.credentials import Credentials
from konsole.contracts.signing import Signer
from konsole.models.base import db, to_json
from konsole.models.inbound import Source
from konsole.services.events import references
from konsole.services.inbound import descriptions, headers
from konsole.services.inbound.schemes import SCHEMES, Headers, Rejected, Scheme

LARGEST_BODY = 25 * MIB


class Request(NamedTuple):
    headers: Headers
    body: bytes
    at: float
    # The length of a body that was too large to read.
    refused_size: int | None = None


class Verified(NamedTuple):
    """What is stored for a request that passed, worked out before the transaction."""

    # The id in the form that `references.key` returns.
    provider_id: str
    type: str
    livemode: bool
    references: dict[str, str]
    # Both sets of headers are JSON text.
    forwarded_headers: str
    original_headers: str


@dataclass(frozen=True, slots=True)
class Verifier:
    """The parts of a source that are needed to verify a request. Equal verifiers accept the same requests."""

    id: str
    account_id: str
    handler_id: str
    scheme: Scheme
    credentials: Credentials = field(repr=False)
    signers: dict[str, list[Signer]] = field(repr=False, compare=False)

    def verify(self, request: Request, now: float) -> Verified:
        """Raise `Rejected` unless a secret that is valid at `now` signed the request at about its arrival time."""
        if request.refused_size:
            raise Rejected("too_large", mib=LARGEST_BODY // MIB)
        signers = [signer for secret in self.credentials.secrets_at(now) for signer in self.signers[secret]]
        self.scheme.verify(request.headers, request.body, signers, request.at)
        found = descriptions.of_verified(self.scheme, request.headers, request.body)
        if not found.provider_id:
            raise _no_id(self.scheme)
        return Verified(
            references.key(found.provider_id),
            found.type or "unknown",
            found.livemode,
            found.references,
            to_json(headers.forwarded(self.scheme, request.headers, found.provider_id)),
            to_json(headers.kept(request.headers)[0]),
        )


def _no_id(scheme: Scheme) -> Rejected:
    if scheme.id_header:
        return Rejected("no_id", "no_id_header", header=scheme.id_header)
    return Rejected("no_id", "no_id_or_status" if scheme.event_per_status else "no_id")


def load(source_id: str) -> Verifier | None:
    query = sa.select(Source.account_id, Source.handler_id, Source.scheme, Source.credentials)
    if not (row := db.session.execute(query.filter_by(id=source_id, deleted_at=None)).first()):
        return None
    scheme, credentials = SCHEMES[row.scheme], Credentials.open(row.credentials, runtime().vault)
    signers = {secret: scheme.signers(secret) for secret in credentials.secrets_at(0)}
    return Verifier(source_id, row.account_id, row.handler_id, scheme, credentials, signers)


def current(config: Config, source_id: str) -> Verifier | None:
    """The source's verifier, which stays valid until the transaction ends."""
    return config.remember((Verifier, source_id), lambda: load(source_id))


def cached(source_id: str) -> Verifier | None:
    """The source's verifier from this process's cache. It may be out of date."""
    found: Verifier | None = runtime().config.recall((Verifier, source_id))
    return found
