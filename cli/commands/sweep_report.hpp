#pragma once

#include <filesystem>

#include "common/console/program.hpp"
#include "sim/sweep/journal.hpp"
#include "sim/sweep/sweep_analysis.hpp"

namespace soctwin::cli {

/// A finished sweep, and what can be said of it.
struct SweepReport {
    /// The plan, the journal and the arguments must outlive this.
    SweepReport(const SweepPlan& swept, const Journal& rows, const Arguments& typed, const FrameLimits& frame_limits);

    /// The command that simulates one point.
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

    const SweepPlan& plan;
    const Journal& journal;
    const Arguments& arguments;
    FrameLimits limits;
    /// Whether any finished point has.
    bool has_frames = false;
    bool has_deadlines = false;
    std::vector<PointGroup> groups;
    /// Absent if no point finished.
    std::optional<PointGroup> overall;
    std::vector<bool> is_on_front;
    std::vector<AxisEffect> effects;
    std::map<std::string, Tally> statuses;
    /// By key, the points that lie outside the calibrated range.
    std::map<std::string, std::size_t> outside;
    /// The assumed numbers that the fastest point rests on.
    std::vector<std::string> assumed;
};

void write_sweep_table(const SweepReport& report, const std::filesystem::path& path);
std::string sweep_summary(const SweepReport& report);
Json sweep_json(const SweepReport& report);

}  // namespace soctwin::cli
