#include "tests/stand-in/scheduler.hpp"

#include <ucontext.h>

#include <algorithm>
#include <csignal>
#include <list>

#include "tests/stand-in/options.hpp"

namespace soctwin::stand_in {
namespace {

constexpr Seconds never{1e6};
constexpr std::size_t stack_bytes = std::size_t{1} << 20U;

struct Fiber {
    ucontext_t context{};
    std::unique_ptr<char[]> stack;
    bridge::CpuList cpus;
    std::function<void()> job;
    std::function<bool()> is_ready = [] { return true; };
    Seconds due = never;
    bool is_done = false;
    std::exception_ptr failure;
};

struct Timer {
    Seconds period;
    Seconds due;
    std::function<void()> tick;
};

struct Scheduler {
    std::list<std::shared_ptr<Fiber>> fibers{std::make_shared<Fiber>()};
    Fiber* running = fibers.front().get();
    std::list<Timer> timers;
    Seconds kill_time{number_variable("STAND_IN_KILL_TIME").value_or(never.value())};

    static bool has_come(Seconds time) { return to_time(time) <= now(); }

    void let_time_pass() {
        Seconds next = kill_time;
        for (const auto& fiber : fibers) next = std::min(next, fiber->due);
        for (const Timer& timer : timers) next = std::min(next, timer.due);
        twin().advance_to(next);
        if (has_come(kill_time)) std::raise(SIGKILL);
        for (Timer& timer : timers) {
            if (!has_come(timer.due)) continue;
            timer.due += timer.period;
            timer.tick();
        }
    }

    void yield() {
        const auto may_run = [](const auto& fiber) { return !fiber->is_done && fiber->is_ready(); };
        auto next = std::find_if(fibers.begin(), fibers.end(), may_run);
        for (; next == fibers.end(); next = std::find_if(fibers.begin(), fibers.end(), may_run)) let_time_pass();
        Fiber* own = std::exchange(running, next->get());
        if (own != running) swapcontext(&own->context, &running->context);
    }
};

Scheduler& scheduler() {
    twin();
    static auto* const one = new Scheduler;
    return *one;
}

void enter_fiber() {
    Fiber& own = *scheduler().running;
    try {
        own.job();
    } catch (...) {
        own.failure = std::current_exception();
    }
    own.is_done = true;
    scheduler().yield();
}

}  // namespace

std::future<void> spawn(const bridge::CpuList& cpus, std::function<void()> job) {
    scheduler().fibers.remove_if([](const auto& fiber) { return fiber->is_done; });
    const auto fiber = scheduler().fibers.emplace_back(std::make_shared<Fiber>());
    fiber->cpus = cpus;
    fiber->job = std::move(job);
    fiber->stack.reset(new char[stack_bytes]);
    getcontext(&fiber->context);
    fiber->context.uc_stack = {fiber->stack.get(), 0, stack_bytes};
    makecontext(&fiber->context, enter_fiber, 0);
    return std::async(std::launch::deferred, [fiber] {
        wait_until([&] { return fiber->is_done; });
        if (fiber->failure) std::rethrow_exception(fiber->failure);
    });
}

bridge::CpuList& own_cpus() { return scheduler().running->cpus; }

void wait_until(const std::function<bool()>& is_over) {
    if (is_over()) return;
    scheduler().running->is_ready = is_over;
    scheduler().yield();
}

void wait_for(Seconds time) {
    Fiber& own = *scheduler().running;
    // A real sleep overshoots, which the bridge's loops rely on to end.
    own.due = twin().time() + time + Seconds{50e-6};
    wait_until([&] { return Scheduler::has_come(own.due); });
    own.due = never;
}

void run_on(HiddenTwin::Unit& unit, const Job& job) {
    const auto is_free = [&] { return !unit.is_busy; };
    wait_until(is_free);
    twin().start(unit, job);
    const Seconds before = unit.last_busy;
    wait_until([&] { return unit.last_busy != before; });
}

std::shared_ptr<void> every(Seconds period, std::function<void()> tick) {
    std::list<Timer>& timers = scheduler().timers;
    const auto timer = timers.insert(timers.end(), {period, twin().time() + period, std::move(tick)});
    return {nullptr, [timer](void*) { scheduler().timers.erase(timer); }};
}

}  // namespace soctwin::stand_in
