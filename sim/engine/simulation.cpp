#include "sim/engine/simulation.hpp"

#include <fmt/core.h>

#include "common/text/quantity_text.hpp"
#include "platform-models/systemc/event_kernel.hpp"
#include "sim/engine/readout.hpp"
#include "sim/engine/tracer.hpp"

namespace soctwin {
namespace {

void refuse_if_too_long(const Scenario& scenario, Seconds least, Seconds time_limit, bool is_traced) {
    if (!(least <= time_limit)) {
        throw RunTooLong{
            fmt::format("the run would take {} or more of simulated time, past its limit of {}; lower the "
                        "workload's iterations or sizes, or raise time_limit (to at most {})",
                        to_text(least, 3), to_text(time_limit), to_text(longest_time_limit))};
    }
    if (is_traced && least / scenario.trace_period > most_samples_per_channel) {
        // With a tenth to spare, the advice survives being rounded.
        const Seconds advised = 1.1 * least / most_samples_per_channel;
        throw InputError{fmt::format(
            "trace.period: {} over a run of {} passes the limit of {:.0f} samples a channel; "
            "use a period of {} or more",
            to_text(scenario.trace_period), to_text(least, 3), most_samples_per_channel, to_text(advised, 2))};
    }
}

/// The SoC, and the runtime that drives it.
struct Modules {
    Soc soc;
    Runtime runtime;

    Modules(const Scenario& scenario, const CommandGraph& graph, TraceSink* trace)
        : soc{"soc", scenario.platform, scenario.conditions}, runtime{"runtime", graph, trace} {
        runtime.control.bind(soc.monitor());
        for (const DeviceId id : scenario.platform.processors) {
            runtime.queue(id).runner.bind(soc.processor(id));
            soc.processor(id).listeners.bind(runtime.queue(id));
        }
    }
};

}  // namespace

struct Simulation::Model {
    CommandGraph graph;
    const Scenario& scenario;
    Seconds time_limit;
    EventKernel kernel;
    std::unique_ptr<Modules> modules;
    std::unique_ptr<Tracer> tracer;
    /// SystemC cannot go on after a module has thrown.
    std::optional<RunError> failure;

    Model(CommandGraph lowered, TraceSink* trace, Seconds limit)
        : graph{std::move(lowered)}, scenario{graph.program().scenario()}, time_limit{limit} {
        const EventKernel::Scope scope{kernel};
        // Held here until nothing can throw, so that they are always destroyed within their kernel.
        auto made = std::make_unique<Modules>(scenario, graph, trace);
        kernel.elaborate();
        if (trace != nullptr) tracer = std::make_unique<Tracer>(made->soc, *trace);
        modules = std::move(made);
    }

    ~Model() {
        const EventKernel::Scope scope{kernel};
        modules.reset();
    }

    Model(const Model&) = delete;
    Model& operator=(const Model&) = delete;

    void run_until(sc_core::sc_time end) {
        RunMonitor& monitor = modules->soc.monitor();
        const sc_core::sc_time limit = to_time(time_limit);
        end = std::min(end, limit);
        while (!monitor.has_stopped() && now() < end) {
            const sc_core::sc_time next_sample =
                tracer ? tracer->last_sample() + to_time(scenario.trace_period) : limit;
            kernel.run_until(std::min(end, next_sample));
            if (now() == limit) {
                monitor.stop(Outcome::time_limit,
                             fmt::format("the run had not ended at its time_limit of {}", to_text(time_limit)));
            }
            if (tracer && (now() == next_sample || monitor.has_stopped())) tracer->sample();
        }
    }
};

Simulation::Simulation(CommandGraph graph, TraceSink* trace, std::optional<Seconds> time_limit) {
    const Scenario& scenario = graph.program().scenario();
    const Seconds limit = time_limit.value_or(scenario.time_limit);
    refuse_if_too_long(scenario, graph.least_time(), limit, trace != nullptr);
    model_ = std::make_unique<Model>(std::move(graph), trace, limit);
}

Simulation::~Simulation() = default;

void Simulation::advance(Seconds duration) {
    if (model_->failure) throw RunError{*model_->failure};
    const EventKernel::Scope scope{model_->kernel};
    try {
        model_->run_until(now() + to_time(std::min(duration, model_->time_limit)));
    } catch (const RunError& error) {
        model_->failure = error;
        throw;
    }
}

Result Simulation::finish() {
    advance(model_->time_limit);
    const EventKernel::Scope scope{model_->kernel};
    return read_result(model_->modules->soc, model_->modules->runtime, model_->graph);
}

State Simulation::state() const {
    const EventKernel::Scope scope{model_->kernel};
    return read_state(model_->modules->soc, model_->modules->runtime);
}

const BalancedTimes& Simulation::balanced_times(std::size_t task) const {
    return model_->modules->runtime.balanced_times(task);
}

const RunStatus& Simulation::status() const { return model_->modules->soc.monitor().status(); }

void Simulation::set_frequency(ClockId clock, std::size_t point) {
    if (model_->modules->soc.monitor().has_stopped()) return;
    const EventKernel::Scope scope{model_->kernel};
    model_->modules->soc.set_frequency(clock, point);
}

void Simulation::set_shares(const Shares& shares) {
    if (model_->modules->soc.monitor().has_stopped()) return;
    model_->graph.set_shares(shares, model_->modules->runtime.placements_in_use());
}

void Simulation::set_fan_level(std::size_t level) {
    if (model_->modules->soc.monitor().has_stopped()) return;
    const EventKernel::Scope scope{model_->kernel};
    model_->modules->soc.thermal().set_fan_level(level);
}

void Simulation::set_ambient(Celsius ambient) {
    if (model_->modules->soc.monitor().has_stopped()) return;
    const EventKernel::Scope scope{model_->kernel};
    model_->modules->soc.set_ambient(ambient);
}

}  // namespace soctwin
