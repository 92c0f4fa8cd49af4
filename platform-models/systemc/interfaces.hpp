#pragma once

#include <vector>

#include "platform-models/compute/job.hpp"
#include "platform-models/systemc/event_kernel.hpp"

// What the modules say to each other. These are direct calls, so a change reaches every module in
// the same instant and costs no event.
namespace soctwin {

template <typename Interface>
using Port = sc_core::sc_port<Interface>;

/// Any number of listeners, none included.
template <typename Interface>
using Ports = sc_core::sc_port<Interface, 0, sc_core::SC_ZERO_OR_MORE_BOUND>;

struct TickListener : virtual sc_core::sc_interface {
    virtual void tick() = 0;
};

struct ClockState {
    /// Indices of operating points. `point` is the lower while a trip caps the clock.
    std::size_t point = 0;
    std::size_t requested = 0;
};

struct ClockListener : virtual sc_core::sc_interface {
    virtual void clock_changed(ClockState state) = 0;
};

/// A clock or a fan, as thermal zones see it.
struct CoolingDevice : virtual sc_core::sc_interface {
    /// The highest state that any zone asks for applies.
    virtual void request_cooling(std::size_t zone, std::size_t state) = 0;
    virtual std::size_t cooling_state() const = 0;
    /// Deeper than that if a governor holds a clock under its cap.
    virtual std::size_t running_state() const { return cooling_state(); }
};

struct HeatNetwork : virtual sc_core::sc_interface {
    virtual void set_heat(std::size_t device, const std::vector<Watts>& per_core) = 0;
    virtual Celsius temperature(std::size_t node) = 0;
};

struct Thermometer : virtual sc_core::sc_interface {
    virtual Celsius reading() const = 0;
};

struct PowerInput : virtual sc_core::sc_interface {
    /// The first `busy_cores` cores switch at `activity`; the others idle.
    virtual void set_activity(std::size_t busy_cores, double activity) = 0;
    virtual void set_traffic(BytesPerSecond traffic) = 0;
};

struct MemoryBus : virtual sc_core::sc_interface {
    /// Sets the pace of `master`, and of every other whose pace changes.
    virtual void offer(std::size_t master, const BusLoad& load) = 0;
    virtual const DramModel& model() const = 0;
};

struct BusClient : virtual sc_core::sc_interface {
    /// Work-groups per second and busy core.
    virtual void set_pace(Hertz pace) = 0;
};

/// A device's running totals of use.
struct Usage {
    Seconds busiest_core;
    Seconds all_cores;
    /// The busiest core's time outside stalls.
    Seconds executing;
    bool is_busy = false;
};

struct LoadMeter : virtual sc_core::sc_interface {
    virtual Usage usage() const = 0;
};

struct LoadWatcher : virtual sc_core::sc_interface {
    /// A device starts or stops working.
    virtual void load_changed() = 0;
};

struct JobRunner : virtual sc_core::sc_interface {
    virtual void start(const Job& job) = 0;
};

struct JobListener : virtual sc_core::sc_interface {
    virtual void job_finished(std::size_t device) = 0;
};

}  // namespace soctwin
