#!/usr/bin/env bash
# fetch-data.sh DIR [SET...]: puts the public measurements that `soctwin validate --data DIR` reads into DIR, from the
# commits in configs/studies/data-sets.yaml, and checks each file's checksum. A file that is there already stays.
set -euo pipefail
[[ $# -gt 0 ]] || { echo "usage: $0 DIR [SET...]" >&2; exit 2; }
studies=${SOCTWIN_HOME:-$(dirname "$0")/..}/configs/studies
data=$1
shift
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# A line for each file: its set, repository, commit, folder in the repository, path and checksum.
list_files() {
    awk '/^[a-z].*:$/ { set = substr($1, 1, length($1) - 1) }
         $1 == "repository:" { repository = $2 }
         $1 == "commit:" { commit = $2 }
         $1 == "location:" { folder = $2; sub(/;$/, "", folder); sub(/^\.\//, "", folder) }
         /^    / && length($2) == 64 { print set "|" repository "|" commit "|" folder "|" substr($1, 1, length($1) - 1) "|" $2 }
        ' "$studies/data-sets.yaml"
}

# The figures of the counter model come from some of Powmon's workloads.
keep_powmon_workloads() {
    awk -F '\t' 'NR == FNR { kept[$0]; next } FNR == 1 || $3 in kept' "$studies/powmon-workloads.txt" -
}

mapfile -t files < <(list_files)
for name in "$@"; do
    printf '%s\n' "${files[@]}" | cut -d '|' -f 1 | grep -Fx -- "$name" >/dev/null ||
        { echo "error: there is no set '$name'; $studies/data-sets.yaml lists them" >&2; exit 2; }
done
status=0
for entry in "${files[@]}"; do
    IFS='|' read -r name repository commit folder path checksum <<<"$entry"
    [[ $# -eq 0 || " $* " == *" $name "* ]] || continue
    file=$data/$name/$path
    [[ -e $file ]] && continue
    if printf '%s\n' "${files[@]}" | grep "^$name|.*|derived_" >/dev/null; then
        [[ $path == derived_* ]] && echo "$name is a table made from raw logs, and is left out; data-sets.yaml has its columns"
        continue
    fi
    if [[ ! -d $scratch/$commit ]]; then
        git init -q "$scratch/$commit"
        git -C "$scratch/$commit" fetch -q --depth 1 "https://$repository" "$commit"
    fi
    git -C "$scratch/$commit" show "$commit:$folder$path" |
        if [[ $name == xu3-powmon ]]; then keep_powmon_workloads; else cat; fi >"$scratch/file"
    if [[ $(sha256sum <"$scratch/file") != "$checksum"* ]]; then
        echo "error: $name/$path is not the file that the recorded figures came from, and is left out" >&2
        status=1
        continue
    fi
    mkdir -p "$(dirname "$file")"
    mv "$scratch/file" "$file"
    echo "$file"
done
exit $status
