#pragma once

#include <utility>

#include "platform-models/systemc/interfaces.hpp"

namespace soctwin {

/// Turns running totals of use into shares of the time since they were last read.
class LoadWindow {
public:
    struct Shares {
        double busiest_core = 0;
        double all_cores = 0;
        double executing = 0;
    };

    Shares advance(const Usage& usage, Seconds elapsed) {
        const Usage before = std::exchange(last_, usage);
        const CoreUsage busiest = usage.cores != nullptr ? busiest_of(*usage.cores)
                                                         : CoreUsage{usage.busiest_core - before.busiest_core,
                                                                     usage.executing - before.executing};
        if (elapsed <= Seconds{}) return {};
        return {std::clamp(busiest.busy / elapsed, 0.0, 1.0), (usage.all_cores - before.all_cores) / elapsed,
                std::clamp(busiest.executing / elapsed, 0.0, 1.0)};
    }

private:
    CoreUsage busiest_of(const std::vector<CoreUsage>& cores) {
        last_cores_.resize(cores.size());
        CoreUsage busiest;
        for (std::size_t core = 0; core < cores.size(); ++core) {
            const CoreUsage before = std::exchange(last_cores_[core], cores[core]);
            const CoreUsage gained{cores[core].busy - before.busy, cores[core].executing - before.executing};
            if (std::pair{gained.busy, gained.executing} > std::pair{busiest.busy, busiest.executing}) busiest = gained;
        }
        return busiest;
    }

    Usage last_;
    std::vector<CoreUsage> last_cores_;
};

}  // namespace soctwin
