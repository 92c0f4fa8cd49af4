#include "hw-bridge/system/pinned_thread.hpp"

namespace soctwin::bridge {

PinnedThread::PinnedThread(const CpuList& cpus) : thread_{[this] { serve(); }} {
    try {
        start([&] { pin_thread(cpus); }).get();
    } catch (...) {
        stop();
        throw;
    }
}

PinnedThread::~PinnedThread() { stop(); }

void PinnedThread::stop() {
    {
        const std::lock_guard lock{mutex_};
        is_ending_ = true;
    }
    changed_.notify_one();
    thread_.join();
}

std::future<void> PinnedThread::start(std::function<void()> job) {
    std::future<void> done;
    {
        const std::lock_guard lock{mutex_};
        job_ = std::packaged_task<void()>{std::move(job)};
        done = job_.get_future();
    }
    changed_.notify_one();
    return done;
}

void PinnedThread::serve() {
    while (true) {
        std::unique_lock lock{mutex_};
        changed_.wait(lock, [this] { return job_.valid() || is_ending_; });
        if (!job_.valid()) return;
        std::packaged_task<void()> job = std::move(job_);
        lock.unlock();
        job();
    }
}

}  // namespace soctwin::bridge
