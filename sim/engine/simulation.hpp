#pragma once

#include "common/trace/trace_sink.hpp"
#include "include/soctwin/result.hpp"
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
class Simulation {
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
    State state() const;
    const BalancedTimes& balanced_times(std::size_t task) const;
    /// How it ended, once it is done.
    const RunStatus& status() const;

    // Steering a run that is done changes nothing.

    /// The clock, or the ceiling of a governor that follows the load.
    void set_frequency(ClockId clock, std::size_t point);
    /// For the launches that have not started.
    void set_shares(const Shares& shares);
    /// The level at which the fan runs unless a trip asks for more.
    void set_fan_level(std::size_t level);
    void set_ambient(Celsius ambient);

private:
    struct Model;

    std::unique_ptr<Model> model_;
};

}  // namespace soctwin
