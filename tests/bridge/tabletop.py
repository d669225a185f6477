"""A table with no sockets and no store: requests go straight in."""

import json

from fudgenotation import NotationError, load_ruleset
from fudgenotation.bridge.protocol import requests
from fudgenotation.bridge.protocol.answers import Answer, Error, Problem
from fudgenotation.bridge.protocol.refusal import Refusal
from fudgenotation.bridge.server.odds_worker import quick_answer
from fudgenotation.bridge.table import disclosure, dispatch
from fudgenotation.bridge.table.state import Rolls, Seat, SharedTokens, Surroundings, Table, Viewer

OVERLAY = Viewer("overlay", None)


class Tabletop:
    def __init__(self):
        self.table = Table("t", "Test", load_ruleset("fudge"), SharedTokens("p", "o"))
        self.entries = []
        for role, name in (("gm", "GM"), ("player", "Eddie"), ("player", "Robin")):
            self.table.apply(Seat.new(role, name))

    def seat(self, name):
        return self.table.seat_named(name)

    def ask(self, who, type, **fields):
        return self.send(who, json.dumps({"type": type, **fields}).encode())

    def send(self, who, message):
        seat = self.seat(who)
        try:
            request = requests.decode(message)
            effects = dispatch.handle(self.table, seat, request, Surroundings("http://bridge"))
        except (Refusal, NotationError) as error:
            return Error(error=Problem.of(error)).model_dump(mode="json")
        for change in effects.changes:
            self.table.apply(change)
        answer = effects.answer
        if isinstance(answer, Rolls):
            self.entries += answer.entries
            return json.loads(disclosure.result_message(None, answer, seat.role))
        if not isinstance(answer, Answer):
            answer = quick_answer(None, answer) or Answer()
        return json.loads(answer if isinstance(answer, str) else answer.model_dump_json())

    def chat(self, who, text, **fields):
        return self.ask(who, "chat", text=text, **fields)

    def log(self, who):
        viewer = OVERLAY if who == "overlay" else self.seat(who).viewer
        return [
            json.loads(seen) for entry in self.entries if (seen := disclosure.view(entry, viewer))
        ]
