"""The teacher's screen of who is stuck, the pages for parents, and the spreadsheet."""

from datetime import timedelta

from fastapi import Depends
from starlette.responses import Response

from app.core.processes import in_a_process
from app.core.spreadsheets import XLSX_TYPE, as_xlsx
from app.core.system import new_id
from app.groups.dependencies import LedGroup
from app.players.recent_key import key_if_there_is_one
from app.teaching.reports.reports import Reports
from app.teaching.reports.spreadsheet import rows_of
from app.web import answers
from app.web.dependencies import CurrentClient, Use, limit
from app.web.limits import SPREADSHEETS
from app.web.routing import page_router

router = page_router("/g/{group_id}", dependencies=[Depends(key_if_there_is_one)])


@router.get("/reports")
async def overview(client: CurrentClient, reports: Use[Reports], view: LedGroup) -> Response:
    found, today = await reports.of_class(view), client.today
    return answers.page(
        client,
        "teaching/reports/class.html",
        view=view,
        reports=found,
        stuck=[(each.member, troubles) for each in found if (troubles := each.troubles(today))],
        missed=await reports.most_missed(found),
        due=today + timedelta(weeks=1),
        once=new_id(),
    )


@router.get("/reports.xlsx", dependencies=[limit(SPREADSHEETS)])
async def download(client: CurrentClient, reports: Use[Reports], view: LedGroup) -> Response:
    rows = rows_of(view, await reports.of_class(view), client.today, client.renderer.say)
    return answers.download(await in_a_process(as_xlsx, rows), XLSX_TYPE, f"watch-reports-{client.today}.xlsx")


@router.get("/reports/all")
async def for_all_parents(client: CurrentClient, reports: Use[Reports], view: LedGroup) -> Response:
    found = await reports.of_class(view)
    return answers.page(client, "teaching/reports/pupils.html", view=view, reports=found, whole_class=True)


@router.get("/reports/{player_id}")
async def for_parents(client: CurrentClient, reports: Use[Reports], view: LedGroup, player_id: str) -> Response:
    found = [await reports.of_one(view, player_id)]
    return answers.page(client, "teaching/reports/pupils.html", view=view, reports=found, whole_class=False)
