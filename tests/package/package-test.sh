#!/usr/bin/env bash
# package-test.sh BUILD: installs that build, and unpacks its .deb files, and uses each from another folder.
set -euo pipefail
build=$1
source=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
unset SOCTWIN_HOME

# expect TEXT COMMAND...
expect() {
    local output
    output=$("${@:2}" 2>&1) || true
    [[ $output == *"$1"* ]] || { printf 'expected "%s" from %s, and got:\n%s\n' "$1" "${*:2}" "$output"; exit 1; }
}

use() {
    local prefix=$1
    # Only the installed copy has this, so the source tree cannot be what answers.
    echo "{extends: odroid-xu3, description: only installed}" >"$prefix/share/soctwin/configs/platforms/marker.yaml"
    expect "on marker" "$prefix/bin/simulate" exynos5422 --platform marker
    expect '"best"' "$prefix/bin/soctwin" optimize exynos5422 --objective time --json
    expect '"channels"' "$prefix/bin/soctwin-bridge" probe --json
    expect "soctwin calibrate board" cat "$prefix/share/man/man1/soctwin.1"
    # shellcheck disable=SC2016
    local complete='source "$0/share/bash-completion/completions/soctwin"
        COMP_WORDS=("$0/bin/soctwin" "$@") COMP_CWORD=$#; _soctwin "${COMP_WORDS[0]}"; echo "<${COMPREPLY[*]}>"'
    expect "<calibrate>" bash -c "$complete" "$prefix" cali
    expect "<--max-error>" bash -c "$complete" "$prefix" calibrate counters --max
    expect "<marker>" bash -c "$complete" "$prefix" simulate --platform mar
}

cmake --install "$build" --prefix "$scratch/my prefix" >/dev/null
use "$scratch/my prefix"

cmake -S "$source/examples/outside-project" -B outside -DCMAKE_PREFIX_PATH="$scratch/my prefix" >/dev/null
cmake --build outside >/dev/null
time_s=$("$build/bin/simulate" exynos5422 --freq big=2GHz --json | sed -n 's/^  "time_s": \(.*\),/\1/p')
expect "$(LC_ALL=C printf 'as it is: %.3f s' "$time_s")" outside/hold_cool
expect "throttled for 0.0 s" outside/hold_cool
expect "'nowhere' is neither a file nor a bundled scenario" outside/hold_cool nowhere
echo "{extends: exynos5422, platform: marker}" >marked.yaml
expect "held cool" outside/hold_cool marked.yaml

cpack --config "$build/CPackConfig.cmake" -B debs >/dev/null
for deb in debs/*.deb; do dpkg-deb --extract "$deb" root; done
use "$scratch/root/usr"
expect libsystemc dpkg-deb --field debs/soctwin_*.deb Depends
expect soctwin-data dpkg-deb --field debs/soctwin-bridge_*.deb Depends
if dpkg-deb --field debs/soctwin-bridge_*.deb Depends | grep -E 'systemc|hdf5|ceres|llvm'; then
    echo "the bridge's package must not need the host's libraries"
    exit 1
fi
