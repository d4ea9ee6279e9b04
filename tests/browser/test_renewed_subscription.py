"""A browser may replace its push subscription while no page is open."""

from tests.support.people import challenge, friends
from tests.support.push_service import PushService
from tests.support.server import Server

REPLACE = """([subscription, given]) => new Promise((waitUntil) => {
    registration.pushManager.subscribe = async () => subscription;
    const fields = {waitUntil, newSubscription: given ? subscription : null};
    dispatchEvent(Object.assign(new Event("pushsubscriptionchange"), fields));
})"""


def test_pushes_follow_a_replaced_subscription(person, tmp_path):
    with (
        PushService() as service,
        Server(f"sqlite:///{tmp_path}/watch.db", tmp_path, push_origins=service.origin) as server,
        server.client() as api,
    ):
        (ana, ben), me = friends(api), person(server.url, service_workers="allow")
        with me.context.expect_event("serviceworker") as started:
            me.sit(ben)
        me.page.evaluate("navigator.serviceWorker.ready.then(() => true)")
        for given_by_the_browser in (True, False):
            box = service.mailbox()
            started.value.evaluate(REPLACE, [box.subscription, given_by_the_browser])
            host, _ = challenge(ana, ben)
            assert box.gets("challenge")["match"] == host.id
            host.act("cancel")
