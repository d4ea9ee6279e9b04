"""A match's own address, which shows the board, or else the invitation to take its open seat."""

from dataclasses import dataclass

from markupsafe import Markup
from starlette.responses import Response

from app.core.refusals import Conflict
from app.matches.model.seats import SeatedMatch
from app.matches.model.state import Status
from app.matches.newcomers import Newcomers
from app.matches.pages.dead_ends import DeadEndFinder
from app.matches.pages.invitation import InvitationPage
from app.matches.pages.redraw import Panels
from app.matches.watching import Inboxes, Watching
from app.players.devices import Pushes
from app.players.profiles import Profiles
from app.players.this_device import ThisDevice
from app.players.visitor import CurrentVisitor, Visitor
from app.rules import Square, parse_square, phrase
from app.web import answers
from app.web.addresses import invite_for, qr_code
from app.web.dependencies import CurrentClient, Use
from app.web.regions import unmarked
from app.web.routing import open_to_the_invited, page_router

router = page_router("/m/{match_id}")


@dataclass(frozen=True, slots=True, kw_only=True)
class PlayerExtras:
    """What a seated player's page knows beyond the match. It shows or hides parts of the panel."""

    waiting_elsewhere: int | None = None
    offer_a_key: bool = False
    gets_pushes: bool = False


class BoardPage:
    def __init__(
        self, panels: Panels, dead_ends: DeadEndFinder, inboxes: Inboxes, profiles: Profiles, pushes: Pushes
    ) -> None:
        self._panels, self._dead_ends, self._inboxes = panels, dead_ends, inboxes
        self._profiles, self._pushes = profiles, pushes

    async def answer(
        self, visitor: Visitor, match: SeatedMatch, picked: Square | None, seated_here: dict[str, str]
    ) -> Response:
        await self._panels.find_pair(visitor, match.id)
        for device in filter(None, (visitor.device, visitor.partner)):
            await self._inboxes.mark_seen(match, device.player)
        dead_ends, extras = await self._dead_ends.find(match, visitor.player), await self._extras(visitor, match)
        client, context = visitor.client, self._panels.context(visitor, match, dead_ends, picked)
        panel = unmarked(client.renderer.render("matches/panel.html", **context))
        if client.from_htmx:
            return answers.fragment(client, panel)
        context |= {"panel": Markup(panel), "seated_here": seated_here, "extras": extras}
        return answers.page(client, "matches/page.html", **context)

    async def _extras(self, visitor: Visitor, match: SeatedMatch) -> PlayerExtras:
        device = visitor.device
        if device is None or not device.token or not match.seat_of(device.player.id):
            return PlayerExtras()
        profile = await self._profiles.at(device)
        return PlayerExtras(
            waiting_elsewhere=await self._inboxes.count_elsewhere(device.player, match.id),
            offer_a_key=not (profile.has_key or profile.key_put_off),
            gets_pushes=match.terms.played_apart and await self._pushes.has_one(device),
        )


@router.get("")
@open_to_the_invited
async def show(
    visitor: CurrentVisitor,
    watching: Use[Watching],
    this_device: Use[ThisDevice],
    invitation_page: Use[InvitationPage],
    board_page: Use[BoardPage],
    newcomers: Use[Newcomers],
    match_id: str,
    picked: str = "",
) -> Response:
    """Looking never takes a seat. `picked` is a tile that a page without scripts has picked up."""
    match = await watching.read(match_id)
    seated = match.seat_of(visitor.player_id) is not None
    seated_here = {}  # the names of this browser's other players whose match it is
    if visitor.has_other_players and match.state.open and not seated:
        labels = await this_device.labels(visitor, await this_device.names_of_everyone(visitor))
        seated_here = {key: label for key, label in labels.items() if match.seat_of(key) or key == match.invited}
    challenged = match.invited is not None and match.invited == visitor.player_id and not match.state.joined
    if challenged or (match.state.status is Status.WAITING and not seated):
        return await invitation_page.answer(visitor, match, seated_here)
    await newcomers.notice(match, visitor.player)
    return await board_page.answer(visitor, match, parse_square(picked) if picked else None, seated_here)


@router.get("/qr.svg")
async def qr(client: CurrentClient, watching: Use[Watching], match_id: str) -> Response:
    invite = invite_for(client, (await watching.read(match_id)).id)
    if invite.awaited:
        raise Conflict("only_here", phrase("The link is not ready yet. Watch is connecting to the internet…"))
    if not invite.reachable:
        reason = phrase(
            "Only this computer can reach that address, so it has no QR code. "
            "Restart the server with “watch-game serve --lan”."
        )
        raise Conflict("only_here", reason)
    return Response(qr_code(invite.url), media_type="image/svg+xml")
