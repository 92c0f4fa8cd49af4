#pragma once

#include <string>
#include <vector>

namespace soctwin::test {

/// Over all launches of one iteration.
struct PolybenchCounts {
    std::string name;
    std::size_t kernels;
    double flops;
    double loads;
    double stores;
};

/// Worked out by hand from the programs' definitions.
inline std::vector<PolybenchCounts> polybench_counts(double n) {
    const double n2 = n * n;
    const double n3 = n2 * n;
    const double inner2 = (n - 2) * (n - 2);
    const double inner3 = inner2 * (n - 2);
    const double above_diagonal = n * (n - 1) / 2;
    const double triangle = n * (n + 1) / 2;
    return {
        {"2dconv", 1, 17 * inner2, 9 * inner2, inner2},
        {"3dconv", 1, 29 * inner3, 15 * inner3, inner3},
        // Each sum is added up in its output, so there is a store at every step.
        {"2mm", 2, 4 * n3, 4 * n3, 2 * n3 + 2 * n2},
        {"3mm", 3, 6 * n3, 6 * n3, 3 * n3 + 3 * n2},
        {"atax", 2, 4 * n2, 4 * n2, 2 * n2 + 2 * n},
        {"bicg", 2, 4 * n2, 4 * n2, 2 * n2 + 2 * n},
        // Nothing is stored before the loop, so the compiler loads the sum again at every step.
        {"mvt", 2, 4 * n2, 6 * n2, 2 * n2},
        {"gemm", 1, 3 * n3 + n2, 2 * n3 + n2, n3 + n2},
        // Its two outputs may be one array, so each is loaded again at every step, and so is x.
        {"gesummv", 1, 4 * n2 + 3 * n, 6 * n2 + n, 2 * n2 + 3 * n},
        {"syrk", 1, 3 * n3 + n2, 2 * n3 + n2, n3 + n2},
        {"syr2k", 1, 6 * n3 + n2, 4 * n3 + n2, n3 + n2},
        {"corr", 4, 8 * n2 + 3 * n + 2 * n * above_diagonal, 6 * n2 + 2 * n * above_diagonal,
         3 * n2 + 5 * n + (n + 2) * above_diagonal},
        {"covar", 3, 2 * n2 + n + 2 * n * triangle, 3 * n2 + 2 * n * triangle, 2 * n2 + 2 * n + (n + 2) * triangle},
    };
}

}  // namespace soctwin::test
