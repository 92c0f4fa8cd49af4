#include "hw-bridge/opencl/verify.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstring>

#include "common/text/strings.hpp"
#include "workloads/polybench/reference.hpp"

namespace soctwin::bridge {
namespace {

/// Reals may differ by this much, since devices round and fuse operations differently. Whole numbers may not.
constexpr double verify_tolerance = 1e-4;
/// Polybench's inputs are near 1, so the mean of a centred column is rounding noise on this scale, times the tolerance.
constexpr double reference_least_scale = 0.1;

/// Some of a buffer's bytes, as they are and as they should be.
struct Stretch {
    const std::byte* found;
    const std::byte* expected;
    std::uint64_t first;
    std::uint64_t bytes;
};

double root_mean_square(const ElementType& type, const std::byte* content, std::uint64_t count) {
    double sum = 0;
    for (std::uint64_t i = 0; i < count; ++i) {
        const double value = type.load(content + i * type.bytes);
        if (std::isfinite(value * value)) sum += value * value / static_cast<double>(count);
    }
    return std::sqrt(sum);
}

void compare(const Buffer& buffer, const Stretch& stretch, double least_scale, Verification& verdict) {
    const auto [found, expected, start, bytes] = stretch;
    if (std::memcmp(found, expected, static_cast<std::size_t>(bytes)) == 0) return;
    const bool is_aligned = start % buffer.type->bytes == 0 && bytes % buffer.type->bytes == 0;
    const ElementType& type = is_aligned ? *buffer.type : *element_type_named("uchar");
    const double scale = std::max(root_mean_square(type, expected, bytes / type.bytes), least_scale);
    std::uint64_t wrong = 0;
    std::string first;
    for (std::size_t at = 0; at < bytes; at += type.bytes) {
        if (std::memcmp(found + at, expected + at, type.bytes) == 0) continue;
        const double is = type.load(found + at);
        const double ought = type.load(expected + at);
        if (type.is_real) {
            if (is == ought || (std::isnan(is) && std::isnan(ought))) continue;
            const double error = std::abs(is - ought) / std::max(std::abs(ought), scale);
            if (std::isfinite(error)) verdict.largest_error = std::max(verdict.largest_error, error);
            if (error <= verify_tolerance) continue;
        }
        if (wrong++ == 0) first = fmt::format("element {} is {:.9g}, not {:.9g}", (start + at) / type.bytes, is, ought);
    }
    if (wrong > 0 && verdict.mismatch.empty()) {
        verdict.mismatch = fmt::format("{} of the {} elements of {} differ from {}; {}", wrong, bytes / type.bytes,
                                       quote(buffer.name), verdict.against, first);
    }
}

void compare(const Buffer& buffer, const HostArray& found, const HostArray& expected, double least_scale,
             Verification& verdict) {
    compare(buffer, {found.data(), expected.data(), 0, found.size()}, least_scale, verdict);
}

bool has_own_output(const Workload& workload) {
    const auto expects = [](const HostCommand& command) { return command.kind == HostCommand::Kind::expect; };
    return workload.host_program &&
           std::any_of(workload.host_program->commands.begin(), workload.host_program->commands.end(), expects);
}

Verification compare_with_own_output(const KernelProgram& program, CoExecution& execution) {
    Verification verdict;
    verdict.against = "the program's own output";
    execution.run_and_compare([&](const HostCommand& command, const std::byte* found, const std::byte* expected) {
        compare(program.buffers[command.from->buffer], {found, expected, command.from->offset, command.bytes}, 0,
                verdict);
    });
    const auto has_atomics = [](const KernelCall& call) { return !call.facts.global_atomic.empty(); };
    if (!verdict.mismatch.empty() &&
        (!execution.is_repeatable() || std::any_of(program.calls.begin(), program.calls.end(), has_atomics)))
        verdict.mismatch += ". With atomics or a race, the program itself may differ so from run to run";
    return verdict;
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

}  // namespace

bool agree(const HostArray& found, const HostArray& expected, std::string_view type_name) {
    const auto agrees_as = [&](const ElementType* type) {
        Buffer buffer;
        buffer.type = type;
        Verification verdict;
        compare(buffer, found, expected, 0, verdict);
        return verdict.mismatch.empty();
    };
    const ElementType* known = element_type_named(type_name.substr(0, type_name.find_first_of("123468")));
    return known != nullptr ? agrees_as(known)
                            : agrees_as(element_type_named("float")) || agrees_as(element_type_named("double"));
}

std::vector<HostArray> run_whole(const KernelProgram& program, Target alone, ExecutionOptions options) {
    alone.lanes.resize(1);
    options.memory.reset();
    CoExecution execution{program, {alone}, {SplitMethod::shares, {1}}, Layout::contiguous, options};
    if (execution.run(program.workload.iterations).was_stopped) throw RunError{"the run to verify against was stopped"};
    std::vector<HostArray> arrays;
    for (std::size_t i = 0; i < program.buffers.size(); ++i) arrays.push_back(execution.content(i));
    return arrays;
}

Verification compare_with_expected(const KernelProgram& program, CoExecution& finished) {
    Verification verdict;
    verdict.against = "a run on one device";
    for (std::size_t i = 0; i < finished.expected().size(); ++i)
        compare(program.buffers[i], finished.content(i), finished.expected()[i], 0, verdict);
    return verdict;
}

Verification verify(const KernelProgram& program, CoExecution& finished, const Target& alone,
                    const ExecutionOptions& options) {
    if (has_own_output(program.workload)) return compare_with_own_output(program, finished);
    Verification verdict;
    verdict.against = program.has_reference ? "the C++ reference" : fmt::format("a run on {} alone", quote(alone.name));
    const std::vector<HostArray> expected =
        program.has_reference ? reference_results(program) : run_whole(program, alone, options);
    for (std::size_t i = 0; i < program.buffers.size(); ++i) {
        compare(program.buffers[i], finished.content(i), expected[i], program.has_reference ? reference_least_scale : 0,
                verdict);
    }
    return verdict;
}

}  // namespace soctwin::bridge
