#include "hw-bridge/live/live_split.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <utility>

#include "hw-bridge/opencl/launch_part.hpp"
#include "hw-bridge/opencl/split_check.hpp"
#include "hw-bridge/opencl/verify.hpp"
#include "hw-bridge/system/clock.hpp"

namespace soctwin::bridge {
namespace {

constexpr std::uint64_t any_items = UINT64_MAX;
/// A smaller launch is not worth building its kernel again for.
constexpr std::uint64_t fewest_items = 4096;
/// The first run of a kernel may hold its compilation, so one loss says little.
constexpr int most_losses = 2;
constexpr std::size_t most_mirrors = 256;
/// A buffer may be held several times over, so the copies of those that are not in use get this part of the memory.
constexpr std::uint64_t part_of_memory = 16;
constexpr const char* too_small = "it is too small to gain";

/// A value in place of a pointer is a handle that means nothing in this process, unless it is null.
bool has_foreign_handle(const KernelCall& call, const std::vector<KernelParameter>& parameters) {
    for (std::size_t i = 0; i < std::min(parameters.size(), call.arguments.size()); ++i) {
        const std::vector<std::byte>& value = call.arguments[i].value;
        const bool is_set = std::any_of(value.begin(), value.end(), [](std::byte each) { return each != std::byte{}; });
        if (is_set && (parameters[i].kind != KernelParameter::Kind::value || starts_with(parameters[i].type, "image")))
            return true;
    }
    return parameters.size() != call.arguments.size();
}

}  // namespace

void LiveSplit::Kernel::refuse(std::uint64_t items, std::string why) {
    if (items <= unwanted_items) return;
    unwanted_items = items;
    reason = std::move(why);
}

bool LiveSplit::Kernel::is_on_one_lane() const {
    return std::count_if(shares.begin(), shares.end(), [](double share) { return share > 0; }) == 1;
}

void LiveSplit::Kernel::keep_to_one_lane() {
    const std::size_t largest = largest_share(shares);
    shares.assign(shares.size(), 0);
    shares[largest] = 1;
}

LiveSplit::Mirror::Mirror(std::string its_id, Buffer its_description, Workspace& workspace, std::size_t lanes)
    : id{std::move(its_id)}, described{std::move(its_description)}, copies{described, lanes, workspace.times()} {
    workspace.add_lanes_to(copies);
}

LiveSplit::LiveSplit(SplitLink link, const LiveSettings& settings, LiveTotals& totals)
    : link_{std::move(link)}, settings_{settings}, totals_{totals} {
    const auto [lanes, target_of] = working_lanes(settings.targets, settings.shares, settings.options);
    target_of_ = target_of;
    const Seconds start = now();
    workspace_.emplace(KernelProgram{}, lanes, settings.options.memory);
    totals_.preparing += now() - start;
}

LiveSplit::Kernel& LiveSplit::kernel_for(const SplitLink::Message& message) {
    const auto [entry, is_new] = kernels_.try_emplace({message.at(2), message[1]});
    Kernel& kernel = entry->second;
    if (!is_new) return kernel;
    const auto own = settings_.options.kernel_shares.find(message[1]);
    const std::vector<double>& shares = own != settings_.options.kernel_shares.end() ? own->second : settings_.shares;
    for (const std::size_t target : target_of_)
        kernel.shares.push_back(shares[target] / static_cast<double>(settings_.targets[target].lanes.size()));
    KernelProgram alone;
    alone.sources.push_back({sources_.at(message[2]).text, {}});
    kernel.facts =
        inspect_kernel(text_with_macros(alone, {0, sources_.at(message[2]).options, {}, {}, false, {}}), message[1]);
    kernel.parameters = kernel.facts.parameters;
    for (const OpenClDevice& device : opencl_devices()) {
        // Atomics may give another result each time on one device too.
        if (device.name == own_devices_.at(message[2]) && kernel.facts.global_atomic.empty())
            kernel.reference = &device;
    }
    if (!settings_.splits_all) kernel.refuse(fewest_items - 1, too_small);
    if (kernel.facts.prints) kernel.refuse(any_items, "it prints");
    if (!kernel.facts.global_atomic.empty() && settings_.keeps_unsafe) kernel.keep_to_one_lane();
    if (!kernel.facts.global_atomic.empty() && !kernel.is_on_one_lane())
        kernel.refuse(any_items, fmt::format("it uses {} on global memory, which no two devices share",
                                             kernel.facts.global_atomic));
    return kernel;
}

bool LiveSplit::judge(Kernel& kernel, const LiveLaunch& launch) const {
    if (launch.has_free_groups && kernel.facts.depends_on_group_size)
        kernel.refuse(any_items, "it depends on a work-group size that the runtime chooses");
    if (launch.range().groups() < 2 && !kernel.is_on_one_lane() && !settings_.keeps_unsafe)
        kernel.refuse(launch.range().items(), "it has one work-group");
    return launch.range().items() > kernel.unwanted_items;
}

void LiveSplit::evict(std::size_t kept) {
    while (mirrors_.size() > kept &&
           (mirrors_.size() > most_mirrors || mirrored_bytes_ > physical_memory_bytes() / part_of_memory)) {
        mirrored_bytes_ -= mirrors_.back().described.bytes();
        mirror_of_.erase(mirrors_.back().id);
        mirrors_.pop_back();
    }
}

std::vector<SharedBuffer*> LiveSplit::fetch(const LiveLaunch& launch) {
    std::vector<SharedBuffer*> buffers;
    for (std::size_t i = 0; i < launch.memories.size(); ++i) {
        const auto& [id, is_unchanged] = launch.memories[i];
        const auto known = mirror_of_.find(id);
        const bool is_new = known == mirror_of_.end();
        if (is_new) {
            mirror_of_[id] =
                mirrors_.emplace(mirrors_.begin(), id, launch.program.buffers[i], *workspace_, target_of_.size());
            mirrored_bytes_ += launch.program.buffers[i].bytes();
        } else {
            mirrors_.splice(mirrors_.begin(), mirrors_, known->second);
        }
        buffers.push_back(&mirrors_.front().copies);
        if (is_unchanged && !is_new) continue;
        link_.send({"send", id});
        const HostArray& content = buffers.back()->overwrite();
        link_.receive_bytes(content.data(), content.size());
    }
    evict(buffers.size());
    return buffers;
}

/// A library may pick a kernel that is right on one vendor's devices only, such as one that counts on warps.
std::string LiveSplit::disagreement(Kernel& kernel, const LiveLaunch& launch) const {
    const OpenClDevice* own = std::exchange(kernel.reference, nullptr);
    if (own == nullptr) return "";
    std::set<std::string> compared{own->name};
    std::vector<HostArray> expected;
    for (std::size_t lane = 0; lane < target_of_.size(); ++lane) {
        const Target& target = settings_.targets[target_of_[lane]];
        if (kernel.shares[lane] == 0 || !compared.insert(target.lanes.front().device->name).second) continue;
        if (expected.empty()) expected = run_whole(launch.program, whole_device(own->name, *own), settings_.options);
        const std::vector<HostArray> found = run_whole(launch.program, target, settings_.options);
        for (std::size_t i = 0; i < kernel.parameters->size(); ++i) {
            const KernelArgument& argument = launch.program.calls.front().arguments[i];
            const KernelParameter& parameter = (*kernel.parameters)[i];
            if (argument.kind == KernelParameter::Kind::global &&
                !agree(found[argument.buffer], expected[argument.buffer], parameter.type))
                return fmt::format("{} computes another {} than the program's own device", quote(target.name),
                                   quote(parameter.name));
        }
    }
    return "";
}

std::string LiveSplit::fault_of(Kernel& kernel, LiveLaunch& launch, const std::vector<Footprint>& footprints,
                                const std::vector<SharedBuffer*>& buffers) {
    const KernelCall& call = launch.program.calls.front();
    const Target& largest = settings_.targets[target_of_[largest_share(kernel.shares)]];
    if (!kernel.parameters) {
        kernel.parameters =
            signatures_.of(launch.program.sources.front().text, {call.options, largest.lanes.front().device->name},
                           launch.program.workload.launches.front().kernel);
    }
    if (!kernel.parameters || has_foreign_handle(call, *kernel.parameters))
        return "one of its arguments may be neither a buffer nor a plain value";
    const bool needs_check = !kernel.is_on_one_lane() && !is_disjoint(call, footprints) &&
                             is_checked(kernel.unproved[launch.range().global]++);
    if (!needs_check && kernel.reference == nullptr) return "";
    for (std::size_t i = 0; i < buffers.size(); ++i) {
        launch.program.buffers[i].init = Buffer::Init::memory;
        launch.program.buffers[i].content = buffers[i]->collect().data();
    }
    if (std::string fault = disagreement(kernel, launch); !fault.empty() || !needs_check) return fault;
    const SplitVerdicts verdicts = check_splits(launch.program, largest, {{0, {{kernel.shares}}}}, settings_.options);
    if (!verdicts.faults.empty() && settings_.keeps_unsafe) kernel.keep_to_one_lane();
    return verdicts.faults.empty() || settings_.keeps_unsafe ? "" : verdicts.faults.at(0);
}

std::vector<Seconds> LiveSplit::run_parts(const Kernel& kernel, const LiveLaunch& launch,
                                          const std::vector<Footprint>& footprints,
                                          const std::vector<SharedBuffer*>& buffers) {
    const Seconds start = now();
    const std::vector<GroupRange> ranges = apportion(launch.range().groups(), kernel.shares);
    std::vector<std::size_t> lanes;
    std::map<std::size_t, LaunchPart> parts;
    for (std::size_t lane = 0; lane < ranges.size(); ++lane) {
        if (ranges[lane].count == 0) continue;
        lanes.push_back(lane);
        const auto memory = [&](std::size_t buffer) { return buffers[buffer]->memory(lane); };
        parts.try_emplace(
            lane, LaunchPart::Setup{launch.program,
                                    0,
                                    workspace_->device(lane),
                                    memory,
                                    {},
                                    kernel.is_on_one_lane(),
                                    settings_.targets[target_of_[lane]].piece_time(settings_.options.piece_time),
                                    settings_.options});
    }
    totals_.preparing += now() - start;
    for (const Footprint& footprint : footprints) {
        SharedBuffer& buffer = *buffers[footprint.buffer()];
        std::vector<PartUse> uses(lanes.size());
        for (std::size_t i = 0; i < uses.size(); ++i)
            uses[i] = footprint.use_by(ranges[lanes[i]], buffer.copy_of(lanes[i]));
        buffer.begin_parts(uses);
    }
    std::vector<Seconds> busy(ranges.size());
    workspace_->on_lanes(lanes, [&](std::size_t lane) {
        parts.at(lane).run(ranges[lane], [&](std::uint64_t, Interval interval) { busy[lane] += interval.length(); });
    });
    for (const std::size_t lane : lanes) totals_.work_groups[target_of_[lane]] += ranges[lane].count;
    return busy;
}

bool LiveSplit::run(Kernel& kernel, LiveLaunch& launch) {
    const Seconds start = now() - totals_.preparing;
    const std::vector<Footprint> footprints = footprints_of(launch.program, 0);
    std::vector<SharedBuffer*> buffers;
    std::vector<Seconds> busy;
    try {
        buffers = fetch(launch);
        const Seconds before_check = now();
        const std::string fault = fault_of(kernel, launch, footprints, buffers);
        totals_.preparing += now() - before_check;
        if (!fault.empty()) throw InputError{fault};
        busy = run_parts(kernel, launch, footprints, buffers);
    } catch (const SplitLink::Closed&) {
        throw;
    } catch (const std::runtime_error& error) {
        // The program's buffers are as they were, so it can still run the launch itself.
        kernel.refuse(any_items, split(error.what(), '\n').front());
        return false;
    }
    if (settings_.options.should_stop()) throw SplitLink::Closed{"the launch was stopped"};
    for (const Footprint& footprint : footprints) {
        const ByteRanges written = footprint.use_by({0, launch.range().groups()}, BufferCopies::host).written;
        if (written.empty()) continue;
        // One stretch, since each costs the program a mapping.
        const ByteRange hull{written.begin()->first, std::prev(written.end())->end};
        const HostArray& content = buffers[footprint.buffer()]->collect(ByteRanges{{hull}});
        link_.send(
            {"take", launch.memories[footprint.buffer()].id, std::to_string(hull.first), std::to_string(hull.size())});
        link_.send_bytes(content.data() + hull.first, static_cast<std::size_t>(hull.size()));
    }
    const Seconds longest = *std::max_element(busy.begin(), busy.end());
    totals_.kernels[launch.program.workload.launches.front().kernel].time += longest;
    const Seconds overhead = now() - totals_.preparing - start - longest;
    kernel.losses = overhead > std::accumulate(busy.begin(), busy.end(), Seconds{}) ? kernel.losses + 1 : 0;
    if (kernel.losses >= most_losses && !settings_.splits_all) kernel.refuse(launch.range().items(), too_small);
    return true;
}

void LiveSplit::serve() {
    const SplitLink::Message message = link_.receive();
    if (message.size() < (message[0] == "source" ? 5U : 3U)) refuse_message(message, "is cut short");
    if (message[0] == "source") {
        sources_[message.at(1)] = {message.at(3), message[2]};
        own_devices_[message[1]] = trim(message.at(4));
        return;
    }
    LiveTotals::Kernel& totals = totals_.kernels[message.at(1)];
    if (message[0] == "whole") {
        totals.reasons.insert(message.at(2));
        return;
    }
    if (sources_.count(message[2]) == 0) refuse_message(message, "names a source that was not sent");
    Kernel& kernel = kernel_for(message);
    LiveLaunch launch = read_live_launch(message, sources_.at(message[2]), kernel.facts);
    if (message[0] == "ask" ? judge(kernel, launch) : run(kernel, launch)) {
        totals.split_launches += message[0] == "run" ? 1U : 0U;
        return link_.send({message[0] == "ask" ? "yes" : "done"});
    }
    totals.reasons.insert(kernel.reason);
    link_.send({"no", std::to_string(kernel.unwanted_items)});
}

}  // namespace soctwin::bridge
