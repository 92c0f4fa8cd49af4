#pragma once

#include <set>

#include "common/yaml/node.hpp"
#include "sim/scenario/scenario.hpp"

// A workload lists the tables' runs that it was fitted to, so that none is later taken for a check.
namespace soctwin {

/// Knows a run by its settings and its time, whichever columns a table has and however it rounds them.
class FittedRuns {
public:
    FittedRuns() = default;
    explicit FittedRuns(const yaml::Node& workload);

    /// `run` has a row's settings.
    void add(const Scenario& run, Seconds time);
    /// True of every run once there are too many to list.
    bool may_hold(const Scenario& run, Seconds time) const;
    bool are_too_many() const { return are_too_many_; }

    void write_to(yaml::Node& workload) const;

private:
    /// A checksum of the settings, and the time.
    std::set<std::pair<std::string, Seconds>> runs_;
    bool are_too_many_ = false;
};

/// What follows from having too many, and the remedy.
std::string too_many_runs_text();

}  // namespace soctwin
