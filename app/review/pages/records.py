"""Records in and out."""

from typing import Annotated

from fastapi import Form, UploadFile
from starlette.responses import Response

from app.records import MAX_RECORD_BYTES, decode
from app.review.zips import MAX_UNPACKED_BYTES, MAX_ZIP_BYTES, MAX_ZIP_ENTRIES, is_zip
from app.rules import Illegal, Malformed, phrase
from app.web import answers, forms, limits
from app.web.limits import TooLarge
from app.web.routing import Router
from app.web.visit import Visitor

router = Router(include_in_schema=False, form_limits={"max_part_size": limits.IMPORT_FORM_BYTES})


@router.get("/import")
async def import_form(visit: Visitor) -> Response:
    return answers.page(
        visit,
        "review/import.html",
        text=visit.typed.get("text", ""),
        most_bytes={"record": MAX_RECORD_BYTES, "zip": MAX_ZIP_BYTES},
        most_entries=MAX_ZIP_ENTRIES,
        most_unpacked=MAX_UNPACKED_BYTES,
        too_big=limits.IMPORT_LIMITS,
    )


@router.post("/import")
async def import_record(visit: Visitor, text: Annotated[str, Form()] = "", file: UploadFile | None = None) -> Response:
    """A chosen file is what gets read. If it is refused and the box was empty, its text goes there to be corrected."""
    upload, device = await file.read(MAX_ZIP_BYTES + 1) if file else b"", visit.device_or_newcomer()
    visit.limit(limits.ZIP_IMPORTS if is_zip(upload) else limits.IMPORTS)
    if len(upload or text.encode(errors="replace")) > (MAX_ZIP_BYTES if is_zip(upload) else MAX_RECORD_BYTES):
        raise TooLarge(limits.IMPORT_FORM_BYTES, visit.path)
    if file and upload:
        try:
            matches = await visit.uses.import_export.import_file(device, file.filename or "", upload)
        except (Malformed, Illegal) as refusal:
            if text.strip() or is_zip(upload) or refusal.code == "not_text":
                raise
            return await forms.send_back(visit, refusal, 422, text=decode(upload))
    elif text.strip():
        matches = [await visit.uses.import_export.import_record(device, text)]
    else:
        raise Malformed("invalid_input", phrase("Paste a record, or choose a file."))
    visit.become(device)
    return answers.redirect(visit, f"/m/{matches[0].id}/replay" if len(matches) == 1 else "/matches?opponent=imported")


@router.get("/matches.zip")
async def export_all(visit: Visitor) -> Response:
    visit.limit_player(limits.CHORES)
    return answers.download(
        await visit.uses.import_export.zip_of(visit.known_player()), "application/zip", "watch-matches.zip"
    )
