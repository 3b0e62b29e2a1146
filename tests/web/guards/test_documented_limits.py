"""docs/limits.md states the code's own figures."""

import re
from pathlib import Path

from pydantic import TypeAdapter
from starlette.formparsers import MultiPartParser

from app.autopilot.places import MOST_PLACES
from app.campaign.chat import drafts
from app.campaign.intermission import settings as intermission
from app.cli import files
from app.cli.serve import LARGEST_FRAME
from app.formats import (
    archive,
    battle_file,
    documents,
    episodes,
    feats,
    machines,
    mission,
    pictures,
    sheets,
)
from app.formats.conditions import DEEPEST_CONDITION
from app.formats.dice import commands as dice
from app.formats.dice import expressions
from app.formats.mission_checks import MOST_CONDITIONS, MOST_EFFECTS
from app.formats.overrides import LONGEST_LINE
from app.formats.pack import LARGEST_PACK_MB, MOST_SHEETS
from app.formats.pack_pictures import MOST_PICTURES
from app.formats.spreadsheets import cells, workbooks
from app.formats.stat_blocks import reader
from app.live.rate_limits import Rate
from app.odds.limits import BUDGET
from app.rules import pilots
from app.rules.targeting import MOST_DICE_IN_AN_ATTACK
from app.settings import LARGEST_BOT_FRAME_MB, LONGEST_HEAD_KB, Settings
from app.simulator.trials import MOST_ROUNDS
from app.store import claims, limits
from app.table.checks import MOST_OPEN_CALLS
from app.table.effects import MOST_UNITS_EVER
from app.table.overrides.influences import MOST_INFLUENCES, MOST_INFLUENCES_IN_ALL
from app.table.queueing import MOST_QUEUED_COMMANDS
from app.table.schedule import MOST_ROUNDS_UNATTENDED, MOST_STEPS_UNATTENDED
from app.table.triggers import MOST_EFFECTS_AT_ONCE
from app.views.api import prompts as api_options
from app.views.console.answers import MOST_ANSWERED_TOGETHER
from app.views.console.joint_attacks import LONGEST_SEARCH
from app.views.console.marks import MOST_TILES
from app.web.access import guards
from app.web.battle.visits import MOST_STEPS_IN_A_DIGEST
from app.web.hangar.paste import MOST_MACHINES
from app.web.incoming import forms, guesses
from app.web.protocols import listening, uvicorn_hooks
from app.web.scenarios.difficulty import THOROUGH

PAGE = (Path(__file__).parents[3] / "docs/limits.md").read_text("utf-8")


def table_under(heading):
    section = PAGE.partition(f"## {heading}\n")[2].partition("\n## ")[0]
    rows = [line.split("|")[1:] for line in section.splitlines() if line.startswith("| ")]
    return {row[0].strip(" `"): figures_in(row[1]) for row in rows[1:]}


def figures_in(text):
    return [int(figure.replace(",", "")) for figure in re.findall(r"\d+(?:,\d{3})*", text)]


def most(shape, *fields):
    properties = TypeAdapter(shape).json_schema()["properties"]
    return [properties[each].get("maximum") or properties[each]["maxItems"] for each in fields]


def test_the_rates():
    names = [*(f"{rate}_a_minute" for rate in Rate), "sockets_per_member"]
    defaults = {f"SORTIE_{name.upper()}": [Settings.model_fields[name].default] for name in names}
    assert table_under("Rates") == defaults
    assert f"under {guesses.SHORTEST_SAFE_KEY} characters" in PAGE


def test_the_times():
    assert table_under("Time") == {
        "nothing arrives on it, within a request or between two": [guards.SILENT_SECONDS],
        "its socket's reader has stopped reading": [uvicorn_hooks.STALLED_SECONDS],
    }


