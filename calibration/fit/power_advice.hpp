#pragma once

#include <set>

#include "calibration/fit/fitted_value.hpp"
#include "calibration/fit/power_samples.hpp"

namespace soctwin {

/// Finds which experiments on one rail some runs hold, so that only the others are advised.
class PowerAdvice {
public:
    PowerAdvice(const Platform& platform, ClockId clock, const std::vector<PowerRun>& runs);

    /// For a rail of which no sample can be fitted.
    Advice on_rail() const;
    Advice on_capacitance() const;
    Advice on_idle_power() const;
    Advice on_stalls() const;
    Advice on_leakage() const;
    Advice on_data_dependence() const;
    Advice on_load_activity() const;
    Advice on_memory_base() const;
    Advice on_memory_transfers() const;
    Advice on_board_overhead() const;

private:
    void add_sample(const PowerRun& run, const PowerSample& sample, const RailSample& own);

    const std::string& name_;
    const Clock& clock_;
    bool is_memory_;
    bool has_meter_ = false;
    /// Utilization, or for a memory its traffic.
    bool has_load_ = false;
    bool has_board_beside_rails_ = false;
    bool is_loaded_ = false;
    bool runs_a_program_ = false;
    bool runs_arithmetic_ = false;
    bool stalls_ = false;
    bool has_idle_board_ = false;
    bool has_busy_board_ = false;
    std::set<Hertz> idle_clocks_;
    std::set<Celsius> idle_at_top_;
    std::set<double> toggle_rates_;
};

}  // namespace soctwin
