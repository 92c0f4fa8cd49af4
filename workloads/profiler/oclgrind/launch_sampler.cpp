#include "workloads/profiler/oclgrind/launch_sampler.hpp"

#include <fmt/core.h>
#include <oclgrind/Kernel.h>

#include <cstring>

#include "common/text/strings.hpp"
#include "workloads/profiler/oclgrind/range_sample.hpp"

namespace soctwin::profiler {
namespace {

constexpr std::uint64_t largest_group = 4096;
constexpr std::uint64_t limits_per_long_group = 8;

/// Gives the elements that the whole launch would have written the values of those that the sample wrote. Later
/// launches then see data like the real data, and not zeros.
void spread_results(const Buffer& buffer, std::byte* content, const std::vector<std::uint64_t>& written, double share) {
    const std::size_t bytes = buffer.type->bytes;
    std::vector<double> values(written.size());
    for (std::size_t i = 0; i < written.size(); ++i)
        values[i] = buffer.type->load(content + written[i] / bytes * bytes);
    for (std::uint64_t i = 0; i < buffer.count; ++i) {
        if (share >= 1 || scrambled_fraction(~i) < share)
            buffer.type->store(content + i * bytes, values[scramble(i) % values.size()]);
    }
}

double share_written(const Observation& seen, std::size_t buffer, double items, double bytes) {
    double stored = 0;
    for (const Site& site : seen.sites)
        stored += site.is_store && site.buffer == buffer ? site.count * site.element : 0;
    return stored * items / bytes;
}

}  // namespace

Observation WorkloadSampler::attempt(std::size_t launch, const Manner& manner, KernelShape& shape) {
    const KernelProgram& program = machine_.program();
    const NdRange& range = program.workload.launches[launch].range;
    const std::unique_ptr<oclgrind::Kernel> kernel = machine_.kernel(launch);
    shape = shape_of(*kernel->getFunction());
    Recorder recorder{shape};
    Interpreter interpreter{machine_, launch, shape, recorder, limit_};
    if (manner.forgives_overruns) interpreter.forgive_overruns();
    Observation seen;
    try {
        interpreter.during_launch(*kernel, [&] {
            const SampledLaunch sampled{interpreter, recorder, shape, range, budget_};
            seen = manner.long_group ? sample_one_group(sampled, *manner.long_group, limits_per_long_group * limit_)
                                     : sample_range(sampled, manner.may_leave_out);
        });
    } catch (const InputError&) {
        interpreter.undo();
        throw;
    }
    if (program.calls[launch].writes_an_image()) seen.split = {std::nullopt, "it writes an image"};
    seen.instructions = interpreter.instructions();
    seen.local_bytes = static_cast<double>(kernel->getLocalMemorySize());
    seen.warnings.insert(seen.warnings.end(), interpreter.overruns().begin(), interpreter.overruns().end());
    if (shape.follows_data && !unfinished_input_of(launch).empty())
        seen.warnings.push_back(unfinished_input_of(launch));
    const bool has_later = program.workload.host_program || launch + 1 < program.calls.size();
    for (std::size_t i = 0; i < program.buffers.size() && !seen.is_exact && has_later; ++i) {
        const Buffer& buffer = program.buffers[i];
        const std::vector<std::uint64_t> written = interpreter.written_to(i);
        if (written.empty()) continue;
        if (!buffer.type->is_real) {
            unfinished_.insert(i);
            continue;
        }
        const double share =
            share_written(seen, i, static_cast<double>(range.items()), static_cast<double>(buffer.bytes()));
        spread_results(buffer, machine_.content(i), written, share);
    }
    return seen;
}

std::string WorkloadSampler::unfinished_input_of(std::size_t launch) const {
    for (const KernelArgument& argument : machine_.program().calls[launch].arguments) {
        if (argument.kind != KernelParameter::Kind::global || unfinished_.count(argument.buffer) == 0) continue;
        return fmt::format(
            "its path depends on data, and an earlier launch filled {} only in part; raise --budget "
            "until that launch runs in full",
            quote(machine_.program().buffers[argument.buffer].name));
    }
    return {};
}

bool WorkloadSampler::follows_data(std::size_t launch) {
    return shape_of(*machine_.kernel(launch)->getFunction()).follows_data;
}

void WorkloadSampler::skip(std::size_t launch) {
    const KernelProgram& program = machine_.program();
    for (const KernelArgument& argument : program.calls[launch].arguments) {
        if (argument.kind == KernelParameter::Kind::global && argument.is_written &&
            !program.buffers[argument.buffer].type->is_real)
            unfinished_.insert(argument.buffer);
    }
}

void WorkloadSampler::carry_out(const HostCommand& command, Replay& replay) {
    const BufferOffset to = command.to.value();
    std::byte* target = machine_.content(to.buffer) + to.offset;
    if (command.bytes == machine_.program().buffers[to.buffer].bytes()) unfinished_.erase(to.buffer);
    if (!command.from) return replay.read(target);
    std::memmove(target, machine_.content(command.from->buffer) + command.from->offset, command.bytes);
    if (unfinished_.count(command.from->buffer) > 0) unfinished_.insert(to.buffer);
}

Observation WorkloadSampler::observe(std::size_t launch, std::uint64_t budget) {
    budget_ = budget;
    const Launch& launched = machine_.program().workload.launches[launch];
    if (launched.range.group_size() > largest_group) {
        throw InputError{launched.place,
                         fmt::format("a work-group of {} items passes the profiler's limit of {}; lower 'local'",
                                     launched.range.group_size(), largest_group)};
    }
    KernelShape shape;
    try {
        return attempt(launch, {}, shape);
    } catch (const LimitError& endless) {
        // A whole group's instructions pass the limit long before one item's would.
        if (!shape.needs_whole_groups) throw;
        return attempt(launch, {true, endless.group}, shape);
    } catch (const InputError& fault) {
        if (!shape.follows_data) throw;
        // An earlier launch's sample, or the iterations that were left out, may have computed the index.
        const std::string doubt = unfinished_input_of(launch);
        try {
            return attempt(launch, doubt.empty() ? Manner{false} : Manner{true, {}, true}, shape);
        } catch (const InputError&) {
            throw InputError{fault.what() + (doubt.empty() ? "" : ". Or the fault is the sample's: " + doubt)};
        }
    }
}

}  // namespace soctwin::profiler
