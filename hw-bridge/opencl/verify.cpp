#include "hw-bridge/opencl/verify.hpp"

#include <fmt/core.h>

#include <cmath>
#include <cstring>

#include "common/text/strings.hpp"
#include "workloads/polybench/reference.hpp"

namespace soctwin::bridge {
namespace {

/// Polybench's inputs are near 1, so the mean of a centred column is rounding noise on this scale, times the tolerance.
constexpr double reference_least_scale = 0.1;

double root_mean_square(const Buffer& buffer, const std::byte* content) {
    double sum = 0;
    for (std::uint64_t i = 0; i < buffer.count; ++i) {
        const double value = buffer.type->load(content + i * buffer.type->bytes);
        if (std::isfinite(value * value)) sum += value * value / static_cast<double>(buffer.count);
    }
    return std::sqrt(sum);
}

void compare(const Buffer& buffer, const HostArray& found, const HostArray& expected, double least_scale,
             Verification& verdict) {
    if (std::memcmp(found.data(), expected.data(), found.size()) == 0) return;
    const ElementType& type = *buffer.type;
    const double scale = std::max(root_mean_square(buffer, expected.data()), least_scale);
    std::uint64_t wrong = 0;
    std::string first;
    for (std::size_t at = 0; at < found.size(); at += type.bytes) {
        if (std::memcmp(found.data() + at, expected.data() + at, type.bytes) == 0) continue;
        const double is = type.load(found.data() + at);
        const double ought = type.load(expected.data() + at);
        if (type.is_real) {
            if (is == ought || (std::isnan(is) && std::isnan(ought))) continue;
            const double error = std::abs(is - ought) / std::max(std::abs(ought), scale);
            if (std::isfinite(error)) verdict.largest_error = std::max(verdict.largest_error, error);
            if (error <= verify_tolerance) continue;
        }
        if (wrong++ == 0) first = fmt::format("element {} is {:.9g}, not {:.9g}", at / type.bytes, is, ought);
    }
    if (wrong > 0 && verdict.mismatch.empty()) {
        verdict.mismatch = fmt::format("{} of the {} elements of {} differ from {}; {}", wrong, buffer.count,
                                       quote(buffer.name), verdict.against, first);
    }
}

std::vector<HostArray> reference_results(const KernelProgram& program) {
    std::vector<HostArray> arrays;
    std::vector<std::byte*> contents;
    for (const Buffer& buffer : program.buffers) {
        contents.push_back(arrays.emplace_back(buffer.bytes()).data());
        fill(buffer, contents.back());
    }
    for (std::uint64_t iteration = 0; iteration < program.workload.iterations; ++iteration) {
        for (std::size_t launch = 0; launch < program.calls.size(); ++launch) run_reference(program, launch, contents);
    }
    return arrays;
}

std::vector<HostArray> one_device_results(const KernelProgram& program, Target alone, ExecutionOptions options) {
    alone.lanes.resize(1);
    options.memory.reset();
    CoExecution execution{program, {alone}, {SplitMethod::shares, {1}}, Layout::contiguous, options};
    if (execution.run(program.workload.iterations).was_stopped) throw RunError{"the run to verify against was stopped"};
    std::vector<HostArray> arrays;
    for (std::size_t i = 0; i < program.buffers.size(); ++i) arrays.push_back(execution.content(i));
    return arrays;
}

}  // namespace

Verification compare_with_expected(const KernelProgram& program, CoExecution& finished) {
    Verification verdict;
    verdict.against = "a run on one device";
    for (std::size_t i = 0; i < finished.expected().size(); ++i)
        compare(program.buffers[i], finished.content(i), finished.expected()[i], 0, verdict);
    return verdict;
}

Verification verify(const KernelProgram& program, CoExecution& finished, const Target& alone,
                    const ExecutionOptions& options) {
    Verification verdict;
    verdict.against = program.has_reference ? "the C++ reference" : fmt::format("a run on {} alone", quote(alone.name));
    const std::vector<HostArray> expected =
        program.has_reference ? reference_results(program) : one_device_results(program, alone, options);
    for (std::size_t i = 0; i < program.buffers.size(); ++i) {
        compare(program.buffers[i], finished.content(i), expected[i], program.has_reference ? reference_least_scale : 0,
                verdict);
    }
    return verdict;
}

}  // namespace soctwin::bridge
