#!/usr/bin/env bash
# Runs on_windows.py in a real Windows Python under Wine. Needs Debian or Ubuntu, root, and micromamba.
#     tests/windows/wine.sh DIR [PYTEST OPTIONS]
# DIR keeps Python and the libraries, so only the first run installs them.
set -euo pipefail
project=$(realpath "$(dirname "$0")/../..") dir=$(realpath -m "${1:?Give a folder to install in.}")
shift
libraries=$dir/python/Lib/site-packages
export WINEPREFIX=$dir/wine WINEDEBUG=-all WINEDLLOVERRIDES=ucrtbase=n,b

install() {
    "$dir/tools/bin/uv" pip install -q --python "$dir/tools/bin/python" --python-platform windows \
        --python-version 3.12 --only-binary :all: --target "$libraries" "$@"
}

command -v wine >/dev/null || DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends wine wine64
[ -d "$dir/python" ] || micromamba create -q -y -p "$dir/python" --platform win-64 -c conda-forge python=3.12
[ -d "$dir/tools" ] || { python3 -m venv "$dir/tools" && "$dir/tools/bin/pip" install -q uv; }
[ -d "$WINEPREFIX" ] || wine winecfg -v win10

"$dir/tools/bin/uv" build -q --wheel --clear --out-dir "$dir/wheel" "$project"
install --reinstall-package ml-course-grader "$(echo "$dir"/wheel/*.whl)[octave]" pytest ipykernel \
    'watchfiles==0.21.*' 'pydantic==2.7.0' # later ones need a system library that Wine 8 lacks
echo 'import sys; sys.modules["_wmi"] = None  # it crashes Wine 8' >"$libraries/sitecustomize.py"

# Students use a virtual environment, whose python.exe is a launcher that starts the real one.
# Wine's Python needs pipes for its streams.
{
    [ -d "$dir/venv" ] || wine "$dir/python/python.exe" -m venv --without-pip --system-site-packages "Z:$dir/venv"
    cd "$project/tests/windows"
    wine "$dir/venv/Scripts/python.exe" -m pytest -o addopts= --noconftest -p no:cacheprovider on_windows.py "$@"
} </dev/null 2>&1 | cat
