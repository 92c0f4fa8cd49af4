#pragma once

#include <set>

#include "calibration/logs/timed_runs.hpp"
#include "common/yaml/node.hpp"
#include "sim/scenario/scenario.hpp"

// A workload lists the tables' runs that it was fitted to, so that none is later taken for a check.
namespace soctwin {

/// Knows a run by its settings and its time, whichever columns a table has and however it rounds them.
class FittedRuns {
public:
    FittedRuns() = default;
    explicit FittedRuns(const yaml::Node& workload);

    /// `run` has the row's settings.
    void add(const TableRow& row, const Scenario& run);
    /// True of every run once there are too many to list.
    bool may_hold(const TableRow& row, const Scenario& run) const;
    bool are_too_many() const { return are_too_many_; }

    void write_to(yaml::Node& workload) const;

private:
    using Runs = std::set<std::pair<std::string, Seconds>>;

    void add(const std::string& checksums, Seconds time);
    bool holds(const std::string& checksum, Seconds time) const;

    /// Each run once, under the checksums of its settings, and then under each of those.
    Runs listed_;
    Runs by_checksum_;
    bool are_too_many_ = false;
};

/// What follows from having too many, and the remedy.
std::string too_many_runs_text();

}  // namespace soctwin
