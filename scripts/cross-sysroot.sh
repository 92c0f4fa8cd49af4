#!/usr/bin/env bash
# cross-sysroot.sh ARCHITECTURE FOLDER: unpacks the libraries of the bridge for armhf or arm64 into FOLDER.
# Installing them would remove the host's own, so apt works here with private lists and installs nothing.
set -euo pipefail
architecture=$1
sysroot=$2
packages=(libyaml-cpp-dev libcsv-dev libarchive-dev libfmt-dev libcli11-dev nlohmann-json3-dev opencl-c-headers
    libegl-dev libgles-dev libvulkan-dev)
[[ -f $sysroot/complete && $(<"$sysroot/complete") == "${packages[*]}" ]] && exit

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
chmod go+rx "$work"
mkdir -p "$work/lists/partial" "$work/cache" "$sysroot"
apt=(apt-get -qq -o "APT::Architecture=$architecture" -o "APT::Architectures=$architecture" -o "APT::Sandbox::User=$(id -un)"
    -o "Dir::State::Lists=$work/lists" -o "Dir::Cache=$work/cache" -o Dir::State::status=/dev/null)
"${apt[@]}" update >&2 || true
if ! (cd "$work" && "${apt[@]}" download "${packages[@]}"); then
    echo "error: apt's sources have no $architecture packages. On Ubuntu, add its ports archive." >&2
    exit 1
fi
for package in "$work"/*.deb; do dpkg -x "$package" "$sysroot"; done
echo "${packages[*]}" >"$sysroot/complete"
