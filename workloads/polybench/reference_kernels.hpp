#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

namespace soctwin {

/// A Polybench kernel's arguments, each kind in the order of its parameters.
struct ReferenceOperands {
    std::vector<double> scalars;
    std::vector<float*> arrays;
    std::size_t n = 0;
};

struct ReferenceKernel {
    void (*compute)(const ReferenceOperands&);
    /// One character per parameter before the final `n`: 's' for a scalar, 't' for a table whose rows lie n + 1 apart,
    /// or an array's number of dimensions.
    std::string_view parameters;
};

/// Null if Polybench has no kernel of that name.
const ReferenceKernel* reference_kernel(std::string_view name);

}  // namespace soctwin
