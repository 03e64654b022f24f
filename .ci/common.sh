# shellcheck shell=bash
# What the scripts beside this one share. Each works on a copy of the tracked files, in a temporary
# folder. To look into a failure, name a new folder in WORK, which is then kept.
set -euo pipefail
export OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1
# Without a cache, each of the many processes compiles its imports anew.
unset PYTHONDONTWRITEBYTECODE
# scikit-learn skips one of its checks without this.
export SCIPY_ARRAY_API=1

work=${WORK:-$(mktemp -d)}
[[ -v WORK ]] || trap 'rm -rf "$work"' EXIT
mkdir -p "$work/tree"
cd "$(dirname "$0")/.."
git ls-files -z | xargs -0 cp --parents -t "$work/tree"
cd "$work/tree"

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
