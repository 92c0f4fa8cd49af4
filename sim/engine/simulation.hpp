#pragma once

#include "common/trace/trace_sink.hpp"
#include "include/soctwin/plugin.hpp"
#include "platform-models/systemc/run_status.hpp"
#include "sim/runtime/command_graph.hpp"

namespace soctwin {

inline constexpr double most_samples_per_channel = 1e7;

/// A run that could not end within its time limit, and so is not started.
class RunTooLong : public InputError {
public:
    using InputError::InputError;
};

/// One run, which can be advanced, read and steered. Advancing it in steps and reading it change no result. Several
/// may be alive at once, in one thread.
class Simulation final : public plugin::Board {
public:
    /// The run streams to `trace` if that is given. It and the graph's scenario must outlive this. Throws RunTooLong,
    /// or an InputError if the trace would pass its length. `time_limit` replaces the scenario's.
    explicit Simulation(CommandGraph graph, TraceSink* trace = nullptr, std::optional<Seconds> time_limit = {});
    ~Simulation();
    Simulation(const Simulation&) = delete;
    Simulation& operator=(const Simulation&) = delete;

    /// Runs on for that long, or until it is done. What falls due at the very end belongs to the next step.
    void advance(Seconds duration);
    /// Runs on until it is done. Runaway and shutdown are outcomes in the result.
    Result finish();
    const BalancedTimes& balanced_times(std::size_t task) const;
    /// How it ended, once it is done.
    const RunStatus& status() const;

    // As in RunningBoard.
    State state() const override;
    std::vector<double> frequencies_mhz(const std::string& device) const override;
    std::size_t fan_levels() const override;
    void set_frequency(const std::string& device, const std::string& frequency) override;
    void set_split(const std::map<std::string, double>& shares) override;
    void set_fan_level(std::size_t level) override;
    void set_ambient_c(double ambient_c);

private:
    struct Model;

    std::unique_ptr<Model> model_;
};

}  // namespace soctwin
