#include "calibration/fit/power_advice.hpp"

#include <fmt/core.h>

namespace soctwin {
namespace {

constexpr double most_idle_cores = 0.25;
constexpr double least_busy_cores = 0.5;
constexpr Kelvin wanted_cooling{20};

}  // namespace

PowerAdvice::PowerAdvice(const Platform& platform, ClockId clock, const std::vector<PowerRun>& runs)
    : name_{owner_of(platform, clock).name},
      clock_{platform.clocks[clock]},
      is_memory_{owner_of(platform, clock).kind() == DeviceKind::memory} {
    for (const PowerRun& run : runs) {
        for (const PowerSample& sample : run.samples) add_sample(run, sample, sample.rails[clock]);
    }
}

void PowerAdvice::add_sample(const PowerRun& run, const PowerSample& sample, const RailSample& own) {
    has_meter_ = has_meter_ || own.power;
    has_load_ = has_load_ || own.busy_cores || own.traffic;
    if (!own.power && !sample.board) return;
    double busy_cores = 0;
    for (const RailSample& rail : sample.rails) {
        busy_cores += rail.busy_cores.value_or(0);
        has_board_beside_rails_ = has_board_beside_rails_ || (sample.board && rail.power);
    }
    (busy_cores < least_busy_cores ? has_idle_board_ : has_busy_board_) = true;
    if (!own.busy_cores) return;
    if (*own.busy_cores < most_idle_cores) {
        idle_clocks_.insert(own.point.frequency);
        if (own.point.frequency == clock_.points.back().frequency) idle_at_top_.insert(own.temperature);
    }
    if (*own.busy_cores < least_busy_cores) return;
    is_loaded_ = true;
    (!run.is_reference ? runs_a_program_ : own.executing > 0 ? runs_arithmetic_ : stalls_) = true;
    if (run.toggle_rate) toggle_rates_.insert(*run.toggle_rate);
}

Advice PowerAdvice::on_rail() const {
    const char* load = is_memory_ ? "bandwidth" : "utilization";
    if (has_meter_ && has_load_)
        return {"", fmt::format("the logs have its power and its {}, but never together at a steady clock", load)};
    if (has_meter_)
        return {fmt::format("log its {} too", load), fmt::format("the logs have only the power of {}", name_)};
    if (has_load_) return {"log its power too", fmt::format("the logs have only the {} of {}", load, name_)};
    return {fmt::format("log the power of {} beside its {}", name_, load)};
}

Advice PowerAdvice::on_capacitance() const {
    if (!is_loaded_) return {fmt::format("load {} with arithmetic", name_)};
    if (idle_clocks_.empty()) return {"log it idle too", name_ + " is loaded in the logs"};
    return {"", name_ + " is both loaded and idle in the logs"};
}

Advice PowerAdvice::on_idle_power() const {
    const std::size_t clocks = clock_.points.size();
    if (idle_clocks_.size() == clocks) return {"", name_ + " idles at every clock in the logs"};
    if (idle_clocks_.size() < 2) return {fmt::format("let {} idle at each of its clocks", name_)};
    return {"add the other clocks",
            fmt::format("{} idles at {} of its {} clocks in the logs", name_, idle_clocks_.size(), clocks)};
}

Advice PowerAdvice::on_stalls() const {
    if (runs_arithmetic_ && stalls_) return {"", name_ + " both computes and waits for memory in the captures"};
    const char* missing = stalls_            ? "arithmetic experiment"
                          : runs_arithmetic_ ? "latency experiment"
                                             : "arithmetic and latency experiments";
    return {fmt::format("capture the {} on {}", missing, name_)};
}

Advice PowerAdvice::on_leakage() const {
    const Kelvin range = idle_at_top_.empty() ? Kelvin{} : *idle_at_top_.rbegin() - *idle_at_top_.begin();
    if (range < wanted_cooling / 4)
        return {fmt::format("let {} idle at its top clock while the board cools by 20 K or more", name_)};
    return {range < wanted_cooling ? "start hotter, so that the range is 20 K or more" : "",
            fmt::format("{} idles at its top clock over a range of {:.0f} K in the logs", name_, range.value())};
}

Advice PowerAdvice::on_data_dependence() const {
    if (toggle_rates_.empty())
        return {fmt::format("capture the toggle experiment on {} at a low and a high rate", name_)};
    if (toggle_rates_.size() == 1) return {"add a rate far from it", name_ + " toggles at one rate in the captures"};
    return {"", fmt::format("{} toggles at {} rates in the captures", name_, toggle_rates_.size())};
}

Advice PowerAdvice::on_load_activity() const {
    return Advice::unless(runs_a_program_, "log your program on " + name_,
                          "a program runs on " + name_ + " in the logs");
}

Advice PowerAdvice::on_memory_base() const {
    return Advice::unless(has_idle_board_, "log the memory's rail while the board idles",
                          "the logs have the memory's power on an idle board");
}

Advice PowerAdvice::on_memory_transfers() const {
    if (!has_load_) return {"log its bandwidth too, under a streaming load", "the logs have the memory's power"};
    return {has_busy_board_ ? "" : "add a streaming load", "the logs have the memory's power and bandwidth"};
}

Advice PowerAdvice::on_board_overhead() const {
    if (!has_board_beside_rails_) return {"log a rail's power too", "the logs have the whole board's power"};
    return {"", "the logs have the whole board's power and its rails'"};
}

}  // namespace soctwin
