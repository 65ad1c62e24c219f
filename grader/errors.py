"""The errors that users see: each names its cause and the next step."""


class GraderError(Exception):
    """A wrong call, or the grader could not do its job. Never a student's zero."""


class BadSubmission(GraderError):
    """A submission that cannot be opened: corrupt, or past a limit."""


class NoOctave(GraderError):
    """Octave, or something that it needs, is missing."""

    INSTALL = """
  Linux:    sudo apt install octave gnuplot-nox   (or your system's equivalent)
  macOS:    brew install octave gnuplot
  Windows:  winget install GNU.Octave, then set OCTAVE_EXECUTABLE to its octave-cli.exe
  To compare with Octave, also run this in the project's folder:  pip install ".[octave]"
Octave 7 or later is needed."""

    def __str__(self) -> str:
        return super().__str__() + self.INSTALL


def describe(error: Exception) -> str:
    """Any error as a message for the user, without a traceback."""
    if isinstance(error, GraderError):
        return str(error)
    if isinstance(error, OSError):
        where = f"{error.filename2 or error.filename}: " if error.filename else ""
        return (
            f"{where}{error.strerror or error}. Check the path, its permissions and the free space, "
            "then try again."
        )
    return f"The grader itself failed ({error!r}). Please report this, with the command that you ran."
