#pragma once

#include <condition_variable>
#include <functional>
#include <future>
#include <mutex>
#include <thread>
#include <vector>

#include "hw-bridge/system/affinity.hpp"

namespace soctwin::bridge {

/// A thread that stays on some cores and runs one job at a time.
class PinnedThread {
public:
    explicit PinnedThread(const CpuList& cpus);
    ~PinnedThread();

    /// The previous job must have ended. The future carries what the job throws.
    std::future<void> start(std::function<void()> job);

private:
    void serve();
    void stop();

    std::mutex mutex_;
    std::condition_variable changed_;
    std::packaged_task<void()> job_;
    bool is_ending_ = false;
    std::thread thread_;
};

/// Waits for every job, and only then throws the first failure.
inline void wait_for_all(std::vector<std::future<void>>& jobs) {
    for (const std::future<void>& job : jobs) job.wait();
    for (std::future<void>& job : jobs) job.get();
}

}  // namespace soctwin::bridge
