"""The state of an account's endpoints, each with its present cause and the fix, for the portal."""

from collections import Counter
from dataclasses import dataclass

from sqlalchemy.orm import contains_eager

from konsole.models.base import db
from konsole.models.endpoints import Endpoint
from konsole.services.actors import Actor
from konsole.services.deliveries import examples
from konsole.services.deliveries.explanations import Explanation, explain, of_outage
from konsole.services.endpoints import endpoints, outages, troubles


@dataclass
class Health:
    endpoint: Endpoint
    # Why the endpoint fails or is doubtful now, if it does.
    explanation: Explanation | None
    # Whose fault it is, if the endpoint fails in an outage. The merchant then has nothing to fix.
    outage: str | None
    counts: Counter[str]


def worst_first(actor: Actor, limit: int) -> list[Health]:
    """Live endpoints come first, and among them those that are on and have a problem."""
    query = (
        endpoints.matching(actor, endpoints.EndpointFilter())
        .join(Endpoint.state)
        .options(contains_eager(Endpoint.state))
        .order_by(~Endpoint.livemode, ~Endpoint.active | troubles.PRESENT_CAUSE.is_(None), Endpoint.active, Endpoint.id)
    )
    found = db.session.scalars(query.limit(limit)).all()
    counts = troubles.by_endpoint(one.id for one in found)
    return [of(one, counts[one.id]) for one in found]


def of(endpoint: Endpoint, counts: Counter[str]) -> Health:
    return Health(endpoint, _explanation(endpoint), _outage(endpoint), counts)


def _outage(endpoint: Endpoint) -> str | None:
    outage = outages.of_endpoint(endpoint.id) if endpoint.state.last_cause else None
    return of_outage(outage) if outage else None


def _explanation(endpoint: Endpoint) -> Explanation | None:
    if not (cause := endpoint.state.present_cause):
        return None
    # A test's answer is not stored, so its cause is explained without details.
    example = None if endpoint.state.test_cause else examples.recent(endpoint, cause)
    return explain(cause, endpoint.url, example if example and example.url == endpoint.url else None)
