# shellcheck shell=bash
# The environment of every script in this folder. Source it from the root of the checkout.
export OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1
# Without a cache of bytecode, each of the many processes would compile its imports anew.
unset PYTHONDONTWRITEBYTECODE
# scikit-learn skips one of its checks without this.
export SCIPY_ARRAY_API=1

step() { printf '\n== %s (%d s)\n' "$1" "$SECONDS"; }

# The copy of uv that .ci/run installs. uv does not read pip's settings, so it is given the folder
# of local wheels, where a machine may keep PyTorch's CPU build.
uv() { env ${PIP_FIND_LINKS:+"UV_FIND_LINKS=$PIP_FIND_LINKS"} build/uv/bin/uv "$@"; }

# No job in the background may outlive a failure.
trap wait EXIT
