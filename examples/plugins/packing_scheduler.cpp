#include <soctwin/plugin.hpp>
#include <tuple>

namespace {

using namespace soctwin::plugin;

/// Fills the smallest cores first, so that the large ones can sleep.
class PackingScheduler final : public Scheduler {
public:
    PackingScheduler(const std::vector<Core>& /*cores*/, const Tunables& tunables)
        : fill_{tunables.number("fill", 0.8)} {}

    /// A thread that never sleeps is placed again too, since it may outgrow its core.
    double period_s() const override { return 0.02; }

    std::size_t place(const ThreadRequest& request) override {
        // Of the cores with room for it, the smallest. If none has, the one on which it gets most.
        const auto rank = [&](const CoreState& core) {
            const bool has_room = core.utilization + request.utilization <= fill_ * core.capacity;
            return std::tuple{core.is_allowed, has_room,
                              has_room ? -core.capacity : core.capacity / static_cast<double>(core.threads + 1)};
        };
        std::size_t best = request.core.value_or(0);
        for (std::size_t core = 0; core < request.cores.size(); ++core) {
            if (rank(request.cores[core]) > rank(request.cores[best])) best = core;
        }
        return best;
    }

private:
    double fill_;
};

}  // namespace

SOCTWIN_SCHEDULER(PackingScheduler)
