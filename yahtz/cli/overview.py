"""Lays out `yahtz --help`, with the everyday commands and options first."""

import click

EVERYDAY = (
    *("resume", "again", "reveal", "host", "join", "scores", "review", "stats"),
    *("--rules", "--player", "--computer", "--real-dice", "--hints", "--tutor", "--brief"),
)
# This is wide enough that click never cuts a command's summary short.
LONGEST_SUMMARY = 200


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
        "Everyday commands": [commands[name] for name in EVERYDAY if name in commands],
        "Everyday options": [options[name] for name in EVERYDAY if name in options],
        "More commands": [row for name, row in commands.items() if name not in EVERYDAY],
        "More options": [row for name, row in options.items() if name not in EVERYDAY],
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
