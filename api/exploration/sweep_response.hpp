#pragma once

#include <filesystem>

#include "api/exploration/rerun.hpp"
#include "api/simulation/trust_report.hpp"
#include "sim/sweep/journal.hpp"
#include "sim/sweep/sweep_analysis.hpp"

namespace soctwin::api {

/// A finished sweep, and what can be said of it.
struct SweepResponse {
    /// Analyses the rows, of which `rows` must hold every one.
    SweepResponse(ScenarioSource swept, SweepPlan points, Journal rows, const FrameLimits& frame_limits);

    /// What simulates one point again; absent if its shares make no split.
    std::optional<Rerun> rerun(std::size_t point) const;
    /// That as a shell command, or empty.
    std::string command(std::size_t point) const;
    std::size_t finished() const;
    /// False if no finished point is within the limits on frames.
    bool meets_limits() const;
    /// Whether the rows show that one of SweepRow's figures.
    bool shows(std::size_t figure) const;

    /// How many points share a status, and the first of them.
    struct Tally {
        std::size_t count = 0;
        std::size_t first = 0;
    };

    ScenarioSource scenario;
    SweepPlan plan;
    /// Gives each point's row, without holding them all in memory.
    Journal journal;
    FrameLimits limits;
    /// Whether any finished point has frames, and whether any has a deadline.
    bool has_frames = false;
    bool has_deadlines = false;
    bool has_duration = false;
    /// The finished points that stayed over a thermal limit.
    std::size_t too_hot = 0;
    std::vector<PointGroup> groups;
    /// Absent if no point finished.
    std::optional<PointGroup> overall;
    std::vector<bool> is_on_front;
    std::vector<AxisEffect> effects;
    std::map<std::string, Tally> statuses;
    /// By key, how many points lie outside the calibrated range.
    std::map<std::string, std::size_t> outside;
    /// What the fastest point rests on; empty if no point finished.
    ResultProvenance provenance;
};

/// One row a point, as CSV or HDF5 by the extension.
void write_sweep_table(const SweepResponse& sweep, const std::filesystem::path& path);

Json to_json(const SweepResponse& sweep);

}  // namespace soctwin::api
