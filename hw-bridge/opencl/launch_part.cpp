#include "hw-bridge/opencl/launch_part.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "common/text/strings.hpp"

namespace soctwin::bridge {
namespace {

std::string prelude_for(const LaunchPart::Setup& setup) {
    if (setup.is_alone && !setup.piece_time) return "";
    const KernelCall& call = setup.program.calls[setup.launch];
    return prelude(
        {setup.program.workload.launches[setup.launch].range, call.offset, call.facts.asks_range_size, setup.deal});
}

std::uint64_t wave_of(const OpenClDevice& device, const BoundKernel& kernel, const NdRange& range) {
    const std::uint64_t per_unit = device.type == "cpu" ? 1 : kernel.largest_group() / range.group_size();
    return device.compute_units * std::max<std::uint64_t>(per_unit, 1);
}

std::vector<Box> enqueues_of(const Launch& launch, GroupRange groups, bool is_dealt) {
    std::vector<Box> boxes;
    const std::uint64_t per_slice = launch.groups_per_slice();
    for (std::uint64_t first = groups.first, end = first + groups.count; first < end;) {
        const GroupRange slice{first, std::min(end - first, per_slice - first % per_slice)};
        const auto own = is_dealt ? std::vector{dealt_box(launch.range, slice)} : boxes_of(launch.range, slice);
        boxes.insert(boxes.end(), own.begin(), own.end());
        first += slice.count;
    }
    return boxes;
}

}  // namespace

LaunchPart::LaunchPart(const Setup& setup)
    : launch_{setup.program.workload.launches[setup.launch]},
      call_{setup.program.calls[setup.launch]},
      device_{setup.device.device()},
      options_{setup.options},
      is_dealt_{!setup.deal.counts.empty()},
      kernel_{setup.device, setup.program, setup.launch, prelude_for(setup), setup.memory},
      local_{launch_.range.local},
      wave_{wave_of(device_, kernel_, launch_.range)},
      sizer_{setup.piece_time, wave_} {
    while (!kernel_.accepts(local_)) shrink_groups();
}

void LaunchPart::shrink_groups() {
    const std::uint64_t size = local_[0] * local_[1] * local_[2];
    if (call_.facts.depends_on_group_size || size == 1) {
        throw InputError{
            launch_.place,
            fmt::format("device {} refuses work-groups of {} for {} (its limit for this kernel is {}), and "
                        "the kernel depends on their size; make 'local' smaller",
                        device_.description(), size, quote(launch_.kernel), kernel_.largest_group())};
    }
    std::uint64_t& longest = *std::max_element(local_.begin(), local_.end());
    std::uint64_t factor = 2;
    while (longest % factor != 0) ++factor;
    longest /= factor;
}

Interval LaunchPart::run_piece(GroupRange groups) {
    const std::vector<Box> boxes = enqueues_of(launch_, groups, is_dealt_);
    std::optional<Interval> interval;
    while (!(interval = kernel_.run(boxes, local_, is_dealt_ ? BoundKernel::Shape{} : call_.offset))) shrink_groups();
    if (local_ != launch_.range.local && !std::exchange(has_said_so_, true)) {
        options_.notify(fmt::format("device {} refuses work-groups of {} for {}, so it runs them in parts of {}",
                                    device_.description(), launch_.range.group_size(), quote(launch_.kernel),
                                    local_[0] * local_[1] * local_[2]));
    }
    return *interval;
}

void LaunchPart::run(GroupRange groups, const std::function<void(std::uint64_t, Interval)>& done) {
    for (std::uint64_t size = sizer_.start(groups.count); groups.count > 0 && !options_.should_stop();) {
        size = std::min(size, groups.count);
        const Interval interval = run_piece({groups.first, size});
        done(size, interval);
        groups = {groups.first + size, groups.count - size};
        size = sizer_.after(size, interval.length());
    }
}

void LaunchPart::prime(GroupRange groups) {
    // PoCL compiles once for pieces at the origin, and once for the others.
    run_piece({groups.first, 1});
    if (groups.first == 0 && groups.count > 1) run_piece({groups.count - 1, 1});
}

}  // namespace soctwin::bridge
