#pragma once

#include <string>

#include "hw-bridge/opencl/co_execution.hpp"

namespace soctwin::bridge {

struct Verification {
    /// What the results were compared with.
    std::string against;
    /// The largest difference between reals, relative to the element or to its buffer's root mean square.
    double largest_error = 0;
    /// Empty if every buffer agrees.
    std::string mismatch;
};

/// Whether two results differ by rounding at most. A type that is not one of OpenCL's may be either kind of real.
bool agree(const HostArray& found, const HostArray& expected, std::string_view type_name);

/// The buffers after all iterations on that device alone.
std::vector<HostArray> run_whole(const KernelProgram& program, Target alone, ExecutionOptions options);

/// Compares every buffer of a finished run with what the check of its splits expects, if there was such a check.
Verification compare_with_expected(const KernelProgram& program, CoExecution& finished);

/// Runs a recorded program again, and compares with what it read back. For any other, compares every buffer of the
/// finished run with the C++ reference or, without one, with a run on `alone`.
Verification verify(const KernelProgram& program, CoExecution& finished, const Target& alone,
                    const ExecutionOptions& options);

}  // namespace soctwin::bridge
