#!/usr/bin/env bash
# split-accuracy.sh CAPTURES PLATFORM PROGRAM...: how well a twin that has seen only single devices predicts splits.
# CAPTURES is the folder or .tar.xz of a campaign shaped like configs/examples/h200/campaign.yaml.
# All its programs are listed, as Markdown, and those named get a mean of their own.
set -euo pipefail
export LC_ALL=C
captures=$1
soctwin=${SOCTWIN:-$(dirname "${BASH_SOURCE[0]}")/../build/bin/soctwin}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
if [[ -f $captures ]]; then
    tar -xf "$captures" -C "$work"
    captures=$work/captures
fi

iterations_of() { sed -n 's/^scenario: .*iterations: \([0-9]*\).*/\1/p' "$1/capture.yaml"; }

# Seconds an iteration, the median over some captures.
measured() {
    local capture
    for capture in "$@"; do
        awk -F, -v count="$(iterations_of "$capture")" '$1 == "time_s" { print $2 / count }' "$capture/results.csv"
    done | sort -g | awk '{ time[NR] = $1 } END { print (time[int((NR + 1) / 2)] + time[int(NR / 2) + 1]) / 2 }'
}

# The splits have the role "check", so this leaves them out.
"$soctwin" calibrate board "$captures" --platform "$2" -o "$work/platform.yaml" >/dev/null

for first in "$captures"/*-cpu-r1; do
    stem=${first%-cpu-r1}
    "$soctwin" calibrate workload "$stem"-{cpu,gpu}-r* --platform "$work/platform.yaml" -o "$work/workload.yaml" >/dev/null
    for split in "$stem"-split-*-r1; do
        share=${split#"$stem"-split-}
        twin=$("$soctwin" compare "$split" --platform "$work/platform.yaml" --workload "$work/workload.yaml" --json |
            sed -n 's/.*"simulated_s": \([^,]*\).*/\1/p')
        echo "${stem##*/} ${share%-r1} $(measured "$stem"-cpu-r*) $(measured "$stem"-gpu-r*)" \
            "$(measured "${split%1}"*) $twin $(iterations_of "$split")"
    done | sort -k2,2g
done >"$work/rows"

cat <<TEXT
# Predicted and measured splits

Written by \`scripts/split-accuracy.sh $*\`.
Times are per iteration, and a measured one is the median of its repeats. The formula is the max of shares:
the longer of each device's time alone times its share. "CPU earns" is the share at which, by that formula,
both devices end together. docs/bridge-evidence.md gives the protocol.

TEXT
awk -v named="${*:3}" '
function size(x) { return x < 0 ? -x : x }
function add(set) { count[set]++; twins[set] += size(twin_error); formulas[set] += size(formula_error) }
function mean(set) { if (count[set]) printf "| %s | %d | %.1f %% | %.1f %% |\n", set, count[set], twins[set] / count[set], formulas[set] / count[set] }
{
    twin = $6 / $7
    formula = $2 * $3 > (1 - $2) * $4 ? $2 * $3 : (1 - $2) * $4
    twin_error = 100 * (twin / $5 - 1)
    formula_error = 100 * (formula / $5 - 1)
    if (!($1 in count)) programs[++program_count] = $1
    add($1)
    add(index(" " named " ", " " $1 " ") ? "The named ones" : "The others")
    add("All")
    rows = rows sprintf("| %s | %g | %.1f %% | %.4g | %.4g | %+.1f %% | %.4g | %+.1f %% |\n", $1, $2, 100 * $4 / ($3 + $4),
                        1e3 * $5, 1e3 * twin, twin_error, 1e3 * formula, formula_error)
}
END {
    print "| Programs | Splits | Mean error, twin | Mean error, formula |\n|---|--:|--:|--:|"
    mean("The named ones"); mean("The others"); mean("All")
    for (i = 1; i <= program_count; i++) mean(programs[i])
    print "\n| Program | CPU share | CPU earns | Measured ms | Twin ms | Error | Formula ms | Error |\n|---|--:|--:|--:|--:|--:|--:|--:|"
    printf "%s", rows
}' "$work/rows"
