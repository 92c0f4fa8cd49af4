#include <spawn.h>

#include <cerrno>
#include <cstdint>
#include <cstdlib>

#include "common/files/companion.hpp"
#include "tests/fuzz/parsers.hpp"

extern "C" int LLVMFuzzerInitialize(int* /*count*/, char*** /*words*/) {
    // With it, python:NAME would reach the Python program that started us.
    return unsetenv("SOCTWIN_POLICIES");
}

// libFuzzer owns the command line, so fuzz.sh names the parser and the folder in the environment.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    soctwin::test::feed_parser(std::getenv("FUZZ_PARSER"), {data, data + size}, std::getenv("FUZZ_SCRATCH"));
    return 0;
}

// The linker sends our libraries' calls here, so that no input can load a plug-in or OpenCL, or start Python.
// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming)
extern "C" void* __real_dlopen(const char* file, int mode);

extern "C" void* __wrap_dlopen(const char* file, int mode) {
    for (const char* own : {"libsoctwin-icu.so", "libsoctwin-onnx.so"}) {
        if (file != nullptr && soctwin::companion_path(own) == file) return __real_dlopen(file, mode);
    }
    // A call that fails leaves the message that callers take from dlerror.
    return __real_dlopen("/dev/null/refused", mode);
}

extern "C" int __wrap_posix_spawnp(pid_t* /*id*/, const char* /*file*/, const posix_spawn_file_actions_t* /*actions*/,
                                   const posix_spawnattr_t* /*attributes*/, char* const* /*words*/,
                                   char* const* /*environment*/) {
    return EPERM;
}
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)
