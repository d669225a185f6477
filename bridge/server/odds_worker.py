"""Answers odds questions: small ones at once, and heavy ones in another process."""

import asyncio
import multiprocessing
import os
import signal
import threading
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor

from fudgenotation import probability
from fudgenotation.errors import NotationError

from ..protocol import answers
from ..protocol.refusal import shifted
from ..protocol.requests import RequestId
from ..table.state import OddsQuestion


def _answer(request: RequestId, question: OddsQuestion, budget: int) -> str:
    text, rules, names, pool, _, _ = question
    report = probability.odds(text, rules, names, pool, budget).report()
    return answers.Odds(id=request, odds=report).model_dump_json()


def unanswered(request: RequestId, question: OddsQuestion, error: NotationError) -> answers.Answer:
    """The answer when there are no odds to give. A previewed line can still be rolled."""
    if question.preview:
        return answers.Notice(id=request, text=error.message)
    return answers.Error(id=request, error=answers.Problem.of(shifted(error, question.offset)))


def quick_answer(request: RequestId, question: OddsQuestion) -> str | answers.Answer | None:
    """The answer, unless it would take long enough to hold up other people's rolls."""
    try:
        return _answer(request, question, probability.QUICK_WORK)
    except probability.TooMuchWork:
        return None
    except NotationError as error:
        return unanswered(request, question, error)


def _full_answer(request: RequestId, question: OddsQuestion) -> str | answers.Answer:
    try:
        return _answer(request, question, probability.WORK)
    except NotationError as error:
        return unanswered(request, question, error)


def _end_with_the_bridge() -> None:
    """A worker would otherwise outlive a bridge that was killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(0)

    threading.Thread(target=watch, daemon=True).start()


class Worker:
    """One process, started by the first heavy question. A thread would hold the GIL."""

    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None

    async def answer(self, request: RequestId, question: OddsQuestion) -> str | answers.Answer:
        """The answer, however long it takes within the budget."""
        if self._pool is None:
            spawn = multiprocessing.get_context("spawn")
            self._pool = ProcessPoolExecutor(1, spawn, _end_with_the_bridge)
        try:
            return await asyncio.wrap_future(self._pool.submit(_full_answer, request, question))
        except BrokenExecutor:
            self._pool = None
            raise

    def close(self) -> None:
        """Lets the question in hand finish, and drops the rest."""
        if self._pool:
            self._pool.shutdown(cancel_futures=True)
