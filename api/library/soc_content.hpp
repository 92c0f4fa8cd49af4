#pragma once

#include <deque>

#include "api/library/public_calls.hpp"
#include "api/library/sparse_memory.hpp"
#include "include/soctwin/systemc.hpp"
#include "sim/engine/running_board.hpp"

namespace soctwin::api {

/// The board in a user's kernel, and the signals that follow it.
struct Soc::Content final : sc_core::sc_module, ClockListener, TickListener {
    soctwin::Scenario scenario;
    std::optional<CommandGraph> graph;
    RunningBoard board{scenario, graph ? &*graph : nullptr};
    std::map<MemoryId, SparseMemory> data;

    /// By sensor, and by clock.
    std::deque<sc_core::sc_signal<double>> temperatures_c;
    std::deque<sc_core::sc_signal<double>> frequencies_mhz;
    std::deque<sc_core::sc_signal<bool>> throttled;
    sc_core::sc_signal<bool> done{"done"};
    sc_core::sc_signal<bool> overheated{"overheated"};
    std::optional<Result> result;

    SC_HAS_PROCESS(Content);
    Content(const sc_core::sc_module_name& name, soctwin::Scenario given, Workload workload);

    /// Throws an InputError until the simulation has started.
    RunningBoard& started_board(const char* function);

    void clock_changed(ClockState /*state*/) override { tick(); }
    void tick() override { changed_.notify(sc_core::SC_ZERO_TIME); }

private:
    void end_of_elaboration() override { is_bound_ = true; }
    void publish();

    sc_core::sc_event changed_;
    bool is_bound_ = false;
};

}  // namespace soctwin::api
