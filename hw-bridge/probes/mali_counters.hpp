#pragma once

#include <cstdint>

#include "hw-bridge/probes/probe.hpp"

namespace soctwin::bridge {

/// Sums the blocks of a Mali-T62x counter dump, in the version 4 layout, into rates.
class MaliCounters final : public Probe {
public:
    /// The counts since the previous dump, as 32-bit words; empty if the dump failed.
    using Dump = std::function<std::vector<std::uint32_t>()>;

    MaliCounters(Dump dump, std::string source) : dump_{std::move(dump)}, source_{std::move(source)} {}

    std::vector<Signal> signals() const override;
    std::vector<Reading> read(Seconds time) override;

private:
    Dump dump_;
    std::string source_;
    std::optional<Seconds> last_time_;
};

/// The system calls on a GPU's device file, which tests stand in for.
struct DeviceCalls {
    std::function<int(int descriptor, unsigned long request, void* argument)> control;
    std::function<const void*(int descriptor, std::size_t bytes)> map;

    static DeviceCalls real();
};

/// Through Arm's kbase driver, with its old or its new calls. Throws a RunError that says what the driver refused.
MaliCounters::Dump open_kbase_counters(const fs::path& device, const DeviceCalls& calls);
/// Through panfrost, likewise.
MaliCounters::Dump open_panfrost_counters(const fs::path& device, const DeviceCalls& calls);

}  // namespace soctwin::bridge
