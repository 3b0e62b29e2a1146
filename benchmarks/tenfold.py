"""Ten times the usual: a large battle, a long one, a long chat, and many battles left idle."""

from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path
from statistics import median

from sqlmodel import Session, insert

from app.store import members
from app.store.database import Database
from app.store.folder import DataFolder
from app.store.rows import MessageRow
from benchmarks.load import play
from benchmarks.markdown import ms, print_table
from benchmarks.servers import Server, data_folder, sortie, timed_get
from benchmarks.skirmish import TENFOLD, USUAL, Json, Skirmish

LONG_BATTLE, LONG_CHAT, IDLE_BATTLES = 5000, 100_000, 40
COMMANDS, LOADS = 200, 5


def main() -> None:
    with data_folder() as data, sortie(data) as server:
        usual, long, large = server.table(USUAL), server.table(USUAL), server.table(TENFOLD)
        play(server, "api", [long], commands=LONG_BATTLE)
        _fill_chat(data, usual, 100)
        _fill_chat(data, long, LONG_CHAT)
        columns = {
            "40 units, step 200, 100 chat lines": _costs(server, usual, USUAL),
            f"step {LONG_BATTLE:,}, {LONG_CHAT:,} lines": _costs(server, long, USUAL),
            "200 units on 100×100": _costs(server, large, TENFOLD),
        }
        names = next(iter(columns.values()))
        rows = ([name, *(ms(costs[name]) for costs in columns.values())] for name in names)
        print_table(["median of", *columns], *rows)
    with data_folder() as data, sortie(data) as server:
        _leave_battles(server)


def _costs(server: Server, table: Json, game: Skirmish) -> dict[str, float]:
    cookie = {"Cookie": f"{table['cookie']}={table['tokens'][0]}"}

    def load(path: str) -> float:
        return median(timed_get(server, path, cookie) for _ in range(LOADS))

    by_api = play(server, "api", [table], game=game, commands=COMMANDS)
    by_page = play(server, "page", [table], game=game, commands=COMMANDS)
    costs = {
        "a command, by the API": by_api.percentile(50),
        "a command, from a page": by_page.percentile(50),
        "the battle's page, from disk": load(f"/b/{table['battle']}"),
        "its replay's last frame": load(f"/b/{table['battle']}/replay/frame?at={table['step']}"),
        "the campaign's home": load(f"/c/{table['campaign']}"),
    }
    finish = {"id": "finish", "do": "finish", "winner": "blue"}
    server.post(f"/api/battles/{table['battle']}/commands", finish, table["tokens"][0])
    return costs | {"the result's form": load(f"/b/{table['battle']}/result")}


def _fill_chat(data: Path, table: Json, lines: int) -> None:
    """Straight into the database, since saying each would take minutes."""

    def fill(session: Session) -> None:
        author = members.of_campaign(session, table["campaign"])[0].id
        line = {"campaign_id": table["campaign"], "battle": table["battle"], "step": 1}
        line |= {"author": author, "time": datetime.now(UTC), "text": "Cover me, I am going in!"}
        line |= {"hidden": False, "rolls": [], "reason": ""}
        rows = [line | {"id": f"{author}{n}", "number": n} for n in range(1, lines + 1)]
        session.connection().execute(insert(MessageRow), rows)

    with closing(Database(DataFolder(data).database)) as database:
        database.write_and_wait(fill)


def _leave_battles(server: Server) -> None:
    """If each batch gives its memory back, the next one needs no more."""
    tables = [server.table(USUAL) for _ in range(3 * IDLE_BATTLES)]
    heads, memory = [], []
    for played in range(IDLE_BATTLES, len(tables) + 1, IDLE_BATTLES):
        play(server, "api", tables[played - IDLE_BATTLES : played], commands=1)
        heads.append(str(played))
        memory.append(f"{server.megabytes():.0f} MB")
    print_table(["battles played and left", *heads], ["memory", *memory])
