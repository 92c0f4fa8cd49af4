#!/usr/bin/env bash
# armhf-sysroot.sh FOLDER: unpacks the armhf libraries of the bridge into FOLDER.
# Installing them would remove the host's own, so apt works here with private lists and installs nothing.
set -euo pipefail
sysroot=$1
packages=(libyaml-cpp-dev libcsv-dev libarchive-dev libfmt-dev libcli11-dev nlohmann-json3-dev opencl-c-headers)
[[ -f $sysroot/complete && $(<"$sysroot/complete") == "${packages[*]}" ]] && exit

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
chmod go+rx "$work"
mkdir -p "$work/lists/partial" "$work/cache" "$sysroot"
apt=(apt-get -qq -o APT::Architecture=armhf -o APT::Architectures=armhf -o "APT::Sandbox::User=$(id -un)"
    -o "Dir::State::Lists=$work/lists" -o "Dir::Cache=$work/cache" -o Dir::State::status=/dev/null)
"${apt[@]}" update >&2 || true
if ! (cd "$work" && "${apt[@]}" download "${packages[@]}"); then
    echo "error: apt's sources have no armhf packages. On Ubuntu, add its ports archive for armhf." >&2
    exit 1
fi
for package in "$work"/*.deb; do dpkg -x "$package" "$sysroot"; done
echo "${packages[*]}" >"$sysroot/complete"
