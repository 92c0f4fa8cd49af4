#pragma once

#include "platform-models/memory/dram_model.hpp"

namespace soctwin {

/// A range of work-groups for one device.
struct Job {
    /// Must outlive the job.
    const GroupCost* cost = nullptr;
    Seconds latency;
    /// The work of each core while all are busy, in mean work-groups.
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

    bool is_empty() const { return latency == Seconds{} && full_waves == 0 && last_wave_cores == 0; }
};

}  // namespace soctwin
