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

from_pypi() {
    from_debian python3-venv
    [ -d "$cross/python" ] || python3 -m venv "$cross/python"
    "$cross/python/bin/pip" install --quiet --disable-pip-version-check "$@"
    export PATH=$cross/python/bin:$PATH
}

# Sets up Wine, with Windows' own Python and GCC.
use_wine() {
    from_debian wine wine64 gcc-mingw-w64-x86-64-win32
    from_conda windows --platform win-64 python=3.12 m2w64-gcc
    export WINEPREFIX=$cross/wine WINEDEBUG=-all LC_ALL=C.UTF-8
    export WINEPATH="Z:$cross/windows;Z:$cross/windows/Library/bin;Z:$cross/windows/Library/mingw-w64/bin"
    random_dll=$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll
    [ -d "$WINEPREFIX" ] || { wineboot --init && wine winecfg -v win10; }
    # Rust gets its random numbers from this library, which Wine 8 lacks.
    [ -f "$random_dll" ] || x86_64-w64-mingw32-gcc -shared -o "$random_dll" -x c - -ladvapi32 <<'C'
#include <windows.h>
BOOLEAN NTAPI SystemFunction036(PVOID bytes, ULONG count);
__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE bytes, SIZE_T count) { return SystemFunction036(bytes, count); }
C
}
