#!/usr/bin/env bash
# Gradescope runs this once, as root, to build the image.
set -euo pipefail
source_folder=$(cd "$(dirname "$0")" && pwd)
top=$(dirname "$source_folder")
octave=@OCTAVE@

packages=()
python3 -m pip --version >/dev/null 2>&1 || packages+=(python3-pip)
[ -z "$octave" ] || packages+=(octave gnuplot-nox fonts-freefont-otf)
if [ ${#packages[@]} -gt 0 ]; then
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${packages[@]}"
fi

# The image's own Python 3.10 is too old, but Gradescope needs it. uv finds or fetches a newer one beside it.
python3 -m pip install -q --target "$top/uv" uv
export UV_PYTHON_INSTALL_DIR=$top/python
"$top/uv/bin/uv" venv -q --python '>=3.11,<3.14' "$top/venv"
wheel=$(echo "$source_folder"/*.whl)
"$top/uv/bin/uv" pip install -q --compile-bytecode --link-mode copy --python "$top/venv" "$wheel${octave:+[octave]}"
requirements=$source_folder/course/requirements.txt
[ ! -f "$requirements" ] || "$top/uv/bin/uv" pip install -q --compile-bytecode --link-mode copy --python "$top/venv" -r "$requirements"
MPLCONFIGDIR=$top/fonts "$top/venv/bin/python" -c 'import matplotlib.pyplot'  # lists the fonts, once
