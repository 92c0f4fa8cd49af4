#pragma once

#include "platform-models/scheduling/cfs.hpp"
#include "platform-models/scheduling/energy_model.hpp"

namespace soctwin {

/// Linux's energy-aware scheduling. A waking thread goes where it costs least, and nothing is balanced. While any core
/// is over-utilized, it is CFS.
class Eas final : public CpuPolicy {
public:
    Eas(EnergyModel model, Seconds tick) : model_{std::move(model)}, tick_{tick}, cfs_{tick} {}

    CoreId place(const RunQueues& queues, ThreadId id) override;
    std::optional<Migration> next_migration(const RunQueues& queues) override;
    Seconds next_review(const RunQueues& queues) override;

private:
    EnergyModel model_;
    Seconds tick_;
    Cfs cfs_;
    PerCore<CoreOutlook> outlooks_;
};

}  // namespace soctwin
