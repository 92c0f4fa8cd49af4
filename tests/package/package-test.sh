#!/usr/bin/env bash
# package-test.sh BUILD PYTHON: installs that build and its wheel, and unpacks its .deb files, and uses each from another folder.
set -euo pipefail
build=$1 python=$2
source=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
unset SOCTWIN_HOME PYTHONPATH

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

# use_python BUNDLE COMMAND...
use_python() {
    echo "{extends: odroid-xu3, description: only installed}" >"$1/configs/platforms/marker.yaml"
    expect "marker True 2 True" "${@:2}" -c 'if True:
        import pathlib, soctwin
        result = soctwin.simulate("exynos5422", platform="marker")
        print(result["platform"], result == soctwin.Simulation("exynos5422", platform="marker").finish(),
              len(soctwin.sweep("exynos5422", vary={"split.big": [0.5, 0.6]})),
              all(pathlib.Path(soctwin.__file__).with_name(name).exists() for name in ("py.typed", "_core.pyi")))'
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
# Another package's folder of helpers beside a program must not hide ours. Only the reader of ONNX says this.
mkdir -p lib/soctwin
echo "no network" >net.onnx
echo "{extends: exynos5422, workload: net.onnx}" >net.yaml
expect "it is no ONNX model" outside/hold_cool net.yaml

# examples/dma-block/scenario.yaml works these figures out.
cmake -S "$source/examples/dma-block" -B dma -DCMAKE_PREFIX_PATH="$scratch/my prefix" -DCMAKE_BUILD_TYPE=Release >/dev/null
cmake --build dma >/dev/null
dma/dma_block "$source/examples/dma-block/scenario.yaml" >dma.txt 2>&1
expect "909 MB/s alone, and 385 MB/s beside the GPU" cat dma.txt
expect "the die is at 32.64 C" cat dma.txt
expect "1.000 s alone, and 1.333 s beside the DMA" cat dma.txt
expect "temperature_c_die" cat dma.vcd

"$python" -B -m pip wheel --quiet --no-deps --no-index --config-settings "build=$build" --wheel-dir wheels "$source"
"$python" -m venv --system-site-packages --without-pip venv
venv/bin/python -m pip install --quiet --no-index wheels/soctwin-*.whl
use_python venv/lib/python3*/site-packages/soctwin/share/soctwin venv/bin/python
expect "on marker" venv/bin/soctwin simulate exynos5422 --platform marker

cpack --config "$build/CPackConfig.cmake" -B debs >/dev/null
for deb in debs/*.deb; do dpkg-deb --extract "$deb" root; done
use "$scratch/root/usr"
use_python root/usr/share/soctwin env PYTHONPATH="$scratch/root/usr/lib/python3/dist-packages" "$python"
expect python3-pandas dpkg-deb --field debs/python3-soctwin_*.deb Depends
expect libsystemc dpkg-deb --field debs/soctwin_*.deb Depends
expect soctwin-data dpkg-deb --field debs/soctwin-bridge_*.deb Depends
if dpkg-deb --field debs/soctwin-bridge_*.deb Depends | grep -E 'systemc|hdf5|ceres|llvm'; then
    echo "the bridge's package must not need the host's libraries"
    exit 1
fi
