#include "hw-bridge/opencl/tune.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "common/text/strings.hpp"
#include "hw-bridge/opencl/piece_sizer.hpp"
#include "hw-bridge/opencl/workspace.hpp"

namespace soctwin::bridge {
namespace {

using Shape = BoundKernel::Shape;

/// Doubles the first dimension that can be, or the shortest. False if none can.
bool grow(Shape& shape, const NdRange& range, bool shortest) {
    std::uint64_t* chosen = nullptr;
    for (std::size_t d = 0; d < range.dimensions; ++d) {
        const bool divides = range.global.at(d) % (2 * shape.at(d)) == 0;
        if (divides && (chosen == nullptr || (shortest && shape.at(d) < *chosen))) chosen = &shape.at(d);
    }
    if (chosen != nullptr) *chosen *= 2;
    return chosen != nullptr;
}

/// For each power of two up to `largest`: the widest shape of that size that divides the range, and the squarest.
std::vector<Shape> candidate_shapes(const NdRange& range, std::uint64_t largest) {
    std::vector<Shape> shapes;
    Shape widest{1, 1, 1};
    Shape squarest = widest;
    for (std::uint64_t size = 1; size <= largest; size *= 2) {
        shapes.push_back(widest);
        if (squarest != widest) shapes.push_back(squarest);
        if (!grow(widest, range, false) || !grow(squarest, range, true)) break;
    }
    return shapes;
}

/// Nothing if the device refuses the shape.
std::optional<Seconds> time_launch(const BoundKernel& kernel, const NdRange& range, const Shape& offset,
                                   const Target& target) {
    const std::uint64_t per_unit = std::max<std::uint64_t>(kernel.largest_group() / range.group_size(), 1);
    PieceSizer sizer{target.piece_time(), target.lanes[0].device->compute_units * per_unit};
    Seconds total;
    for (std::uint64_t first = 0, size = sizer.start(range.groups()); first < range.groups();) {
        size = std::min(size, range.groups() - first);
        const auto interval = kernel.run(boxes_of(range, {first, size}), range.local, offset);
        if (!interval) return std::nullopt;
        total += interval->length();
        first += size;
        size = sizer.after(size, interval->length());
    }
    return total;
}

TunedLaunch tune_launch(const KernelProgram& program, std::size_t launch, const Target& target, Workspace& workspace,
                        const TuneOptions& options) {
    const KernelCall& call = program.calls[launch];
    NdRange range = program.workload.launches[launch].range;
    const std::string text = target.watchdog ? prelude({range, call.offset, call.facts.asks_range_size, {}}) : "";
    const BoundKernel kernel{workspace.device(0), program, launch, text, workspace.memory_of(0)};
    TunedLaunch tuned{
        kernel.largest_group(), {}, call.facts.depends_on_group_size || program.workload.has_other_ranges(launch)};
    std::vector<Shape> shapes{range.local};
    for (const Shape& shape :
         candidate_shapes(range, tuned.is_fixed ? 0 : std::min(options.largest_group, tuned.largest_group))) {
        if (shape != shapes[0]) shapes.push_back(shape);
    }
    for (const Shape& shape : shapes) {
        range.local = shape;
        std::optional<Seconds> fastest;
        for (std::uint64_t i = 0; i < options.repeats && kernel.accepts(shape); ++i) {
            if (options.is_too_hot())
                throw RunError{"tuning was stopped, since the board reached the limit of --stop-at"};
            const auto time = time_launch(kernel, range, call.offset, target);
            if (!time) break;
            fastest = std::min(*time, fastest.value_or(*time));
            // The first run may have included compiling. After it, a clear loser needs no more.
            if (i > 0 && !tuned.tried.empty() && *fastest > 2 * tuned.best().time) break;
        }
        if (fastest) tuned.tried.push_back({shape, *fastest});
    }
    if (tuned.tried.empty()) {
        throw InputError{
            program.workload.launches[launch].place,
            fmt::format("{} refuses the work-group size, on which the kernel depends; make 'local' at most {}",
                        quote(target.name), tuned.largest_group)};
    }
    return tuned;
}

}  // namespace

const TimedShape& TunedLaunch::best() const {
    return *std::min_element(tried.begin(), tried.end(), [](const auto& a, const auto& b) { return a.time < b.time; });
}

std::vector<TunedLaunch> tune(const KernelProgram& program, const Target& target, const TuneOptions& options) {
    Workspace workspace{program, {target.lanes[0]}, std::nullopt};
    for (std::size_t index = 0; index < program.buffers.size(); ++index) {
        SharedBuffer& buffer = workspace.buffer(index);
        buffer.prefetch({buffer.copy_of(0), ByteRanges::all_of(program.buffers[index].bytes()), {}});
    }
    // In order, so that each launch finds the inputs that the earlier ones make.
    std::vector<TunedLaunch> launches;
    workspace.on_lanes({0}, [&](std::size_t) {
        for (std::size_t launch = 0; launch < program.workload.listed_launches; ++launch) {
            launches.push_back(tune_launch(program, launch, target, workspace, options));
        }
    });
    return launches;
}

}  // namespace soctwin::bridge
