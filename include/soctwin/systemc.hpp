#pragma once

// The SoC as a module in your own sc_main, with ports for your blocks' traffic and heat. See docs/reference/cpp.md.
// Bad arguments throw soctwin::api::Error. Like any SystemC module, each of these must live until the simulation ends.

#include <tlm_utils/simple_target_socket.h>

#include <systemc>
#include <tlm>

#include "soctwin.hpp"

namespace soctwin::api {

/// A scenario's platform and workload, from time 0. It never stops your simulation and, like a clock, always has a next
/// event. Your time resolution must be set before it is made, and be 1 us or finer.
class Soc final : public sc_core::sc_module {
public:
    enum class Workload { runs, is_left_out };
    template <typename T>
    using Signal = const sc_core::sc_signal_in_if<T>&;

    Soc(const sc_core::sc_module_name& name, const Scenario& scenario, Workload workload = Workload::runs);
    ~Soc() override;

    /// A sensor's reading.
    Signal<double> temperature_c(const std::string& sensor) const;
    Signal<double> frequency_mhz(const std::string& device) const;
    /// Whether a trip holds the device's clock under what was asked for.
    Signal<bool> throttled(const std::string& device) const;
    /// Rises when the workload has finished, or when the board has overheated. A board that finished goes on idling.
    Signal<bool> done() const;
    /// Rises at a critical trip or a runaway. The SoC is then off for good: it drops its work, and draws nothing.
    Signal<bool> overheated() const;
    /// Traces all of those signals.
    void trace(sc_core::sc_trace_file* file) const override;

    State state() const;
    /// Of the run until `done` rose.
    Result result() const;

    // As in Simulation, once your simulation has started.
    void set_frequency(const std::string& device, const std::string& frequency);
    void set_split(const std::map<std::string, double>& shares);
    void set_fan_level(std::size_t level);
    void set_ambient_c(double ambient_c);

private:
    friend class MemoryAccess;
    friend class HeatSource;

    struct Content;
    std::unique_ptr<Content> content_;
};

struct PortSettings {
    /// As a device's `bus_priority` and `bus_weight`. The memory's `arbitration` says which of them counts.
    double priority = 0;
    double weight = 1;
    /// A memory of the platform; empty for the main one.
    std::string memory = {};
    /// The SoC sees the port's traffic as its mean over this time, and this much later.
    double window_s = 100e-6;
    /// If not, writes are dropped and reads leave their buffer alone, so that a long stream takes no room.
    bool keeps_data = true;
};

/// What a MemoryPort does, for a socket of your own.
class MemoryAccess : public sc_core::sc_module {
public:
    MemoryAccess(const sc_core::sc_module_name& name, Soc& soc, const PortSettings& settings = {});
    ~MemoryAccess() override;

    /// Adds to `delay` the wait for the port's earlier bytes, the time of these, and the memory's loaded latency.
    /// If the bytes take longer than the window, it waits until they have passed, and leaves the latency in `delay`.
    void b_transport(tlm::tlm_generic_payload& transaction, sc_core::sc_time& delay);
    /// Moves the data, and takes no time or bandwidth.
    unsigned transport_dbg(tlm::tlm_generic_payload& transaction);

private:
    struct Content;
    std::unique_ptr<Content> content_;
};

/// One more master on the SoC's DRAM. All ports on one memory see the same data.
template <unsigned BusWidth = 32>
class MemoryPort final : public MemoryAccess {
public:
    tlm_utils::simple_target_socket<MemoryAccess, BusWidth> socket{"socket"};

    MemoryPort(const sc_core::sc_module_name& name, Soc& soc, const PortSettings& settings = {})
        : MemoryAccess{name, soc, settings} {
        socket.register_b_transport(this, &MemoryAccess::b_transport);
        socket.register_transport_dbg(this, &MemoryAccess::transport_dbg);
    }
};

/// Your block's power, which heats one of the platform's thermal nodes.
class HeatSource final : public sc_core::sc_module {
public:
    sc_core::sc_in<double> power_w{"power_w"};

    HeatSource(const sc_core::sc_module_name& name, Soc& soc, const std::string& node);

private:
    SC_HAS_PROCESS(HeatSource);
    void follow_power();

    std::function<void(double power_w)> set_heat_;
};

}  // namespace soctwin::api
