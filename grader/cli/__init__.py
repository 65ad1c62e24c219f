"""The command line. Each command imports what it needs only when it runs, which keeps the others quick."""

import signal
import sys
from pathlib import Path
from typing import Any

import click

from grader import __version__
from grader.cli import author, classroom, student
from grader.cli.common import complete_exercise, course_option
from grader.errors import describe

COMMANDS = [*student.COMMANDS, *classroom.COMMANDS, *author.COMMANDS]


class Grade(click.Group):
    """Takes any word that is not a command to be an exercise, and turns errors into one calm message."""

    def get_command(self, ctx: click.Context, name: str) -> click.Command | None:
        return super().get_command(ctx, name) or (None if name.startswith("-") else student.grade_exercise)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)

    def shell_complete(self, ctx: click.Context, incomplete: str) -> list[Any]:
        from click.shell_completion import CompletionItem

        return [
            *map(CompletionItem, complete_exercise(ctx, None, incomplete)),
            *super().shell_complete(ctx, incomplete),
        ]

    def invoke(self, ctx: click.Context) -> Any:
        signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that children are stopped too
        for stream in (sys.stdout, sys.stderr):
            stream.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
        try:
            return super().invoke(ctx)
        except (KeyboardInterrupt, click.Abort):
            click.echo("\nStopped.", err=True)
            ctx.exit(130)
        except BrokenPipeError:
            ctx.exit(2)
        except (click.ClickException, click.exceptions.Exit):
            raise
        except Exception as error:
            from grader.result import printable

            click.echo(f"Error: {printable(describe(error))}", err=True)
            ctx.exit(2)


@click.group(
    cls=Grade,
    commands=COMMANDS,
    invoke_without_command=True,
    subcommand_metavar="EXERCISE [PATH] | COMMAND ...",
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(__version__, message="grade %(version)s")
@course_option
@click.pass_context
def grade(ctx: click.Context, course: Path | None) -> None:
    """Grade machine-learning exercises offline, and name the mistake.

    \b
    grade init          write the exercises here
    grade               see how far you have got
    grade ex1           grade your work on exercise 1
    grade ex1 --help    more ways to grade

    Exit status: 0 if every required part passed, 1 if not, 2 if nothing could be graded.
    """
    if not ctx.invoked_subcommand:
        from grader.cli.progress import course_home, show_progress

        if not (home := course_home(course)):
            raise click.exceptions.NoArgsIsHelpError(ctx)
        show_progress(home, course)
