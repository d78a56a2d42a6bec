"""Two players, each in a folder of their own, who exchange nothing but turn files."""

from hexledger.kernel import Game
from hexledger.kernel.engine.mail.correspondent import Correspondent
from hexledger.kernel.engine.mail.turnfile import armored, turns_in

_CSS = "react within 2: any", "react reroll claim pick lose: pass"
STANDING = {
    "brezhnevs-war": ["lose retreat: any", "airlift: pass"],
    "fifth-corps": ["support: any", "retreat: pass"],
    "fulda-gap": [*_CSS, "rout canister absorb: pass"],
    "montelimar": [*_CSS, "retreat use shake: pass"],
    "tcs": [
        "ow ow-point within 3: any",
        "ow ow-point ow-roll return return-point return-roll withdraw: pass",
        "lose: any",
    ],
}
"""Those that docs/mail.md gives its figures for."""


class Post:
    """Keeps both games open, which is quicker than the commands and goes through the same text."""

    def __init__(self, folder, scenario, **how):
        self.logs = [folder / name / "game.hxl" for name in ("first", "second")]
        self.games = [Game.new(scenario, self.logs[0], dice="mail", **how)]
        self.mails = []

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for game in self.games:
            game.close()

    def mail(self, sender):
        self.mails.append(armored(self.games[sender].send(), "A turn"))
        (turn,) = turns_in(self.mails[-1], "turn")
        if len(self.games) == 1:
            self.games.append(Correspondent.join(turn, self.logs[1], "turn", lambda _: None))
        else:
            self.games[1 - sender].receive(turn, "turn")

    def reopen(self, player):
        self.games[player].close()
        self.games[player] = Game.open(self.logs[player])

    def play(self, bot="greedy", *, standing=(), until=lambda game: False, reopen_every=0):
        """Until the game is over at both ends, or the player to write meets `until`."""
        player, instructed = 0, set()
        while not until(game := self.games[player]):
            if standing and player not in instructed and game.suggest("random"):
                instructed.add(player)
                game.instruct(game.side, standing)
            while order := game.suggest(bot):
                game.play(order)
            if all(
                it.board.finished and it.board.sealed.keys() == it.board.opened.keys()
                for it in self.games
            ):
                return
            self.mail(player)
            player = 1 - player
            if reopen_every and len(self.mails) % reopen_every == 0:
                self.reopen(player)
