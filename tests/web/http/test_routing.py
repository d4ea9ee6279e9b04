import pytest
from fastapi.routing import APIRoute

from app.main import ROUTERS
from app.web.routing import Router
from tests.support.site import site


def test_every_router_can_be_passed_over():
    assert {type(router) for router in ROUTERS} == {Router}


@pytest.mark.parametrize("root", ["", "/watch"])
def test_a_request_tries_only_the_routes_of_its_own_router(sqlite_url, ready_engine, monkeypatch, root):
    tried, matches = set(), APIRoute.matches
    monkeypatch.setattr(APIRoute, "matches", lambda route, scope: tried.add(route.path) or matches(route, scope))
    with site(sqlite_url, ready_engine, public_url=f"http://testserver{root}") as client:
        assert client.get(f"{root}/api/v1/rivals").status_code == 200
    assert "/api/v1/rivals" in tried
    assert tried <= {route.path for route in ROUTERS[-1].routes}
