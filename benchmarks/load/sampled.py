"""`watch-game serve`, which between two signals adds up what its processor time is spent on.

SIGUSR1 starts that. SIGUSR2 ends it, and writes the seconds of each kind of work to the file that `SAMPLES` names.
"""

import json
import os
import signal
import time
from collections import defaultdict
from pathlib import Path
from types import FrameType

from app.cli import main

REST = "Event loop, HTTP parser and logging"
THREADS = "The commit, and other threads"
KINDS = {
    "Drawing the panel, or the state": ("/jinja2/", "/templates/", "/views/", "/board/", "/regions", "/states"),
    "Compressing": ("/permessage_deflate", "/answers.py:_compressed"),
    "Writing to sockets": ("/httptools_impl.py:send", "/websockets_sansio_impl.py:send"),
    "The rules": ("/transitions", "/decisions"),
    "FastAPI and Starlette": ("/fastapi/", "/starlette/", "/python_multipart/"),
    REST: ("/logging/", "/monitoring", "/cli/hosting/", "/uvicorn/"),
    "Locks, caches, streams and the inbox": ("/app/matches/", "/app/core/", "/app/inbox/", "/streams"),
    "Who is asking, limits and guards": ("/app/web/", "/app/players/", "/app/main", "/app/tablets/", "/privacy"),
}
"""A sample goes to the innermost frame whose file and function hold one of these. The first counts."""
_MARKS = [(mark, kind) for kind, marks in KINDS.items() for mark in marks]


def kind_of(frame: FrameType | None) -> str:
    while frame:
        place = f"{frame.f_code.co_filename}:{frame.f_code.co_name}"
        if kind := next((kind for mark, kind in _MARKS if mark in place), None):
            return kind
        frame = frame.f_back
    return REST


class Sampler:
    def start(self, *_: object) -> None:
        self._seconds, self._at = defaultdict[str, float](float), time.thread_time()
        self._others_at = time.process_time() - self._at
        signal.signal(signal.SIGPROF, self._sample)
        signal.setitimer(signal.ITIMER_PROF, 0.001, 0.001)

    def _sample(self, _: int, frame: FrameType | None) -> None:
        spent = time.thread_time() - self._at
        self._seconds[kind_of(frame)] += spent
        self._at = time.thread_time()

    def stop(self, *_: object) -> None:
        signal.setitimer(signal.ITIMER_PROF, 0)
        others = time.process_time() - time.thread_time() - self._others_at
        Path(os.environ["SAMPLES"]).write_text(json.dumps({**self._seconds, THREADS: others}))


if __name__ == "__main__":
    sampler = Sampler()
    signal.signal(signal.SIGUSR1, sampler.start)
    signal.signal(signal.SIGUSR2, sampler.stop)
    main()
