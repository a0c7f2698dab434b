"""Lays out `yahtz --help`, with the everyday commands and options first."""

import click

EVERYDAY_COMMANDS = ("resume", "again", "reveal", "host", "join", "scores", "review", "stats")
EVERYDAY_OPTIONS = (
    "--rules",
    "--player",
    "--computer",
    "--real-dice",
    "--hints",
    "--tutor",
    "--brief",
)
# This is wide enough that click never cuts a command's summary short.
LONGEST_SUMMARY = 200

Rows = dict[str, tuple[str, str]]


def write_overview(group: click.Group, context: click.Context, page: click.HelpFormatter) -> None:
    """Write the main help. It lists only what `group` has, which for a guest is not everything."""
    commands = {
        name: (name, command.get_short_help_str(LONGEST_SUMMARY))
        for name in group.list_commands(context)
        if (command := group.get_command(context, name))
    }
    options = {
        option.opts[0]: row
        for option in group.get_params(context)
        if (row := option.get_help_record(context))
    }
    group.format_usage(context, page)
    group.format_help_text(context, page)
    sections = {
        "Everyday commands": _only(commands, EVERYDAY_COMMANDS),
        "Everyday options": _only(options, EVERYDAY_OPTIONS),
        "More commands": _without(commands, EVERYDAY_COMMANDS),
        "More options": _without(options, EVERYDAY_OPTIONS),
        "To learn more": [
            (f"{context.command_path} help COMMAND", "Explain one command and its options."),
            (f"{context.command_path} manual", "Read the manual."),
            (f"{context.command_path} manual TOPIC", "Read one section, such as classic."),
        ],
    }
    for title, rows in sections.items():
        with page.section(title):
            # A guest's command lines are longer than click's usual first column.
            page.write_dl(rows, col_max=page.width // 2)


def _only(rows: Rows, names: tuple[str, ...]) -> list[tuple[str, str]]:
    return [rows[name] for name in names if name in rows]


def _without(rows: Rows, names: tuple[str, ...]) -> list[tuple[str, str]]:
    return [row for name, row in rows.items() if name not in names]
