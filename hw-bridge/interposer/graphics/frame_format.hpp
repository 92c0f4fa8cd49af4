#pragma once

#include <array>
#include <cstdint>

// What a process leaves in the record folder for each graphics API that it uses. Both files are whole after a crash.
//
// NAME.counts is an array of CallCount. NAME.frames has one record a line, its fields apart by tabs. Times are
// seconds on CLOCK_MONOTONIC, and running times are totals so far.
//   start    TIME                of the first call
//   device   NAME TIMING         TIMING is "queries" or "fences"
//   call     NAME START END      only a long one
//   segment  END KIND THREAD WORKING RUNNING PROCESS-RUNNING CALLS SEGMENT
//   gpu      SEGMENT START LENGTH
// A segment ends as the program presents (KIND "present"), or as it waits for all its work on the GPU
// ("drain") or for some ("wait"). WORKING is the thread's running time outside such waits. The GPU's work starts no
// sooner than START.

namespace soctwin::bridge {

struct CallCount {
    std::uint64_t calls;
    std::array<char, 120> name;
};

/// "queries" or "fences", in place of the interposer's own choice.
inline constexpr const char* gpu_timing_variable = "SOCTWIN_GPU_TIMING";

}  // namespace soctwin::bridge
