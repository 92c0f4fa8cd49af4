#!/usr/bin/env bash
# fuzz.sh BUILD SECONDS [PARSER...]. An input that fails is left in BUILD; once fixed, it belongs in corpus/.
set -euo pipefail
build=$1 seconds=$2
cd "$(dirname "${BASH_SOURCE[0]}")/corpus"
parsers=("${@:3}")
((${#parsers[@]} > 0)) || parsers=(*)
# Each input is written as a file, which a disk would slow down.
scratch=$(mktemp -d -p /dev/shm)
trap 'rm -rf "$scratch"' EXIT
# Recording a stack for each allocation is slow. Running bin/fuzz on an input that fails shows them.
export ASAN_OPTIONS=${ASAN_OPTIONS:-malloc_context_size=0}
for parser in "${parsers[@]}"; do
    mkdir -p "$build/found/$parser" "$scratch/$parser"
    # The entropic schedule's bookkeeping takes seven tenths of the time where a parser has as many branches as the logs'.
    FUZZ_PARSER=$parser FUZZ_SCRATCH=$scratch/$parser "$build/bin/fuzz" -max_total_time="$seconds" -timeout=10 \
        -entropic=0 -max_len=4096 -verbosity=0 -print_funcs=0 -print_final_stats=1 \
        -artifact_prefix="$build/$parser-" "$build/found/$parser" "$parser"
done
