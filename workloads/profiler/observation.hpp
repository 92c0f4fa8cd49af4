#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "common/demand.hpp"

// What a sample of a launch showed, before it is summed up as a demand. Counts are those of the mean work-item.
namespace soctwin::profiler {

using Id = std::array<std::uint64_t, 3>;

struct Arithmetic {
    double flops = 0;
    /// The same in whole vectors.
    double vector_flops = 0;
    double double_flops = 0;
    double integer_ops = 0;
    /// Those of them on vectors, and the sum of those vectors' sizes.
    double vector_integer_ops = 0;
    double vector_integer_bytes = 0;
    double divisions = 0;
    double functions = 0;
    double atomics = 0;
    double barriers = 0;
    /// Operations by OpenCL type, such as "float4".
    std::map<std::string, double> by_type;

    void add(const Arithmetic& other, double times);
};

/// In the order of Oclgrind's address spaces.
enum class Space { private_memory, global, constant, local };
inline constexpr std::array<const char*, 4> space_names{"private", "global", "constant", "local"};

/// Where one work-item first met a reference.
struct FirstTouch {
    /// Equal if the enclosing loops were at the same iterations.
    std::uint64_t iterations = 0;
    double address = 0;
};

/// One instruction's loads from one buffer, or its stores. Addresses and steps are in bytes.
struct Site {
    std::size_t buffer = 0;
    bool is_store = false;
    double element = 0;
    double count = 0;
    /// The enclosing loops, outermost first, and for each some steps of the address per iteration.
    std::vector<std::size_t> loops;
    std::vector<std::vector<double>> loop_steps;
    std::map<Id, FirstTouch> first_touches;
    double lowest = 0;
    double highest = 0;
    /// The addresses of consecutive work-items, with no iteration left out.
    std::vector<std::uint64_t> window;
};

struct GroupWork {
    /// In the order of the range.
    std::uint64_t group = 0;
    /// Of its mean item.
    double instructions = 0;
};

/// Consecutive work-groups that do what the others do not.
struct GatheredWork {
    std::uint64_t first = 0;
    std::uint64_t groups = 0;
    /// Of their mean item.
    double instructions = 0;
};

struct SplitVerdict {
    /// The last dimension along which the range may be cut; absent if there is none.
    std::optional<std::size_t> dimension;
    /// Why there is none.
    std::string obstacle;
};

struct Observation {
    Arithmetic arithmetic;
    /// By `Space`.
    std::array<double, 4> loads{};
    std::array<double, 4> stores{};
    double local_bytes = 0;
    std::optional<double> toggle_rate;
    /// Mean trip counts, by the index that sites use.
    std::vector<double> trips;
    std::vector<Site> sites;
    std::vector<GroupWork> groups;
    /// None of `groups` is among them.
    std::vector<GatheredWork> gathered;
    SplitVerdict split;

    std::uint64_t sampled_items = 0;
    std::uint64_t instructions = 0;
    /// Every iteration of every work-item ran.
    bool is_exact = false;
    std::vector<std::string> warnings;
};

}  // namespace soctwin::profiler
