# shellcheck shell=bash
# What the scripts for other platforms share. Each works on a copy of the tracked files, in a
# temporary folder. To look into a failure, name a new folder in WORK, which is then kept.
set -euo pipefail
cd "$(dirname "$0")/.."
source .ci/settings.sh
checkout=$PWD
# These scripts also run the tests that are marked as slow.
export PYTEST_ADDOPTS="-m ''"

work=${WORK:-$(mktemp -d)}
[[ -v WORK ]] || trap 'rm -rf "$work"' EXIT
mkdir -p "$work/tree"
git ls-files -z | xargs -0 cp --parents -t "$work/tree"
cd "$work/tree"

# Uses the environment that .ci/run left, and the C and C++ that Cython wrote for it, which are the
# same for any processor and any flags. The copies are new files, so Cython takes them as current.
use_the_gates_build() {
    local gate=$checkout/.venv/pyvenv.cfg
    if [[ ! -e $gate || -n $(find "$checkout/src_cython" -name '*.p[xy][dix]' -newer "$gate") ]]; then
        echo "There is no build of the current sources. Run .ci/run first." >&2 && exit 2
    fi
    export PATH="$checkout/.venv/bin:$PATH"
    mkdir build
    cp -R "$checkout/build/cython" build
}

# Installs packages from conda-forge in $work/conda. It needs micromamba.
from_conda_forge() {
    micromamba create --quiet --yes --prefix "$work/conda" --override-channels -c conda-forge "$@"
}

# Enters a new virtual environment of the Python named, and installs gevcore with what follows.
install_with() {
    "$1" -m venv "$work/venv"
    export PATH="$work/venv/bin:$PATH"
    pip install -q -e ".[test]" "${@:2}"
    python -c 'import gevcore; gevcore.show_config()'
}
