#!/usr/bin/env bash
# split-campaign.sh PLATFORM FIRST SECOND 'MULTIPLE...' PROGRAM:N...: writes a campaign that times each Polybench program
# on two devices alone, and split between them. A trial of each device alone sets the iterations, and the share at which
# both would end together. The first device's shares are the given multiples of that one. No split is tried beforehand.
set -euo pipefail
export LC_ALL=C
platform=$1 first=$2 second=$3 multiples=$4
bridge=${SOCTWIN_BRIDGE:-soctwin-bridge}

# Seconds an iteration of a program, at a size, on a device.
trial() {
    "$bridge" run "polybench/$1" --platform "$platform" --set "workload.sizes.n=$2" --set workload.iterations=2 \
        --split "$3=1" --json | sed -n 's/^ *"time_s": \([^,]*\).*/\1/p' | awk '{ print $1 / 2 }'
}

cat <<TEXT
description: Each program on $first and on $second alone, and split between them
platform: $platform
host_cpus: ${HOST_CPUS:-0-1}
# A shared machine has slow spells, which must not fall on the single devices or on the splits alone.
order: rounds
experiments:
  - {name: launch, load: launch, duration: 1 s, each: {devices: [$first, $second]}}
  - {name: latency, load: latency, devices: ${first}0, duration: 1 s, sizes: {bytes: 2^31}}
  - {name: stream, load: stream, duration: 1 s, sizes: {n: 2^27}, repeats: 2,
     each: {devices: [${first}0, $first, $second, [$first, $second]]}}
  - {name: exchange, workload: micro/exchange, split: {$first: 0.5, $second: 0.5}, iterations: 20,
     each: {sizes.n: [4096, 262144, 4194304], layout: [contiguous, interleaved]}}
TEXT
for entry in "${@:5}"; do
    program=${entry%:*} size=${entry#*:}
    awk -v name="$program" -v size="$size" -v first="$first" -v second="$second" -v multiples="$multiples" \
        -v first_s="$(trial "$program" "$size" "$first")" -v second_s="$(trial "$program" "$size" "$second")" '
    # Enough for a run of 0.3 s, but few enough for a split that copies much to end soon.
    function iterations(each_s) { return each_s < 0.006 ? 50 : int(0.3 / each_s) + 1 }
    BEGIN {
        balanced = second_s / (first_s + second_s)
        common = sprintf("workload: polybench/%s, sizes: {n: %d}, warm_up: 1, repeats: 3", name, size)
        printf "  - {name: %s-%s, %s, split: {%s: 1}, iterations: %d}\n", name, first, common, first, iterations(first_s)
        printf "  - {name: %s-%s, %s, split: {%s: 1}, iterations: %d}\n", name, second, common, second, iterations(second_s)
        count = split(multiples, times, " ")
        for (i = 1; i <= count; i++) {
            share = sprintf("%.2g", times[i] * balanced) + 0
            if (share >= 1) continue
            printf "  - {name: %s-split-%g, %s, role: check,\n", name, share, common
            printf "     split: {%s: %g, %s: %.8g}, iterations: %d}\n", first, share, second, 1 - share, iterations(first_s * share)
        }
    }'
done
