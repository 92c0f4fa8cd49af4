#pragma once

#include "common/trace/trace_sink.hpp"
#include "include/soctwin/plugin.hpp"
#include "platform-models/systemc/soc.hpp"
#include "sim/engine/core_lanes.hpp"
#include "sim/runtime/runtime.hpp"

namespace soctwin {

/// A scenario's SoC and the runtime that drives it, in the current event kernel. It is read and steered by the names
/// that users know, and bad ones throw an InputError. Steering a board that has halted changes nothing.
class RunningBoard final : public plugin::Board {
public:
    /// Without a graph the board idles. The arguments must outlive it.
    RunningBoard(const Scenario& scenario, CommandGraph* graph, TraceSink* spans = nullptr);

    Soc& soc() const { return soc_; }
    const Runtime& runtime() const { return runtime_.value(); }
    /// Both are for a run that is done.
    Result result() const;
    void close_spans();

    State state() const override;
    std::vector<double> frequencies_mhz(const std::string& device) const override;
    std::size_t fan_levels() const override { return soc_.platform().thermal.network.fan_levels(); }

    void set_frequency(const std::string& device, const std::string& frequency) override;
    void set_split(const std::map<std::string, double>& shares) override;
    void set_fan_level(std::size_t level) override;
    void set_ambient_c(double ambient_c);

private:
    /// Notes that the key is steered. False if the board has halted.
    bool steers(const std::string& key);

    /// Its modules settle their accounts when they are read.
    mutable Soc soc_;
    CommandGraph* graph_;
    std::optional<Runtime> runtime_;
    std::optional<CoreLanes> lanes_;
    std::set<std::string> steered_;
};

/// A function's argument as a value that the readers of files can check. Their messages then name the function.
yaml::Node argument(const std::string& function, const std::string& text);

/// The clock of the device that an argument of `function` names.
ClockId clock_named(const Platform& platform, const std::string& function, const std::string& device);

}  // namespace soctwin
