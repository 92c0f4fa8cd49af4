#pragma once

#include <vector>

#include "platform-models/compute/job.hpp"
#include "platform-models/power/power_draw.hpp"
#include "platform-models/scheduling/thread.hpp"
#include "platform-models/systemc/ports.hpp"
#include "platform-models/systemc/run_status.hpp"
#include "platform-models/systemc/time.hpp"
#include "platform-models/thermal/band.hpp"

namespace soctwin {

// What the modules say to each other. These are direct calls, so a change reaches every module in the same instant
// and costs no event. No module is owned through an interface.

/// The run as a whole.
struct RunControl {
    /// An event that reads sensors or changes the work calls this first. A thermal tick that is due in the same instant
    /// is then taken, ahead of the event.
    virtual void count_event() = 0;
    /// Ends the run at the present time. The first outcome stands. `cause` is a sentence for the user.
    virtual void stop(Outcome outcome, const std::string& cause) = 0;
};

struct TickListener {
    virtual void tick() = 0;
};

struct ClockState {
    /// Indices of operating points. `point` is the lower while a trip caps the clock.
    std::size_t point = 0;
    std::size_t requested = 0;
};

struct ClockListener {
    virtual void clock_changed(ClockState state) = 0;
};

/// A clock, as its governor sees it.
struct ClockControl {
    virtual void request_point(std::size_t point) = 0;
    virtual ClockState state() const = 0;
    /// The highest point that the trips allow.
    virtual std::size_t cap() const = 0;
    /// Since time 0.
    virtual double cycles() const = 0;
};

/// A clock or a fan, as thermal zones see it.
struct CoolingDevice {
    /// The highest state that any requester asks for applies.
    virtual void request_cooling(const sc_core::sc_object& requester, std::size_t state) = 0;
    virtual std::size_t cooling_state() const = 0;
    /// Deeper than that if a governor holds a clock under its cap.
    virtual std::size_t running_state() const { return cooling_state(); }
};

/// Where one device's cores meet the thermal network, which knows their temperatures and so their leakage.
struct HeatReceiver {
    /// One for each of the device's sources.
    virtual void set_draws(const std::vector<PowerDraw>& draws) = 0;
    virtual Watts power() = 0;
    /// Since time 0.
    virtual Joules energy() = 0;
};

/// A zone needs no tick before that time while its hottest reading stays in the band.
struct ZoneRest {
    Band band;
    sc_core::sc_time until = end_of_time();
};

struct ZoneListener {
    /// One of its sensors has been read. `hottest` is the highest of their readings.
    virtual ZoneRest tick(Celsius hottest) = 0;
};

struct Thermometer {
    virtual Celsius reading() const = 0;
};

struct PowerInput {
    /// The first `busy_cores` cores switch at `activity`; the others idle.
    virtual void set_activity(std::size_t busy_cores, double activity) = 0;
};

struct TrafficInput {
    /// Beyond that of the steady masters.
    virtual void set_traffic(BytesPerSecond traffic) = 0;
};

struct CorePowerInput {
    /// Per core: its activity, and what its idle state draws, which is infinite while it is in none.
    virtual void set_cores(const std::vector<double>& activity, const std::vector<Watts>& sleeping) = 0;
};

/// One master's connection to a memory.
struct MemoryBus {
    /// Sets the pace of this master, and of every other whose pace changes.
    virtual void offer(const BusLoad& load) = 0;
    /// The pace that the load last offered would have with the bus to itself.
    virtual Hertz offered_pace_alone() const = 0;
    /// The same for another load.
    virtual Hertz pace_alone(const BusLoad& load) const = 0;
    /// At the memory's present clock.
    virtual BytesPerSecond capacity() const = 0;
    /// What the other masters leave to this one at present.
    virtual const BusTerms& terms() = 0;
};

struct BusClient {
    /// Work-groups per second and busy core.
    virtual void set_pace(Hertz pace) = 0;
};

struct CoreUsage {
    Seconds busy;
    Seconds executing;
};

/// A device's running totals of use.
struct Usage {
    Seconds busiest_core;
    Seconds all_cores;
    /// The busiest core's time outside stalls.
    Seconds executing;
    /// The share of its cores, or of a memory's bandwidth, that is in use now.
    double load = 0;
    /// Where any core may be the busiest, these stand in place of `busiest_core` and `executing`. Valid until the next
    /// reading.
    const std::vector<CoreUsage>* cores = nullptr;
};

struct LoadMeter {
    virtual Usage usage() const = 0;
};

struct LoadWatcher {
    /// A device starts or stops working.
    virtual void load_changed() = 0;
};

struct LimitWatcher {
    /// A clock may have a new cap or ceiling.
    virtual void limits_changed() = 0;
};

struct JobRunner {
    virtual void start(const Job& job) = 0;
};

/// A cluster's kernels, as the threads beside them see them.
struct SharedRunner {
    /// The mean share of a core that its workers get.
    virtual void set_share(double share) = 0;
    /// Its work stands still until then, while a core wakes.
    virtual void pause_until(const sc_core::sc_time& time) = 0;
};

/// A CPU's frequency governor, as the scheduler sees it.
struct DemandFollower {
    virtual std::size_t ceiling() const = 0;
    /// Whether it leaves it to the scheduler to say when it runs.
    virtual bool follows_scheduler() const = 0;
    /// `demand` is a share of the top clock. Returns the operating point that it wants now.
    virtual std::size_t follow(double demand) = 0;
};

struct ThreadOwner {
    /// The thread has ended its burst or its sleep. If this gives it no new burst, it leaves its core.
    virtual void resume(ThreadId thread) = 0;
};

/// Where a thread's time went.
struct ThreadAccount {
    PerDevice<Seconds> running;
    /// Running, or waiting for its core.
    Seconds runnable;
    std::uint64_t migrations = 0;
};

struct ThreadRunner {
    /// It starts with its first burst. The owner must outlive it.
    virtual ThreadId add_thread(ThreadLabel label, const ThreadAttributes& attributes, ThreadOwner& owner) = 0;
    /// The burst must outlive the run. The thread never resumes inside these calls.
    virtual void run(ThreadId thread, const Burst& burst) = 0;
    virtual void sleep_until(ThreadId thread, const sc_core::sc_time& time) = 0;
    /// A later burst starts it as a new thread.
    virtual void end(ThreadId thread) = 0;
    /// Settles the accounts up to now, so call it only when the run is over.
    virtual ThreadAccount close_account(ThreadId thread) = 0;
};

struct CoreWatcher {
    /// A thread becomes runnable on the core, or stops being so.
    virtual void core_changed(CoreId core, const ThreadLabel& thread, bool has_arrived) = 0;
};

struct JobListener {
    virtual void job_finished() = 0;
};

}  // namespace soctwin
