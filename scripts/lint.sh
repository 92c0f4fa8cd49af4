#!/usr/bin/env bash
# lint.sh JOBS [FILE...]: checks the given C++ files, or all code. './run lint' configures build/ first.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
jobs=$1
shift

sources() { find . \( -path './build*' -o -path './.git' \) -prune -o -type f \( "$@" \) -print | sort; }

# What the compiler sees, so most sources are checked as their unity files.
compiled_files() { sed -n 's/^ *"file": "\(.*\)",\{0,1\}$/\1/p' build/compile_commands.json | sort -u; }

# The unity file that holds a source, or else the source itself.
compiled_as() { compiled_files | xargs -d '\n' grep -lF "#include \"$(realpath "$1")\"" || realpath "$1"; }

tidy() {
    xargs -r -d '\n' -n 1 -P "$jobs" clang-tidy -p build --quiet --config-file=.clang-tidy \
        --extra-arg=-Wno-sign-conversion --extra-arg=-Wno-unknown-warning-option 2>&1 |
        sed '/^[0-9]* warnings\{0,1\} generated\.$/d'
}

if (($# > 0)); then
    clang-format --dry-run --Werror "$@"
    for file in "$@"; do [[ $file == *.h || $file == *.hpp ]] || compiled_as "$file"; done | sort -u | tidy
    exit
fi
echo "clang-format"
sources -name '*.cpp' -o -name '*.hpp' -o -name '*.c' -o -name '*.h' -o -name '*.js' | xargs -d '\n' clang-format --dry-run --Werror
echo "shellcheck"
sources -name '*.sh' -o -path ./run -o -path ./.ci/run | xargs -d '\n' shellcheck --external-sources
echo "flake8"
sources -name '*.py' | xargs -d '\n' flake8 --max-line-length 120
echo "mypy"
# The package is checked as it is built, with its generated functions.
MYPYPATH=build/python /usr/bin/python3 -m mypy --no-error-summary build/python/soctwin/*.py api/python/*.py examples/python scripts \
    hw-bridge/interposer/graphics
echo "clang-tidy"
compiled_files | tidy
