#pragma once

#include <deque>
#include <memory>
#include <string>
#include <vector>

#include "common/demand.hpp"
#include "platform-models/systemc/event_kernel.hpp"
#include "platform-models/systemc/soc.hpp"

namespace soctwin::stand_in {

/// Moves each parameter that a calibration fits by a seeded amount, and adds a fan with a level for each duty.
void perturb(Platform& platform);
/// How a runtime's compiler makes a program differ from its demand on one device. Seeded too.
Correction hidden_correction(const std::string& kernel, const std::string& device);

/// The silicon: a SoC in which each CPU core is a processor of its own, so that it can be loaded alone.
class HiddenTwin {
public:
    /// One core, or a GPU's core group.
    struct Unit : sc_core::sc_module, JobListener {
        Unit(const sc_core::sc_module_name& name, DeviceId own, const Device& of)
            : sc_module{name}, id{own}, whole{of} {}
        void job_finished() override;

        DeviceId id;
        /// The cluster or core group as the platform describes it, for which costs are worked out.
        const Device& whole;
        bool is_busy = false;
        Seconds last_busy{-1};
    };

    HiddenTwin();

    const Platform& platform() const { return platform_; }
    Soc& soc() { return *soc_; }
    ClockId clock(const std::string& name) const { return find_id(platform_.clocks, name).value(); }
    /// By Linux's number.
    Unit& core(int cpu) { return *cores_.at(static_cast<std::size_t>(cpu)); }
    std::size_t core_count() const { return cores_.size(); }
    Unit& gpu(std::size_t index) { return *gpus_.at(index); }
    /// Whether a device on that clock has worked of late. A memory works when any does.
    bool is_loaded(ClockId clock) const;

    Seconds time() const { return to_seconds(now()); }
    void start(Unit& unit, const Job& job);
    /// Or until a job ends.
    void advance_to(Seconds time);

private:
    Platform described_;
    Platform platform_;
    EventKernel kernel_;
    EventKernel::Scope scope_{kernel_};
    std::unique_ptr<Soc> soc_;
    std::deque<Unit> units_;
    std::vector<Unit*> cores_;
    std::vector<Unit*> gpus_;
};

HiddenTwin& twin();

}  // namespace soctwin::stand_in
