#pragma once

#include <array>
#include <string>
#include <vector>

#include "workloads/description/buffer.hpp"
#include "workloads/description/image.hpp"
#include "workloads/description/kernel_facts.hpp"
#include "workloads/description/kernel_source.hpp"
#include "workloads/description/workload.hpp"

namespace soctwin {

struct KernelArgument {
    KernelParameter::Kind kind = KernelParameter::Kind::value;
    /// For a global argument: its index among the program's buffers.
    std::size_t buffer = 0;
    /// For a global argument: the kernel may write through it.
    bool is_written = true;
    std::vector<std::byte> value;
    std::size_t local_bytes = 0;
    Place place;
    /// For a global argument that is only a part of its buffer: where that starts, and its bytes. Both are 0 otherwise.
    std::uint64_t offset = 0;
    std::uint64_t size = 0;
    std::optional<ImageShape> image = {};
    /// Each of these two is of the kind `value`.
    std::optional<Sampler> sampler = {};
    bool is_null_pointer = false;
    /// For a whole number of that type: what each launch after an iteration's first adds to it.
    double step = 0;
    const ElementType* stepped_type = nullptr;
    /// Each launch takes its value from the file of values.
    bool is_recorded = false;

    bool varies() const { return is_recorded || stepped_type != nullptr; }
};

/// What it takes to enqueue one launch.
struct KernelCall {
    /// Its index among the program's sources.
    std::size_t source = 0;
    /// For the OpenCL compiler.
    std::string options;
    std::vector<KernelArgument> arguments;
    std::array<std::uint64_t, 3> offset{};
    /// The file promises that each work-group writes the same elements in every iteration, and that no other
    /// work-group reads or writes them.
    bool is_disjoint = false;
    KernelFacts facts;

    /// An image goes back into its buffer whole, so such a launch cannot be split.
    bool writes_an_image() const;
};

/// Raw bytes, in the order in which an iteration's commands take them.
struct DataFile {
    std::filesystem::path path;
    Place place;
};

/// A workload with its source and data: all that running it takes.
struct KernelProgram {
    Workload workload;
    std::vector<KernelSource> sources;
    std::vector<Buffer> buffers;
    /// One per launch.
    std::vector<KernelCall> calls;
    /// For `set`, for recorded arguments, and for `expect`.
    DataFile inputs;
    DataFile values;
    DataFile outputs;
    /// Its kernels are Polybench's, which have a reference in C++.
    bool has_reference = false;
};

/// A call's source, after a #define for each -D in its options.
std::string text_with_macros(const KernelProgram& program, const KernelCall& call);

/// Reads a workload document and opens its sources. Arguments are checked against the kernels' parameters.
KernelProgram read_kernel_program(const yaml::Value& document);

}  // namespace soctwin
