#pragma once

#include <cmath>

#include "platform-models/memory/dram_model.hpp"

namespace soctwin {

/// A range of work-groups for one device.
struct Job {
    /// Must outlive the job.
    const GroupCost* cost = nullptr;
    Seconds latency;
    /// The cores that work, and the work of each while all of them are busy, in mean work-groups.
    std::size_t cores = 0;
    double full_waves = 0;
    /// The last wave: how many cores it fills, and the work of each.
    std::size_t last_wave_cores = 0;
    double last_wave = 0;

    /// That many work-groups, one after another.
    static Job on_one_core(const GroupCost& cost, double groups) {
        Job job;
        job.cost = &cost;
        job.last_wave_cores = 1;
        job.last_wave = groups;
        return job;
    }

    /// `groups` of work that lasts as long as `waves` on one core. All the `cores` are busy for a while, and fewer
    /// after.
    static Job spread(const GroupCost& cost, Seconds latency, std::size_t cores, double groups, double waves) {
        const auto all = static_cast<double>(cores);
        const double busy = std::clamp(groups / waves, 1.0, all);
        // Rounding must not take a core away.
        const double fewer = std::floor(busy * (1 + 1e-12));
        const double full_waves = fewer < all ? std::max(groups * (1 - fewer / busy), 0.0) / (all - fewer) : 0;
        return {&cost, latency, cores, full_waves, static_cast<std::size_t>(fewer), groups / busy - full_waves};
    }

    bool is_empty() const { return latency == Seconds{} && full_waves == 0 && last_wave_cores == 0; }
};

}  // namespace soctwin
