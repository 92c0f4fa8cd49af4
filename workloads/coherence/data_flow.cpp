#include "workloads/coherence/data_flow.hpp"

#include <algorithm>
#include <utility>

namespace soctwin {
namespace {

constexpr std::size_t host = BufferCopies::host;

Bytes size_of(const ByteRanges& ranges) { return Bytes{static_cast<double>(ranges.bytes())}; }

void count_transfer(const Transfer& transfer, std::vector<CopyTraffic>& traffic) {
    CopyTraffic& own = traffic[transfer.to == host ? transfer.from : transfer.to];
    ++own.transfers;
    own.transferred += size_of(transfer.ranges);
}

/// Follows one buffer from launch to launch. A merge is put off while only the launch that called for it repeats.
class BufferHistory {
public:
    BufferHistory(std::uint64_t bytes, std::size_t copies) : copies_{bytes, copies} {}

    void hand_out(const std::vector<PartUse>& parts) {
        for (const PartUse& part : parts) copies_.fetch(part.copy, part.touched);
    }

    void launch(const std::vector<PartUse>& parts, std::optional<std::size_t> pattern,
                std::vector<CopyTraffic>& traffic) {
        if (pattern && pattern == pattern_) return;
        pattern_ = pattern;
        for (const Transfer& merge : merges_) {
            count_transfer(merge, traffic);
            traffic[merge.from].merged += size_of(merge.ranges);
        }
        Moves moves = copies_.launch(parts);
        for (const Transfer& transfer : moves.before) count_transfer(transfer, traffic);
        merges_ = std::move(moves.merges);
        for (const Transfer& merge : merges_)
            traffic[merge.from].merged += size_of(moves.contested) / static_cast<double>(merges_.size());
    }

private:
    BufferCopies copies_;
    std::vector<Transfer> merges_;
    std::optional<std::size_t> pattern_;
};

}  // namespace

DataFlow::DataFlow(const KernelProgram& program) {
    for (const Buffer& buffer : program.buffers) buffers_.push_back({buffer.bytes()});
    for (std::size_t launch = 0; launch < program.calls.size(); ++launch) {
        const std::vector<Footprint> footprints = footprints_of(program, launch);
        is_disjoint_.push_back(is_disjoint(program.calls[launch], footprints));
        for (const Footprint& footprint : footprints) buffers_[footprint.buffer()].uses.push_back({launch, footprint});
    }
}

std::vector<std::vector<CopyTraffic>> DataFlow::traffic(const std::vector<LaunchParts>& launches, std::size_t copies,
                                                        bool in_first_iteration) const {
    std::vector<std::vector<CopyTraffic>> counted(launches.size(), std::vector<CopyTraffic>(copies));
    std::vector<CopyTraffic> uncounted(copies);
    const auto pattern_of = [&](std::size_t launch) {
        const bool repeats = launches[launch].is_fixed && (launches[launch].parts.size() == 1 || is_disjoint_[launch]);
        return repeats ? std::optional{launch} : std::nullopt;
    };
    for (const TrackedBuffer& buffer : buffers_) {
        const auto writes = [](const Use& use) { return use.footprint.is_written(); };
        if (std::none_of(buffer.uses.begin(), buffer.uses.end(), writes)) continue;
        BufferHistory history{buffer.bytes, copies};
        std::vector<std::vector<PartUse>> parts;
        for (const Use& use : buffer.uses) {
            std::vector<PartUse>& own = parts.emplace_back();
            for (const LaunchParts::Part& part : launches[use.launch].parts)
                own.push_back(use.footprint.use_by(part.groups, part.copy));
            history.hand_out(own);
        }
        if (const auto first = pattern_of(buffer.uses.front().launch)) history.launch(parts.front(), first, uncounted);
        for (int iterations_left = in_first_iteration ? 1 : 2; iterations_left > 0; --iterations_left) {
            for (std::size_t i = 0; i < parts.size(); ++i) {
                const std::size_t launch = buffer.uses[i].launch;
                history.launch(parts[i], pattern_of(launch), iterations_left == 1 ? counted[launch] : uncounted);
            }
        }
    }
    return counted;
}

}  // namespace soctwin
