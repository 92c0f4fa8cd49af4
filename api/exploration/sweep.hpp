#pragma once

#include "api/exploration/sweep_response.hpp"
#include "sim/sweep/input_watch.hpp"
#include "sim/sweep/mpi/ranks.hpp"

namespace soctwin::api {

struct SweepRequest {
    ScenarioSource scenario;
    /// The axes and the rest, over those of the scenario's `sweep:` block.
    SweepOptions options = {};
    FrameLimits limits = {};
    /// Worker processes; by default one per core.
    std::optional<std::size_t> workers = {};
    /// A CSV or HDF5 file for the rows. Until it is written, a journal beside it keeps them.
    std::optional<std::filesystem::path> table_file = {};
    /// Whether to keep the rows that a stopped sweep left in that journal.
    bool resume = false;
};

/// Simulates a grid or a sample of settings, and finds the Pareto front. Under an MPI launcher every rank calls it,
/// and only the first gets a response.
std::optional<SweepResponse> sweep(const SweepRequest& request, Listener& listener);

/// `sweep` in two steps, for a caller that has work to do once the request is checked and before any file is written.
class PreparedSweep {
public:
    /// Throws an InputError if the request is wrong. The listener must outlive this.
    PreparedSweep(SweepRequest request, Listener& listener);

    /// Whether this process collects the rows, as all do but the later ranks of an MPI launcher.
    bool is_leader() const { return !ranks_ || ranks_->own() == 0; }

    std::optional<SweepResponse> run() &&;

private:
    Journal open_journal();

    SweepRequest request_;
    Listener& listener_;
    /// It comes before the plan, so that it sees the files which the plan reads.
    InputWatch inputs_;
    SweepPlan plan_;
    std::unique_ptr<Ranks> ranks_;
};

}  // namespace soctwin::api
