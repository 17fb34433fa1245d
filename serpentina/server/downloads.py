"""Files going out: photos, score sheets, backups and corrected photos."""

from collections.abc import Iterator
from datetime import date
from functools import partial
from itertools import chain
from tempfile import TemporaryFile

from starlette.background import BackgroundTask
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response, StreamingResponse
from starlette.routing import Route

from serpentina.screens import Message, Screens
from serpentina.server.gate import device_of
from serpentina.server.uploads import no_temporary_space
from serpentina.storage import matches, misreads, photos, score_sheet
from serpentina.storage.backup import archive
from serpentina.storage.backup.contents import Losses
from serpentina.storage.database import Database
from serpentina.storage.match import new_id
from serpentina.words import Language, Words

UNCHANGING = {"Cache-Control": "private, max-age=31536000, immutable"}
CHUNK_BYTES = 1 << 20


class Downloads:
    def __init__(self, database: Database) -> None:
        self._database = database
        self.routes = [
            Route("/api/photos/{photo}.jpg", self._photo),
            Route("/api/matches/{match}.csv", partial(self._score_sheet, None)),
            *(
                Route(
                    f"/api/matches/{{match}}/{language}.csv", partial(self._score_sheet, language)
                )
                for language in Language
            ),
            Route("/api/backup", self._backup),
            Route("/api/misreads.zip", self._misreads),
        ]

    def _photo(self, request: Request) -> Response:
        with self._database.reading() as connection:
            if not (jpeg := photos.load(connection, request.path_params["photo"])):
                raise HTTPException(404)
        return Response(jpeg, headers=UNCHANGING, media_type="image/jpeg")

    def _score_sheet(self, language: Language | None, request: Request) -> Response:
        with self._database.reading() as connection:
            if not (match := matches.load(connection, request.path_params["match"])):
                raise HTTPException(404)
        headers = _saved_as(f"serpentina-{match.started:%Y-%m-%d-%H%M}.csv")
        if not language:
            return Response(score_sheet.for_scripts(match), headers=headers, media_type="text/csv")
        headings = [Words(language)(f"csv.{column}") for column in score_sheet.COLUMNS]
        content = score_sheet.for_spreadsheets(match, headings)
        return Response(content, headers=headers, media_type="text/csv; charset=utf-16")

    def _backup(self, request: Request) -> Response:
        def pieces() -> Iterator[bytes]:
            yield from archive.write(self._database, losses := Losses())
            if losses:
                Screens(self._database).receive(
                    device_of(request.cookies), Message(new_id()), losses
                )

        rest = pieces()
        first = next(rest)  # So that a database that cannot be read fails the request.
        return StreamingResponse(
            chain([first], rest),
            headers=_saved_as(f"serpentina-{date.today()}.backup")
            | {"Content-Encoding": "identity"},
            media_type="application/octet-stream",
        )

    def _misreads(self, _: Request) -> Response:
        try:
            file = TemporaryFile()  # noqa: SIM115 (Closed when it has been sent.)
            misreads.write_zip(self._database, file)
        except OSError as error:
            raise no_temporary_space(error) from error
        file.seek(0)
        return StreamingResponse(
            iter(partial(file.read, CHUNK_BYTES), b""),
            headers=_saved_as(f"{misreads.FOLDER}.zip"),
            media_type="application/zip",
            background=BackgroundTask(file.close),
        )


def _saved_as(name: str) -> dict[str, str]:
    return {"Content-Disposition": f'attachment; filename="{name}"'}
