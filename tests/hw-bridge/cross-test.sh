#!/usr/bin/env bash
# cross-test.sh TRIPLET FOLDER: runs the two cross builds in FOLDER under qemu-user, on the files of a 3.10 board.
set -euo pipefail
triplet=$1
qemu=qemu-${triplet%%-*}
bin=$(realpath "$2")
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

fail() {
    echo "error: $*" >&2
    exit 1
}

cat >"$work/campaign.yaml" <<'YAML'
platform: odroid-xu3
period: 20 ms
experiments:
  - {name: heat, load: heat, devices: big0, frequency: {big: 900 MHz, gpu: 266 MHz}, fan: 100%, duration: 0.3 s}
YAML

# check PROGRAM QEMU-OPTION...
check() {
    local name=$1 capture=$work/$1/heat
    "$root/tests/fixtures/fake-board.sh" xu3-3.10 "$work/$name-board"
    "$qemu" "${@:2}" "$bin/$name" campaign "$work/campaign.yaml" --sysroot "$work/$name-board" -o "$work/$name"
    for row in ',power,big,2.5' ',temperature,big1,53' ',frequency,gpu,266' ',utilization,fan,1'; do
        grep -q -- "$row\$" "$capture/samples.csv" || fail "$name: no sample ends in $row"
    done
    grep -q '^flops_per_s.big,[1-9]' "$capture/results.csv" || fail "$name: the load did no work"
    grep -qx 420 "$work/$name-board/sys/devices/11800000.mali/clock" || fail "$name: the GPU's clock was not restored"
    echo "$name captures under $qemu"

    # This request names no campaign, so the reply holds only the capture that is put there first.
    mkdir -p "$work/$name-home" "$work/request"
    printf 0123 >"$work/request/id"
    : >"$work/request/arguments"
    mkdir -p "$work/$name-home/soctwin-captures/0123"
    cp -r "$work/$name" "$work/$name-home/soctwin-captures/0123/captures"
    { echo "soctwin-archive 2" && tar -C "$work/request" -c id arguments; } >"$work/request.tar"
    (cd "$work/$name-home" && "$qemu" "${@:2}" "$bin/$name" serve <"$work/request.tar" >"$work/reply.tar")
    tail -n +2 "$work/reply.tar" | tar -xO captures/heat/samples.csv | cmp - "$capture/samples.csv" ||
        fail "$name: the capture did not come back"
    echo "$name unpacks a request and packs its captures"
}

check soctwin-bridge -L "/usr/$triplet"
# With none of the board's libraries, and told that the kernel is 3.10.
check soctwin-bridge-static -L "$work/nothing" -r 3.10.96
