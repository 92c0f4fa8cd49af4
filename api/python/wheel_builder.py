"""The build backend that pyproject.toml names. It needs no Python package, so pip downloads nothing to build.

The wheel holds the module, the programs and the bundled files, and uses the system's shared libraries.
"""
from __future__ import annotations

import base64
import hashlib
import os
import pathlib
import re
import subprocess
import sys
import sysconfig
import tempfile
import zipfile

SOURCE = pathlib.Path(__file__).resolve().parents[2]

METADATA = """Metadata-Version: 2.1
Name: soctwin
Version: {version}
Summary: Simulator and digital twin of mobile SoCs
License: Apache-2.0
Requires-Python: >=3.9
Requires-Dist: pandas
Provides-Extra: gymnasium
Requires-Dist: gymnasium; extra == "gymnasium"
"""


def cmake(*words: object) -> None:
    subprocess.run(["cmake", *map(str, words)], check=True)


def install(build: pathlib.Path, stage: pathlib.Path) -> None:
    """The package's folder is also the programs' prefix."""
    cmake("--install", build, "--strip", "--component", "python", "--prefix", stage / "prefix")
    package = stage / "prefix/lib/python3/dist-packages/soctwin"
    if not package.exists():
        sys.exit("error: CMake found no pybind11, or no headers of this Python; install pybind11-dev and python3-dev")
    for component in "host", "bridge", "data":
        cmake("--install", build, "--strip", "--component", component, "--prefix", package)
    (stage / "wheel").mkdir()
    package.rename(stage / "wheel/soctwin")


def pack(root: pathlib.Path, folder: pathlib.Path) -> str:
    found = re.search(r"project\(soctwin VERSION (\S+)", (SOURCE / "CMakeLists.txt").read_text())
    assert found is not None
    python = f"cp{sys.version_info.major}{sys.version_info.minor}"
    tag = f"{python}-{python}-{re.sub(r'[-.]', '_', sysconfig.get_platform())}"
    info = root / f"soctwin-{found[1]}.dist-info"
    info.mkdir()
    (info / "METADATA").write_text(METADATA.format(version=found[1]))
    (info / "WHEEL").write_text(f"Wheel-Version: 1.0\nGenerator: soctwin\nRoot-Is-Purelib: false\nTag: {tag}\n")
    (info / "entry_points.txt").write_text("[console_scripts]\nsoctwin = soctwin.__main__:main\n")
    name = f"soctwin-{found[1]}-{tag}.whl"
    record = [f"{info.name}/RECORD,,"]
    with zipfile.ZipFile(folder / name, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as wheel:
        for file in sorted(each for each in root.rglob("*") if each.is_file()):
            digest = base64.urlsafe_b64encode(hashlib.sha256(file.read_bytes()).digest()).decode().rstrip("=")
            record.append(f"{file.relative_to(root)},sha256={digest},{file.stat().st_size}")
            wheel.write(file, file.relative_to(root))
        wheel.writestr(f"{info.name}/RECORD", "\n".join(record) + "\n")
    return name


def build_wheel(wheel_directory: str, config_settings: dict[str, str] | None = None,
                metadata_directory: str | None = None) -> str:
    """The setting `build` names a finished CMake build for this Python, which is then packed as it is."""
    finished = (config_settings or {}).get("build")
    with tempfile.TemporaryDirectory() as scratch:
        build = pathlib.Path(finished or os.path.join(scratch, "build"))
        if not finished:
            cmake("-S", SOURCE, "-B", build, "-DSOCTWIN_BUILD_TESTS=OFF", f"-DPython_EXECUTABLE={sys.executable}")
            cmake("--build", build, "--parallel", os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL", os.cpu_count() or 1))
        install(build, pathlib.Path(scratch))
        return pack(pathlib.Path(scratch, "wheel"), pathlib.Path(wheel_directory))


def build_sdist(sdist_directory: str, config_settings: dict[str, str] | None = None) -> str:
    sys.exit("error: the repository is the source distribution; build a wheel from it with 'pip wheel'")
