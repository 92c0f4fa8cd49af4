#include "sim/engine/simulation.hpp"

#include <fmt/core.h>

#include "common/text/quantity_text.hpp"
#include "platform-models/systemc/event_kernel.hpp"
#include "sim/engine/running_board.hpp"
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

}  // namespace

struct Simulation::Model {
    CommandGraph graph;
    const Scenario& scenario;
    Seconds time_limit;
    EventKernel kernel;
    std::unique_ptr<RunningBoard> board;
    std::unique_ptr<Tracer> tracer;
    /// SystemC cannot go on after a module has thrown.
    std::optional<RunError> failure;

    Model(CommandGraph lowered, TraceSink* trace, Seconds limit)
        : graph{std::move(lowered)}, scenario{graph.program().scenario()}, time_limit{limit} {
        const EventKernel::Scope scope{kernel};
        // Held here until nothing can throw, so that they are always destroyed within their kernel.
        auto made = std::make_unique<RunningBoard>(scenario, &graph, trace);
        kernel.elaborate();
        if (trace != nullptr) tracer = std::make_unique<Tracer>(made->soc(), *trace);
        board = std::move(made);
    }

    ~Model() {
        const EventKernel::Scope scope{kernel};
        board.reset();
    }

    Model(const Model&) = delete;
    Model& operator=(const Model&) = delete;

    /// The board, within its kernel until the end of the expression.
    auto operator->() const {
        struct InKernel {
            EventKernel::Scope scope;
            RunningBoard* board;
            RunningBoard* operator->() const { return board; }
        };
        return InKernel{EventKernel::Scope{kernel}, board.get()};
    }

    void run_until(sc_core::sc_time end) {
        RunMonitor& monitor = board->soc().monitor();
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
            if (monitor.has_stopped()) board->close_spans();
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
    if (!(duration >= Seconds{}))
        throw InputError{fmt::format("advance: a run cannot go on for {} s; give 0 or more", duration.value())};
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
    return (*model_)->result();
}

const BalancedTimes& Simulation::balanced_times(std::size_t task) const {
    return model_->board->runtime().balanced_times(task);
}

const RunStatus& Simulation::status() const { return model_->board->soc().monitor().status(); }

State Simulation::state() const { return (*model_)->state(); }

std::vector<double> Simulation::frequencies_mhz(const std::string& device) const {
    return model_->board->frequencies_mhz(device);
}

std::size_t Simulation::fan_levels() const { return model_->board->fan_levels(); }

void Simulation::set_frequency(const std::string& device, const std::string& frequency) {
    (*model_)->set_frequency(device, frequency);
}

void Simulation::set_split(const std::map<std::string, double>& shares) { (*model_)->set_split(shares); }

void Simulation::set_fan_level(std::size_t level) { (*model_)->set_fan_level(level); }

void Simulation::set_ambient_c(double ambient_c) { (*model_)->set_ambient_c(ambient_c); }

}  // namespace soctwin
