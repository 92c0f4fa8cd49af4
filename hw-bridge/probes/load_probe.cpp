#include <algorithm>
#include <numeric>

#include "hw-bridge/probes/clusters.hpp"
#include "hw-bridge/probes/finders.hpp"

namespace soctwin::bridge {
namespace {

/// Each core's busy share, from /proc/stat.
class LoadProbe final : public Probe {
public:
    explicit LoadProbe(const Board& board) : root_{board.root} {
        for (const auto& core : read_core_ticks(root_))
            cores_.push_back({core.first, board.core_name(core.first), {}, 0});
    }

    std::vector<Signal> signals() const override {
        std::vector<Signal> signals;
        for (const Core& core : cores_) signals.push_back({ChannelKind::utilization, core.name, root_ / "proc/stat"});
        return signals;
    }

    std::vector<Reading> read(Seconds /*time*/) override {
        auto ticks = read_core_ticks(root_);
        std::vector<Reading> readings;
        for (Core& core : cores_) readings.push_back(advance(core, ticks[core.cpu]));
        return readings;
    }

private:
    struct Core {
        int cpu;
        std::string name;
        std::optional<double> total;
        double idle;
    };

    /// Nothing for a core that is offline, or if no tick has passed.
    static Reading advance(Core& core, std::vector<double> ticks) {
        if (ticks.empty()) return std::nullopt;
        // user, nice, system, idle, iowait, irq, softirq and steal. The guest columns after them are part of user.
        ticks.resize(8);
        const double total = std::accumulate(ticks.begin(), ticks.end(), 0.0);
        const double idle = ticks[3] + ticks[4];
        Reading busy;
        if (core.total && total > *core.total)
            busy = std::clamp(1 - (idle - core.idle) / (total - *core.total), 0.0, 1.0);
        core.total = total;
        core.idle = idle;
        return busy;
    }

    fs::path root_;
    std::vector<Core> cores_;
};

}  // namespace

void find_load_probe(const Board& board, Findings& findings) {
    findings.probes.push_back(std::make_unique<LoadProbe>(board));
}

}  // namespace soctwin::bridge
