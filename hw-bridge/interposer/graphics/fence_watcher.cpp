#include "hw-bridge/interposer/graphics/fence_watcher.hpp"

#include <unistd.h>

#include <condition_variable>
#include <csignal>
#include <cstdlib>
#include <deque>
#include <thread>

#include "hw-bridge/system/clock.hpp"

namespace soctwin::bridge {
namespace {

struct Watcher {
    std::mutex mutex;
    std::condition_variable changed;
    /// The first is running.
    std::deque<std::function<void()>> jobs;
    Seconds last_end;
    /// A forked child has the jobs, but not the thread.
    pid_t process = getpid();

    [[noreturn]] void work() {
        sigset_t all;
        sigfillset(&all);
        pthread_sigmask(SIG_BLOCK, &all, nullptr);
        for (std::unique_lock lock{mutex};; changed.notify_all()) {
            changed.wait(lock, [this] { return !jobs.empty(); });
            const std::function<void()>& job = jobs.front();
            lock.unlock();
            job();
            disown_running_time();
            lock.lock();
            jobs.pop_front();
        }
    }
};

std::atomic<Watcher*> started{nullptr};

Watcher& watcher() {
    static std::mutex starting;
    const std::lock_guard lock{starting};
    if (started == nullptr || started.load()->process != getpid()) {
        started = new Watcher;
        std::thread{&Watcher::work, started.load()}.detach();
        // The driver was loaded earlier, so it is torn down later.
        std::atexit(finish_watching);
    }
    return *started;
}

}  // namespace

void watch_fence(const FrameLog& log, std::uint64_t segment, Seconds submitted, std::function<bool()> wait) {
    Watcher& own = watcher();
    const std::lock_guard lock{own.mutex};
    own.jobs.emplace_back([&own, &log, segment, submitted, wait = std::move(wait)] {
        const Seconds start = std::max(submitted, own.last_end);
        const bool has_ended = wait();
        own.last_end = now();
        if (has_ended) log.add_gpu_time(segment, start, own.last_end - start);
    });
    own.changed.notify_all();
}

void finish_watching() {
    Watcher* own = started;
    if (own == nullptr || own->process != getpid()) return;
    std::unique_lock lock{own->mutex};
    own->changed.wait(lock, [&] { return own->jobs.empty(); });
}

}  // namespace soctwin::bridge
