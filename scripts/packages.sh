# shellcheck shell=bash disable=SC2034
# The Debian and Ubuntu packages that ./run needs, and how it gets them.

common_packages=(g++ cmake ninja-build pkg-config libfmt-dev libyaml-cpp-dev libcsv-dev libarchive-dev libcli11-dev nlohmann-json3-dev opencl-c-headers python3)
bridge_packages=(khronos-api libegl-dev libgles-dev libvulkan-dev)
host_packages=(libsystemc-dev libeigen3-dev libboost-dev libhdf5-dev libceres-dev nettle-dev libfdt-dev libicu-dev libhowardhinnant-date-dev libjs-chart.js libonnx-dev libprotobuf-dev)
test_packages=(libgtest-dev libgmock-dev librapidcheck-dev libbenchmark-dev ocl-icd-opencl-dev device-tree-compiler libopenmpi-dev openmpi-bin python3-pytest python3-onnx time git procps)
bridge_test_packages=(pocl-opencl-icd clpeak libclblast-dev python3-pyopencl openssh-client openssh-server xz-utils libegl-mesa0 libgl1-mesa-dri mesa-vulkan-drivers glslang-tools glmark2-es2-x11 vulkan-tools xvfb xauth)
page_test_packages=(chromium chromium-driver chromium-sandbox python3-selenium python3-h5py gtkwave)
python_packages=(python3-dev pybind11-dev python3-pandas python3-matplotlib python3-pip python3-venv git)
packaging_packages=(dpkg-dev file)
fuzz_packages=(clang libclang-rt-dev)
lint_packages=(clang-format clang-tidy shellcheck flake8 mypy)

# Oclgrind, and the headers of whichever LLVM it was built with. A build from before then is configured again.
install_profiler() {
    install_packages liboclgrind-dev
    local version
    version=$(ldd /usr/lib/*/liboclgrind.so 2>/dev/null | sed -n 's/.*libLLVM[-.so]*\([0-9]*\).* =>.*/\1/p' || true)
    [[ -z $version ]] || install_packages "llvm-$version-dev"
    if [[ -f ${root:?}/build/CMakeCache.txt && ! -x $root/build/bin/soctwin-profiler ]]; then
        touch "$root/build/CMakeCache.txt"
    fi
}

install_packages() {
    if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
        if [[ ! -d ${root:?}/build ]] || ! command -v cmake >/dev/null; then
            echo "This system has no apt-get, so nothing is installed. The build needs its equivalents of:" >&2
            printf '  %s\n' "$@" >&2
        fi
        command -v cmake >/dev/null
        return
    fi

    local package installed missing=()
    # shellcheck disable=SC2016
    installed=$(dpkg-query --show --showformat='${db:Status-Status} ${Package}\n' "$@" 2>/dev/null || true)
    for package in "$@"; do
        [[ $installed$'\n' == *"installed $package"$'\n'* && $installed$'\n' != *"-installed $package"$'\n'* ]] ||
            missing+=("$package")
    done
    ((${#missing[@]} > 0)) || return 0

    local as_root=()
    if (($(id -u) != 0)); then
        if ! command -v sudo >/dev/null; then
            echo "error: packages are missing and there is no sudo. As root, run: apt-get install ${missing[*]}" >&2
            return 1
        fi
        as_root=(sudo)
    fi
    echo "Installing with apt-get: ${missing[*]}" >&2
    if [[ " ${missing[*]} " == *" openssh-server "* ]]; then
        echo "The tests start their own sshd on loopback. /etc/ssh/sshd_not_to_be_run keeps the system's off." >&2
        "${as_root[@]}" install -D -m 644 /dev/null /etc/ssh/sshd_not_to_be_run
    fi
    # One unreachable source need not stop the rest.
    "${as_root[@]}" apt-get update -qq >&2 || true
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2 </dev/null
}
