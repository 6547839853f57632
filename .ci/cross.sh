# shellcheck shell=bash
# What the scripts for other systems share. They keep their downloads in `target/cross`, or in $CROSS_FOLDER.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
cross=${CROSS_FOLDER:-$PWD/target/cross}
mkdir -p "$cross"

from_debian() {
    if ! dpkg --status "$@" >/dev/null 2>&1; then
        apt-get update -qq
        apt-get install -y -qq --no-install-recommends "$@"
    fi
}

# The first argument names a folder of $cross.
from_conda() {
    [ -d "$cross/$1/conda-meta" ] || micromamba create --yes --quiet --channel conda-forge --prefix "$cross/$1" "${@:2}"
}

# Makes `cargo` able to build for a target. Where rustup cannot fetch that, its standard library is built from source.
use_target() {
    export CARGO_BUILD_TARGET=$1 CARGO_TARGET_DIR=$cross/target
    if ! rustup target add "$1" 2>/dev/null; then
        from_conda rust rust=1.96.0 rust-src=1.96.0
        export PATH=$cross/rust/bin:$PATH RUSTC_BOOTSTRAP=1 CARGO_UNSTABLE_BUILD_STD=std,panic_unwind
    fi
}
