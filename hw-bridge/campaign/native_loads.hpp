#pragma once

#include <functional>
#include <string>
#include <vector>

// What a CPU core runs for a microbenchmark, so that a board needs no OpenCL for it.

namespace soctwin::bridge {

/// A few milliseconds of work. Returns how much: flops, bytes or loads.
using NativeStep = std::function<double()>;

struct NativeLoad {
    std::string name;
    /// The one of the microbenchmark's sizes that it takes.
    std::string size;
    /// Called on the core that will run it, one of `cores`.
    NativeStep (*prepare)(double size, std::size_t cores);
};

const std::vector<NativeLoad>& native_loads();

}  // namespace soctwin::bridge
