"""Records in and out."""

from typing import Annotated

from fastapi import Depends, Form, UploadFile
from starlette.responses import Response

from app.players.recent_key import owner_only
from app.players.visitor import CurrentPlayer, CurrentVisitor
from app.records import MAX_RECORD_BYTES, decode
from app.review.import_export import ImportExport
from app.review.zips import MAX_UNPACKED_BYTES, MAX_ZIP_ENTRIES, is_zip
from app.rules import Illegal, Malformed, phrase
from app.web import answers, forms, limits
from app.web.dependencies import CurrentClient, Spend, Use, budget, limit
from app.web.limits import MAX_ZIP_BYTES, TooLarge
from app.web.routing import open_to_blocked, page_router

router = page_router(form_limits={"max_part_size": limits.IMPORT_FORM_BYTES})


@router.get("/import")
async def import_form(client: CurrentClient) -> Response:
    return answers.page(
        client,
        "review/import.html",
        text=client.typed.get("text", ""),
        most_bytes={"record": MAX_RECORD_BYTES, "zip": MAX_ZIP_BYTES},
        most_entries=MAX_ZIP_ENTRIES,
        most_unpacked=MAX_UNPACKED_BYTES,
        too_big=limits.IMPORT_LIMITS,
    )


@router.post("/import", max_body_size=limits.IMPORT_FORM_BYTES)
async def import_record(
    visitor: CurrentVisitor,
    import_export: Use[ImportExport],
    spend_record: Annotated[Spend, budget(limits.IMPORTS)],
    spend_zip: Annotated[Spend, budget(limits.ZIP_IMPORTS)],
    text: Annotated[str, Form()] = "",
    file: UploadFile | None = None,
) -> Response:
    """A chosen file is what gets read. If it is refused and the box was empty, its text goes there to be corrected."""
    upload, device = await file.read(MAX_ZIP_BYTES + 1) if file else b"", visitor.device_or_newcomer()
    spend = spend_zip if is_zip(upload) else spend_record
    spend(1)
    if len(upload or text.encode(errors="replace")) > (MAX_ZIP_BYTES if is_zip(upload) else MAX_RECORD_BYTES):
        raise TooLarge(limits.IMPORT_FORM_BYTES)
    if file and upload:
        try:
            matches = await import_export.import_file(device, file.filename or "", upload)
        except (Malformed, Illegal) as refusal:
            if text.strip() or is_zip(upload) or refusal.code == "not_text":
                raise
            return await forms.send_back(visitor.client, refusal, 422, text=decode(upload))
    elif text.strip():
        matches = [await import_export.import_record(device, text)]
    else:
        raise Malformed("invalid_input", phrase("Paste a record, or choose a file."))
    visitor.become(device)
    return answers.redirect(
        visitor.client, f"/m/{matches[0].id}/replay" if len(matches) == 1 else "/matches?opponent=imported"
    )


@router.get("/matches.zip", dependencies=[Depends(owner_only), limit(limits.CHORES)])
@open_to_blocked
async def export_all(player: CurrentPlayer, import_export: Use[ImportExport]) -> Response:
    return answers.download(await import_export.zip_of(player), "application/zip", "watch-matches.zip")
