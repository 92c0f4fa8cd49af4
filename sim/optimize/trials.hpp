#pragma once

#include "sim/optimize/optimizer.hpp"

namespace soctwin {

/// The runs of one search. Settings that deal the same work-groups at the same clocks are simulated once.
class Trials {
public:
    Trials(Scenario scenario, const Goal& goal, bool keeps_split)
        : scenario_{std::move(scenario)},
          own_split_{scenario_.split},
          own_kernel_shares_{scenario_.kernel_shares},
          goal_{goal},
          keeps_split_{keeps_split} {}

    /// Valid as long as this object.
    const Choice& run(const Setting& setting);
    double rank(const Setting& setting) { return goal_.rank(run(setting).score()); }

    std::size_t count() const { return runs_.size(); }
    /// Only after a run.
    const Choice& best() const { return *best_; }
    double best_rank() const { return best_ != nullptr ? goal_.rank(best_->score()) : HUGE_VAL; }

private:
    Scenario scenario_;
    /// For the settings that have no shares.
    DeviceSplit own_split_;
    std::map<std::string, Shares> own_kernel_shares_;
    Goal goal_;
    bool keeps_split_;
    std::map<std::pair<std::vector<std::size_t>, DealtGroups>, Choice> runs_;
    const Choice* best_ = nullptr;
};

}  // namespace soctwin