def test_the_sizes():
    assert table_under("Sizes") == {
        "a request's address and headers": [LONGEST_HEAD_KB],
        "open connections, on Windows": [listening.MOST_CONNECTIONS_ON_WINDOWS],
        "a request's body": [guards.LARGEST_BODY_MB],
        "an uploaded picture or workbook": [forms.LARGEST_FILE_MB],
        "a file given to `sortie play` or `sortie simulate": [files.LARGEST_BATTLE_FILE_MB],
        "a file given to `sortie sheets": [files.LARGEST_SHEETS_FILE_MB],
        "nesting in JSON": [documents.DEEPEST],
        "a frame sent to a socket": [LARGEST_FRAME],
        "a frame sent by a [QQ bot](groups.md)": [LARGEST_BOT_FRAME_MB],
        "a name": [TypeAdapter(documents.Name).json_schema()["maxLength"]],
        "a note or a briefing": [documents.LONGEST_PROSE],
        "a chat message": [drafts.LONGEST, drafts.MOST_LINES],
        "a line of dice": [
            dice.MOST_DICE,
            expressions.MOST_SIDES,
            dice.MOST_REPEATS,
            expressions.MOST_TERMS,
        ],
        "a picture": [
            pictures.MOST_MEGAPIXELS,
            pictures.MOST_MEGAPIXELS_AT_ONCE,
            pictures.MOST_PIXELS_A_SIDE,
        ],
        "a battle": [battle_file.LONGEST_SIDE, battle_file.MOST_UNITS],
        "units that a battle keeps settings for, the removed included": [MOST_UNITS_EVER],
        "a battle's open checks": [MOST_OPEN_CALLS],
        "a queued turn": [MOST_QUEUED_COMMANDS],
        "a battle by post with no command from a person": [
            MOST_ROUNDS_UNATTENDED,
            MOST_STEPS_UNATTENDED,
        ],
        "steps that **Since your last visit** reads": [MOST_STEPS_IN_A_DIGEST],
        "the GM's modifiers": [MOST_INFLUENCES, MOST_INFLUENCES_IN_ALL],
        "a mission": [
            mission.MOST_TRIGGERS,
            mission.MOST_OBJECTIVES,
            mission.MOST_ZONES,
            DEEPEST_CONDITION,
        ],
        "an objective's text": [TypeAdapter(documents.Remark).json_schema()["maxLength"]],
        "a line that is said": [LONGEST_LINE],
        "effects that one command sets off": [MOST_EFFECTS_AT_ONCE],
        "all of a mission's triggers and objectives": [MOST_CONDITIONS, MOST_EFFECTS],
        "a machine": most(sheets.MachineEntry, "weapons", "abilities"),
        "a pilot": [*most(sheets.PilotEntry, "feats"), pilots.MOST_LINES, pilots.LONGEST_LINE],
        "a weapon": [sheets.MOST_DICE, *most(sheets.WeaponEntry, "shots", "locks")],
        "an attack": [MOST_DICE_IN_AN_ATTACK],
        "moves and options in the API's view": [
            api_options.MOST_OF_ONE_UNIT,
            api_options.MOST_IN_A_VIEW,
        ],
        "units that one confirmation answers for": [MOST_ANSWERED_TOGETHER],
        "cells lit one by one for a move": [MOST_TILES],
        "places that the autopilot weighs": [MOST_PLACES],
        "the move of an ally who is named as able to join an attack": [LONGEST_SEARCH],
        "a feat or a terrain": [feats.MOST_MODIFIERS],
        "a forecast": [BUDGET],
        "a simulation on the server": [THOROUGH, MOST_ROUNDS],
        "a mission that is edited during play": [MultiPartParser.max_part_size // 2**20],
        "machines as text": [machines.LARGEST_TEXT_MB, reader.MOST_LINES, MOST_MACHINES],
        "a workbook": [
            workbooks.LARGEST_UNPACKED_MB,
            workbooks.MOST_SHEETS,
            cells.MOST_ROWS,
            cells.MOST_COLUMNS,
        ],
        "an uploaded campaign": [
            archive.LARGEST_ARCHIVE_MB,
            archive.LARGEST_UNPACKED_MB,
            archive.MOST_ROWS,
            archive.LARGEST_PIECE_MB,
        ],
        "a story": [episodes.MOST_EPISODES, episodes.MOST_SPEAKERS, episodes.MOST_READY_MADE],
        "an episode": [episodes.MOST_LINES, LONGEST_LINE, *[episodes.MOST_REWARDS] * 2],
        "an adventure pack": [LARGEST_PACK_MB, MOST_PICTURES, MOST_SHEETS],
        "a campaign's members": [limits.MOST_MEMBERS, claims.MOST_WAITING],
        "a campaign's battles": [limits.MOST_BATTLES],
        "its pilots, machines, feats, terrains, scenarios, notes or checks": [
            limits.MOST_OF_A_KIND
        ],
        "one member's pilots or notes": [limits.MOST_OF_ONE_MEMBER],
        "battles that one member plays alone": [limits.MOST_OF_ONE_MEMBER],
        "a campaign's ledger": [limits.MOST_OF_A_KIND, limits.MOST_OF_ONE_MEMBER],
        "the intermission": [
            intermission.MOST_FUNDS,
            intermission.MOST_STEPS,
            intermission.MOST_GAIN,
            intermission.MOST_SLOTS,
            intermission.MOST_SPARES,
        ],
        "a campaign's pictures": [limits.MOST_PICTURES_MB],
    }
