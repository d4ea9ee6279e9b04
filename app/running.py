"""The one place where the parts are put together, started and stopped."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass

from app.background import Background
from app.engine import Engine
from app.forgetting import Forgetting
from app.groups.groups import Groups
from app.groups.lobby import Lobby
from app.groups.members import Members
from app.groups.pupils import Pupils
from app.groups.refereeing import Referee
from app.groups.rooms import ROLL_CALL_SECONDS, Rooms
from app.groups.teaching import Teaching
from app.groups.tidying import Tidying
from app.groups.tournaments.director import Director
from app.groups.tournaments.rulings import Rulings
from app.groups.tournaments.tournaments import Tournaments
from app.inbox.caller import Caller
from app.inbox.inbox import REREAD_SECONDS, Inbox
from app.inbox.push.courier import ROUND_SECONDS, Courier
from app.inbox.push.services import PushServices
from app.inbox.push.subscriptions import Subscriptions
from app.live.hub import PRESENCE_SECONDS, Hub
from app.matches.acquaintances import keep_acquaintances
from app.matches.actions import Actions
from app.matches.cache import CHECK_SECONDS, MatchCache
from app.matches.challenges import Challenges
from app.matches.computer import Computer
from app.matches.game_time import GameTime
from app.matches.lags import Lags
from app.matches.rated_boards import RatedBoards
from app.matches.remarks import Remarks
from app.matches.seat_links import SeatLinks
from app.matches.seating import Seating
from app.matches.timekeeper import Timekeeper
from app.matches.watching import Watching
from app.matches.writer import MatchWriter
from app.merging import Merging
from app.operating.backups import Backups
from app.operating.blocking import Blocking
from app.operating.moderation import Moderation
from app.operating.removal import Removal
from app.operating.renaming import Renaming
from app.operating.retention import Retention
from app.players.devices import NOTE_SECONDS, Devices
from app.players.door import Door
from app.players.kept_forms import SWEEP_SECONDS, KeptForms
from app.players.keys import Keys
from app.players.links import PrivateLinks
from app.players.names import Names
from app.players.own_data import OwnData
from app.players.people import People
from app.players.profiles import Profiles
from app.players.tokens import STREAM_CHECK_SECONDS, Tokens
from app.settings import Settings
from app.storage.database import Database
from app.storage.store import Store
from app.study.coaching.ladder import Ladder
from app.study.coaching.laying import Layings
from app.study.coaching.reviewer import TICK_SECONDS, Reviewer
from app.study.coaching.runs import Runs
from app.study.coaching.training import Training
from app.study.history import History
from app.study.import_export import ImportExport
from app.study.practice import Practice
from app.study.puzzles import Puzzles
from app.study.review import Review
from app.study.statistics import Statistics
from app.vitals import Vitals


@dataclass(frozen=True, slots=True, kw_only=True)
class UseCases:
    """All that a route may call. No use case is given this, and the store, the cache and the writer are not in it."""

    tokens: Tokens
    names: Names
    kept_forms: KeptForms
    private_links: PrivateLinks
    profiles: Profiles
    keys: Keys
    devices: Devices
    people: People
    merging: Merging
    forgetting: Forgetting
    door: Door
    own_data: OwnData
    blocking: Blocking
    moderation: Moderation
    renaming: Renaming
    seating: Seating
    actions: Actions
    seat_links: SeatLinks
    remarks: Remarks
    watching: Watching
    lags: Lags
    challenges: Challenges
    inbox: Inbox
    subscriptions: Subscriptions
    groups: Groups
    members: Members
    pupils: Pupils
    rooms: Rooms
    lobby: Lobby
    tournaments: Tournaments
    history: History
    statistics: Statistics
    review: Review
    practice: Practice
    puzzles: Puzzles
    training: Training
    runs: Runs
    layings: Layings
    ladder: Ladder
    teaching: Teaching
    import_export: ImportExport
    vitals: Vitals


@asynccontextmanager
async def running(
    database: Database, engine: Engine, settings: Settings, *, serving: bool = True
) -> AsyncIterator[UseCases]:
    """The database must already be migrated. The engine is the caller's to start and stop.

    A command is not `serving`: it tells the servers what it changes, and takes up none of their work.
    """
    store, hub, background = Store(database), Hub(database), Background()
    time, cache = GameTime(store), MatchCache(store, hub, background)
    lags, kept_forms = Lags(hub), KeptForms(store)
    writer = MatchWriter(store, cache, time, lags, engine)
    seating = Seating(writer)
    rated, history = RatedBoards(store, cache), History(store, cache)
    actions, review = Actions(writer, seating, engine, rated), Review(store, cache, engine, rated)
    tokens, devices = Tokens(store, hub, background), Devices(store, hub)
    remarks, watching = Remarks(cache, hub), Watching(cache, hub, time)
    inbox, services = Inbox(store, hub, remarks), PushServices(settings.push_origins)
    subscriptions = Subscriptions(store, services)
    courier = Courier(store, watching, subscriptions, services, background)
    challenges, rooms = Challenges(store, hub, seating, writer, actions), Rooms(store, hub, cache, background)
    rulings = Rulings(store, writer)
    director = Director(store, rooms, seating, writer, cache, rulings, time, background)
    tidying = Tidying(writer, rooms, director)
    forgetting, removal = Forgetting(store, hub, actions, tidying, background), Removal(store, hub, rooms)
    reviewer, training = Reviewer(store, cache, engine, rated, background), Training(store, engine, review)
    reviewer.follow(writer)
    Referee(rooms).follow(writer)
    writer.before_commit(keep_acquaintances)
    Caller(store, hub, watching, background).follow(writer, remarks)
    use_cases = UseCases(
        tokens=tokens,
        profiles=Profiles(store, hub),
        keys=Keys(store),
        devices=devices,
        people=People(store),
        merging=Merging(store, hub, actions),
        challenges=challenges,
        groups=Groups(store, hub, rooms, tidying),
        members=Members(store, hub, rooms, tidying),
        pupils=Pupils(store, hub, rooms),
        rooms=rooms,
        lobby=Lobby(store, rooms, seating, writer, challenges),
        tournaments=Tournaments(store, rooms, director, rulings, time),
        inbox=inbox,
        subscriptions=subscriptions,
        names=Names(store, hub),
        kept_forms=kept_forms,
        private_links=PrivateLinks(store),
        forgetting=forgetting,
        door=Door(store, settings),
        own_data=OwnData(store),
        blocking=Blocking(store, hub, tidying, forgetting),
        moderation=Moderation(store, hub, tidying, removal),
        renaming=Renaming(store, hub, rooms),
        seating=seating,
        actions=actions,
        seat_links=SeatLinks(writer),
        remarks=remarks,
        watching=watching,
        lags=lags,
        history=history,
        statistics=Statistics(store, reviewer, background),
        review=review,
        practice=Practice(seating, writer, review),
        puzzles=Puzzles(store, engine, review),
        training=training,
        runs=Runs(store, engine, training),
        layings=Layings(store, cache, writer, engine, review),
        ladder=Ladder(store),
        teaching=Teaching(store, rooms, engine, reviewer),
        import_export=ImportExport(seating, writer, history),
        vitals=Vitals(store, hub, engine, background),
    )
    async with AsyncExitStack() as stack:
        store.start()
        stack.push_async_callback(store.stop)
        await hub.start()  # before the first read: from here on, a restore is refused
        stack.push_async_callback(hub.stop)
        stack.push_async_callback(courier.close)
        stack.push_async_callback(background.stop)
        await time.load()
        if not serving:
            yield use_cases
            return
        forgetting.start()
        Retention(store, removal, forgetting, settings).start(background)
        Backups(database, settings).start(background)
        background.every(PRESENCE_SECONDS, hub.repeat_presence)
        background.every(CHECK_SECONDS, cache.check_watched)
        background.every(SWEEP_SECONDS, kept_forms.sweep)
        background.every(STREAM_CHECK_SECONDS, tokens.check_streams)
        background.every(NOTE_SECONDS, devices.store_uses)
        background.every(REREAD_SECONDS, inbox.reread_watched)
        background.start("push key", subscriptions.server_key)
        background.every(ROUND_SECONDS, courier.send_due)
        background.every(ROLL_CALL_SECONDS, rooms.call_the_roll)
        background.every(TICK_SECONDS, reviewer.tick)
        director.start()
        Timekeeper(store, writer, time, Computer(cache, writer, time, engine), background).start()
        yield use_cases
