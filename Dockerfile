# For grading a class on a Mac or Windows. docs/laptops.md has the commands.
FROM debian:stable-slim
RUN apt-get update && apt-get install -y --no-install-recommends python3-venv libseccomp2 octave gnuplot-nox fonts-freefont-otf
COPY pyproject.toml README.md /source/
COPY grader /source/grader
COPY exercises /source/exercises
COPY solutions /source/solutions
COPY data /source/data
RUN python3 -m venv /venv && /venv/bin/pip install -q "/source[octave]"
ENV HOME=/tmp
WORKDIR /class
ENTRYPOINT ["/venv/bin/grade"]
