"""The commands and their flags. Each imports what it needs only when run, to start fast."""

import gc
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

sortie = typer.Typer(
    help="Sortie: a virtual tabletop for a homebrew Gundam tactics RPG.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)

Data = Annotated[
    Path | None, typer.Option(help="The folder that holds every campaign.", envvar="SORTIE_DATA")
]
Campaign = Annotated[
    str | None, typer.Argument(help="The campaign's name or id, if there is more than one.")
]
LinkPort = Annotated[
    int | None, typer.Option(help="The server's port, for the link.", envvar="SORTIE_PORT")
]


@contextmanager
def _importing() -> Iterator[None]:
    """Imports make no garbage, so the collector need not walk them, now or later."""
    gc.disable()
    yield
    gc.freeze()
    gc.enable()


@sortie.command()
def serve(
    host: Annotated[
        str | None,
        typer.Option(help="Where to listen; 0.0.0.0 lets your network in.", envvar="SORTIE_HOST"),
    ] = None,
    port: Annotated[
        int | None, typer.Option(help="The port; 0 takes any free one.", envvar="SORTIE_PORT")
    ] = None,
    data: Data = None,
) -> None:
    """Run the server."""
    gc.disable()  # Imports make no garbage. The server enables collection when it is ready.
    from app.settings import LONGEST_HEAD_KB

    # websockets reads this as it is imported. Its own 8 KB is less than a browser's cookies may be.
    os.environ["WEBSOCKETS_MAX_LINE_LENGTH"] = str(LONGEST_HEAD_KB * 1024)
    from app.cli.serve import run_server

    run_server(host=host, port=port, data=data)


@sortie.command()
def host_key(data: Data = None) -> None:
    """Show the key that creates campaigns."""
    from app.cli.serve import show_host_key

    show_host_key(data=data)


@sortie.command()
def gm_link(campaign: Campaign = None, port: LinkPort = None, data: Data = None) -> None:
    """Make a new link for a GM whose own is lost or has leaked. Their old links stop working."""
    from app.cli.campaigns import show_gm_link

    show_gm_link(campaign, port=port, data=data)


@sortie.command()
def notify(
    campaign: Campaign = None,
    to: Annotated[
        list[str] | None, typer.Option(help="An Apprise address. Those given replace the old ones.")
    ] = None,
    clear: Annotated[bool, typer.Option("--clear", help="Remove every address.")] = False,
    test: Annotated[bool, typer.Option("--test", help="Send a line to each address.")] = False,
    data: Data = None,
) -> None:
    """Show or set where a campaign's news is posted: Discord, Telegram, Feishu and others."""
    from app.cli.notify import manage_addresses

    manage_addresses(campaign, to or [], clear=clear, test=test, data=data)


@sortie.command("export")
def export_campaign(
    file: Annotated[Path, typer.Argument(help="The zip file to make.")],
    campaign: Campaign = None,
    data: Data = None,
    rescue: Annotated[bool, typer.Option("--rescue", help="Leave out what is damaged.")] = False,
) -> None:
    """Write a campaign to one file."""
    from app.cli.campaigns import export_to

    export_to(file, campaign, data=data, rescuing=rescue)


@sortie.command("import")
def import_campaign(
    file: Annotated[Path, typer.Argument(help="An exported campaign.")],
    port: LinkPort = None,
    data: Data = None,
) -> None:
    """Bring in an exported campaign, and show its GM's link."""
    from app.cli.campaigns import import_from

    import_from(file, port=port, data=data)


@sortie.command()
def backup(
    file: Annotated[
        Path | None, typer.Argument(help="The file to make, if not one in the data folder.")
    ] = None,
    data: Data = None,
) -> None:
    """Copy every campaign to one checked file. The server may be running."""
    from app.cli.backups import back_up

    back_up(file, data=data)


@sortie.command()
def restore(
    file: Annotated[
        Path | None, typer.Argument(help="A backup's name or path. Without one, they are listed.")
    ] = None,
    data: Data = None,
) -> None:
    """Go back to a backup, keeping what it replaces."""
    from app.cli.backups import restore_from

    restore_from(file, data=data)


@sortie.command()
def play(files: Annotated[list[Path], typer.Argument(help="Battle files.")]) -> None:
    """Play battle files through the rules, and print one line of JSON for each."""
    with _importing():
        from app.cli.play import play_files

    raise typer.Exit(0 if play_files(files) else 1)


@sortie.command()
def scenarios(
    key: Annotated[str | None, typer.Argument(help="Without one, the keys are listed.")] = None,
) -> None:
    """Print a scenario or an episode that ships with Sortie, as a battle file."""
    from app.cli.scenarios import print_scenarios

    print_scenarios(key)


@sortie.command()
def sheets(
    file: Annotated[Path, typer.Argument(help="Stat-block text, CSV, XLSX or JSON.")],
) -> None:
    """Read machines from a file, and print them as a JSON list."""
    from app.cli.sheets import print_sheets

    raise typer.Exit(0 if print_sheets(file) else 1)


@sortie.command()
def simulate(
    file: Annotated[Path, typer.Argument(help="A battle file without steps.")],
    battles: Annotated[int, typer.Option(min=1, help="How many to play.")] = 1000,
    seed: Annotated[int, typer.Option(help="One seed gives one result.")] = 0,
    as_json: Annotated[bool, typer.Option("--json", help="Print one line of JSON.")] = False,
    grunts: Annotated[
        bool | None,
        typer.Option(help="Also try more and fewer grunts.", show_default="unless --json"),
    ] = None,
    first_wave: Annotated[
        int, typer.Option(min=0, max=30, help="The round in which it arrives; 0 for no waves.")
    ] = 3,
    workers: Annotated[
        int | None, typer.Option(min=1, max=61, help="Processes.", show_default="one a core")
    ] = None,
) -> None:
    """Play a scenario out with the autopilot on every side, and say how it goes."""
    from app.cli.simulate import simulate_file

    simulate_file(
        file,
        battles=battles,
        seed=seed,
        first_wave=first_wave,
        vary_grunts=not as_json if grunts is None else grunts,
        workers=workers,
        as_json=as_json,
    )
