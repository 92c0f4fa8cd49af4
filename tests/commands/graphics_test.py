"""Graphics programs on Mesa's software drivers: recorded, and simulated."""
import csv
import os
import pathlib
import subprocess
import sys

import pytest

TIMINGS = pytest.mark.parametrize("game, timing", [("gl_game", "fences"), ("gl_game", "queries"),
                                                   ("vulkan_game", "fences"), ("vulkan_game", "queries")])
GAMES = pytest.mark.parametrize("game", ["gl_game", "vulkan_game"])


@pytest.fixture(autouse=True)
def software(bridge, monkeypatch, folder):
    monkeypatch.setenv("PATH", f"{bridge.path.parent}:{os.environ['PATH']}")
    monkeypatch.setenv("XDG_CACHE_HOME", str(folder))
    monkeypatch.setenv("LIBGL_ALWAYS_SOFTWARE", "1")
    monkeypatch.setenv("__EGL_VENDOR_LIBRARY_FILENAMES", "/usr/share/glvnd/egl_vendor.d/50_mesa.json")
    monkeypatch.setenv("VK_DRIVER_FILES", str(next(pathlib.Path("/usr/share/vulkan/icd.d").glob("lvp_*"))))
    monkeypatch.delenv("DISPLAY", raising=False)


def results(capture="out"):
    return dict(csv.reader(pathlib.Path(capture, "results.csv").read_text().splitlines()))


def column(name, capture="out"):
    """Without the first frame."""
    rows = csv.DictReader(pathlib.Path(capture, "frames.csv").read_text().splitlines())
    return [float(row[name]) for row in list(rows)[1:] if row[name]]


def simulate(soctwin, *flags):
    return soctwin.json("simulate", "--platform", "odroid-xu3", "--workload", "out/workload.yaml", *flags)


def test_every_gl_call_is_counted_however_it_was_found(bridge):
    bridge("record", "-o", "out", "--", "gl_game", "frames=17", "calls=100001")
    once = ("eglQueryDevicesEXT eglGetPlatformDisplay eglInitialize eglChooseConfig eglCreatePbufferSurface "
            "eglCreateContext eglMakeCurrent glCreateProgram glLinkProgram glUseProgram glGenQueries glReadPixels "
            "glGetError eglGetError eglTerminate")
    twice = "glCreateShader glShaderSource glCompileShader glAttachShader glGetUniformLocation"
    each_frame = "glClear glUniform1f glUniform1i glDrawArrays glFinish eglSwapBuffers"
    expected = {f"calls.{name}": str(count) for names, count in [
        (once, 1), (twice, 2), (each_frame, 17), ("eglGetProcAddress", 3), ("glDepthMask", 100001)]
        for name in names.split()}
    assert {name: count for name, count in results().items() if name.startswith("calls.")} == expected
    assert results()["frames"] == "17" and column("calls") == [6] * 16


def test_every_vulkan_call_of_a_frame_is_counted(bridge):
    bridge("record", "-o", "out", "--", "vulkan_game", "frames=17")
    for name in ("BeginCommandBuffer CmdBeginRenderPass CmdBindPipeline CmdPushConstants CmdDraw CmdEndRenderPass "
                 "EndCommandBuffer QueueSubmit WaitForFences ResetFences").split():
        assert results()["calls.vk" + name] == "17"
    assert results()["calls.vkCreateFence"] == results()["calls.vkCreateInstance"] == "1"
    assert (results()["frames"], results()["frame_end"]) == ("17", "wait")


@TIMINGS
def test_tracing_leaves_the_pixels_and_says_how_it_timed(bridge, game, timing):
    traced = bridge("record", "-o", "out", "--gpu-timing", timing, "--", game)
    assert traced.stdout == subprocess.check_output([game], text=True)
    # Some of llvmpipe's GL queries give impossible times, which are left out.
    timed = column("gpu_s")
    assert results()["gpu_timing"] == timing and 0 < min(timed) <= max(timed) < 60
    assert len(timed) == 9 or (game, timing) == ("gl_game", "queries")


@GAMES
def test_a_slow_frames_time_is_the_gpus_and_the_cpus_time_is_the_programs(bridge, game):
    bridge("record", "-o", "out", "--", game, "size=256", "work=100", "slow=5", "cpu_us=20000")
    gpu_s = column("gpu_s")
    assert gpu_s.index(max(gpu_s)) == 4 and gpu_s[4] > 0.5 * (column("end_s")[4] - column("start_s")[4])
    assert 0.02 <= min(column("cpu_s")) and column("cpu_s")[4] < 0.03


