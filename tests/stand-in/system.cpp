// In place of clock, ticker, pinned_thread and affinity in hw-bridge/system.

#include "hw-bridge/system/clock.hpp"
#include "hw-bridge/system/pinned_thread.hpp"
#include "hw-bridge/system/ticker.hpp"
#include "tests/stand-in/scheduler.hpp"

namespace soctwin::bridge {
namespace {

std::map<const PinnedThread*, CpuList> pinned_cpus;

}  // namespace

Seconds now() { return stand_in::twin().time(); }
void sleep_for(Seconds time) { stand_in::wait_for(time); }

struct Ticker::State {
    std::shared_ptr<void> timer;
};

Ticker::Ticker(Seconds period, std::function<void()> tick)
    : state_{std::make_unique<State>(State{stand_in::every(period, std::move(tick))})} {}
Ticker::~Ticker() = default;

PinnedThread::PinnedThread(const CpuList& cpus) { pinned_cpus[this] = cpus; }
PinnedThread::~PinnedThread() { pinned_cpus.erase(this); }

std::future<void> PinnedThread::start(std::function<void()> job) {
    return stand_in::spawn(pinned_cpus.at(this), std::move(job));
}

const CpuList& usable_cpus() {
    static const CpuList all = parse_cpu_list("0-" + std::to_string(stand_in::twin().core_count() - 1));
    return all;
}

void pin_thread(const CpuList& cpus, int /*thread*/) { stand_in::own_cpus() = cpus; }
std::set<int> process_threads() { return {}; }

}  // namespace soctwin::bridge
