#include "workloads/coherence/data_flow.hpp"

#include <algorithm>
#include <utility>

namespace soctwin {
namespace {

constexpr std::size_t host = BufferCopies::host;

Bytes size_of(const ByteRanges& ranges) { return Bytes{static_cast<double>(ranges.bytes())}; }

void count_transfer(const Transfer& transfer, double share, std::vector<CopyTraffic>& traffic) {
    CopyTraffic& own = traffic[transfer.to == host ? transfer.from : transfer.to];
    own.transfers += share;
    own.transferred += share * size_of(transfer.ranges);
}

/// Launches, each with the number of runs that it stands for.
using Order = std::vector<std::pair<std::size_t, double>>;

/// A loop's first round finds the data where the commands before it left them, and its second stands for the rest.
void add_launches(const HostCommand* first, const HostCommand* end, double runs, Order& order) {
    for (const HostCommand* command = first; command != end; command += 1 + command->length) {
        if (command->kind == HostCommand::Kind::launch) order.emplace_back(command->launch, runs);
        if (command->kind != HostCommand::Kind::repeat) continue;
        const auto rounds = static_cast<double>(command->rounds);
        const double apart = rounds > 1 && order.size() < most_listed_commands ? 1 : 0;
        for (const double part : {apart, rounds - apart}) {
            if (part > 0) add_launches(command + 1, command + 1 + command->length, runs * part, order);
        }
    }
}

Order order_of(const Workload& workload) {
    Order order;
    if (const auto& program = workload.host_program) {
        add_launches(program->commands.data(), program->commands.data() + program->commands.size(), 1, order);
    } else {
        while (order.size() < workload.launches.size()) order.emplace_back(order.size(), 1);
    }
    return order;
}

/// Follows one buffer from launch to launch. A merge is put off while only the launch that called for it repeats.
class BufferHistory {
public:
    BufferHistory(std::uint64_t bytes, std::size_t copies) : copies_{bytes, copies} {}

    void hand_out(const std::vector<PartUse>& parts) {
        for (const PartUse& part : parts) copies_.fetch(part.copy, part.touched);
    }

    void launch(const std::vector<PartUse>& parts, std::optional<std::size_t> pattern, double share,
                std::vector<CopyTraffic>& traffic) {
        if (pattern && pattern == pattern_) return;
        pattern_ = pattern;
        for (const Transfer& merge : merges_) {
            count_transfer(merge, share, traffic);
            traffic[merge.from].merged += share * size_of(merge.ranges);
        }
        Moves moves = copies_.launch(parts);
        for (const Transfer& transfer : moves.before) count_transfer(transfer, share, traffic);
        merges_ = std::move(moves.merges);
        for (const Transfer& merge : merges_)
            traffic[merge.from].merged += share * size_of(moves.contested) / static_cast<double>(merges_.size());
    }

private:
    BufferCopies copies_;
    std::vector<Transfer> merges_;
    std::optional<std::size_t> pattern_;
};

}  // namespace

DataFlow::DataFlow(const KernelProgram& program) {
    for (const Buffer& buffer : program.buffers) buffers_.push_back({buffer.bytes()});
    // By launch: each of its buffers, and which use of that it is.
    std::vector<std::vector<std::pair<std::size_t, std::size_t>>> uses(program.calls.size());
    for (std::size_t launch = 0; launch < program.calls.size(); ++launch) {
        const std::vector<Footprint> footprints = footprints_of(program, launch);
        is_disjoint_.push_back(is_disjoint(program.calls[launch], footprints));
        written_.emplace_back();
        for (const Footprint& footprint : footprints) {
            written_.back() +=
                size_of(footprint.use_by({0, program.workload.launches[launch].range.groups()}, host).written);
            uses[launch].emplace_back(footprint.buffer(), buffers_[footprint.buffer()].uses.size());
            buffers_[footprint.buffer()].uses.push_back({launch, footprint});
        }
    }
    for (const auto& [launch, runs] : order_of(program.workload)) {
        for (const auto& [buffer, use] : uses[launch])
            buffers_[buffer].steps.push_back({use, runs / program.workload.launches[launch].runs});
    }
}

std::vector<std::vector<CopyTraffic>> DataFlow::traffic(const std::vector<LaunchParts>& launches, std::size_t copies,
                                                        bool in_first_iteration) const {
    std::vector<std::vector<CopyTraffic>> counted(launches.size(), std::vector<CopyTraffic>(copies));
    const auto pattern_of = [&](std::size_t launch) {
        const bool repeats = launches[launch].is_fixed && (launches[launch].parts.size() == 1 || is_disjoint_[launch]);
        return repeats ? std::optional{launch} : std::nullopt;
    };
    for (const TrackedBuffer& buffer : buffers_) {
        const auto writes = [](const Use& use) { return use.footprint.is_written(); };
        if (buffer.steps.empty() || std::none_of(buffer.uses.begin(), buffer.uses.end(), writes)) continue;
        BufferHistory history{buffer.bytes, copies};
        std::vector<std::vector<PartUse>> parts;
        for (const Use& use : buffer.uses) {
            std::vector<PartUse>& own = parts.emplace_back();
            for (const LaunchParts::Part& part : launches[use.launch].parts)
                own.push_back(use.footprint.use_by(part.groups, part.copy));
            history.hand_out(own);
        }
        const auto take = [&](const Step& step, bool is_counted) {
            const std::size_t launch = buffer.uses[step.use].launch;
            history.launch(parts[step.use], pattern_of(launch), is_counted ? step.share : 0, counted[launch]);
        };
        if (pattern_of(buffer.uses[buffer.steps.front().use].launch)) take(buffer.steps.front(), false);
        for (int iterations_left = in_first_iteration ? 1 : 2; iterations_left > 0; --iterations_left) {
            for (const Step& step : buffer.steps) take(step, iterations_left == 1);
        }
    }
    return counted;
}

}  // namespace soctwin