def test_a_programs_own_timer_queries_go_on_working(bridge):
    bridge("record", "-o", "out", "--gpu-timing", "queries", "--", "gl_game", "query=1")
    assert results()["gpu_timing"] == "fences" and len(column("gpu_s")) == 9


def test_a_swap_that_fails_is_no_frame(bridge):
    bridge("record", "-o", "out", "--", "gl_game", "bad_swap=1")
    assert (results()["frames"], results()["calls.eglSwapBuffers"]) == ("10", "20")


def test_a_program_may_close_its_descriptors_and_fork(bridge, folder):
    assert "10 frames of other processes" in bridge("record", "-o", "out", "--", "gl_game", "fork=1").stderr
    assert results()["frames"] == "10" and len(column("gpu_s")) == 9 and (folder / "saved").read_text() == ""


def test_a_program_may_probe_for_egl_and_load_it_twice(bridge):
    bridge("record", "-o", "out", "--", sys.executable, "-c", """import ctypes, _ctypes, mmap
assert not hasattr(ctypes.CDLL(None), "eglGetError")
for _ in range(2):
    egl = ctypes.CDLL("libEGL.so.1")
    assert egl.eglGetError() == 0x3000
    _ctypes.dlclose(egl._handle)
    in_its_place = mmap.mmap(-1, 1 << 16)
""")
    assert results()["calls.eglGetError"] == "2"


def test_without_swaps_a_frame_ends_at_each_wait(bridge):
    bridge("record", "-o", "out", "--", "gl_game", "swap=0")
    assert (results()["frames"], results()["frame_end"]) == ("10", "wait")


@GAMES
def test_a_crash_leaves_a_capture_that_opens(bridge, soctwin, game):
    assert "the capture is kept" in bridge("record", "-o", "out", "--", game, "crash=6", status=1).stderr
    assert results()["frames"] == results().get("calls.glDrawArrays", results().get("calls.vkCmdDraw")) == "6"
    soctwin("report", "out", "-o", "page.html")
    assert simulate(soctwin)["applications"]["game"]["frames"] == 6


@GAMES
def test_a_capped_program_keeps_its_rate_in_the_twin_for_half_an_hour(bridge, soctwin, game):
    bridge("record", "-o", "out", "--", game, "frames=20", "rate=10")
    result = simulate(soctwin, "--duration", "30min", "--governor", "big=ondemand")
    assert result["sustained"]["last_hz"] == pytest.approx(10, rel=0.1)


@pytest.mark.parametrize("words, call", [(("vkcube", "--c", "30"), "vkQueuePresentKHR"),
                                         (("glmark2-es2", "-s", "64x64", "-b", "build:nframes=30"), "eglSwapBuffers")])
def test_debians_programs_record_and_simulate(bridge, soctwin, words, call):
    done = subprocess.run(["xvfb-run", "-a", bridge.path, "record", "--json", "-o", "out", "--", *words],
                          capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stderr
    assert results()["frames"] == results()["calls." + call] == "30"
    assert simulate(soctwin)["applications"]["game"]["frames"] == 30


def test_a_campaign_runs_the_bundled_loads_and_a_users_own(bridge, write):
    write("mine.yaml", "extends: fragment\nmeasure: {experiment: mine}\n"
          "graphics: {fragment: 'void main() { gl_FragColor = vec4(STEPS); }'}")
    write("c.yaml", """platform: odroid-xu3
experiments:
  - {name: draw, devices: gpu, duration: 0.5 s, sizes: {steps: 1, draws: 1, frames_per_s: 2},
     each: {load: [vertex, fragment, texture]}}
  - {name: mine, load: mine.yaml, devices: gpu, duration: 1 s, sizes: {pixels: 10, draws: 3, frames_per_s: 5}}
""")
    bridge("campaign", "c.yaml", "-o", "out")
    for load, rate in {"vertex": "vertices", "fragment": "fragments", "texture": "texture_reads"}.items():
        assert float(results(f"out/draw-{load}")[f"{rate}_per_s.gpu"]) > 0
    assert float(results("out/mine")["fragments_per_s.gpu"]) == pytest.approx(1500, rel=0.25)
    assert float(results("out/mine")["busy_s.gpu"]) < 0.5
    assert "software renderer" in pathlib.Path("out/mine/capture.yaml").read_text()
    write("mine.yaml", "extends: fragment\ngraphics: {fragment: 'void main() { oops; }'}")
    write("c.yaml", "experiments: [{name: bad, load: mine.yaml, devices: gpu, duration: 1 s}]")
    assert "oops" in bridge("campaign", "c.yaml", "-o", "bad", status=1).stderr
