import pytest

from tests.support.client import ok


@pytest.fixture
def hold(konsole, receiver):
    """Gives an account an endpoint with this many held deliveries, whose references are A-0, A-1 and so on."""

    def make(count, account="acme", url=None, **fields):
        endpoint = konsole.api.add_endpoint(url or receiver.url, account, **fields)
        konsole.api.change_endpoint(endpoint, active=False)
        konsole.api.publish_many(count, account=account)
        konsole.api.change_endpoint(endpoint, active=True)
        return endpoint

    return make


class Recoveries:
    """The API's routes, through a platform key that names no account."""

    def __init__(self, konsole):
        self.api = konsole.platform_api(None)

    def post(self, filter=None, **fields):
        return self.api.post("/recoveries", json={"filter": filter or {}, **fields})

    def start(self, filter=None, **fields):
        return ok(self.post(filter, **fields), 202)["recovery"]

    def get(self, recovery):
        return ok(self.api.get(f"/recoveries/{recovery['id']}"))["recovery"]

    def steer(self, recovery, action):
        return ok(self.api.post(f"/recoveries/{recovery['id']}/{action}"))["recovery"]

    def figures(self, recovery):
        """Its state, and the counts that are not zero."""
        found = self.get(recovery)
        counts = {name: found[name] for name in ("queued", "retrying", "succeeded", "doubtful", "failed", "skipped")}
        assert sum(counts.values()) == found["total"]
        return found["state"], {name: count for name, count in counts.items() if count}

    def troubles(self, recovery):
        return {one["reason"]: one["count"] for one in self.get(recovery)["troubles"]}


@pytest.fixture
def recoveries(konsole):
    return Recoveries(konsole)
