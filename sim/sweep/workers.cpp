#include "sim/sweep/workers.hpp"

#include <fmt/core.h>
#include <poll.h>
#include <sched.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <utility>

#include "common/error.hpp"

namespace soctwin {
namespace {

constexpr std::size_t no_task = SIZE_MAX;
/// Lines are gathered for this long, so that the collector seldom takes a core from a worker.
constexpr useconds_t gathering_us = 5000;

/// It lives in memory that the workers share.
struct TaskCounters {
    /// The first task that no worker has taken.
    std::atomic<std::size_t> next{0};
    /// The task that each worker is performing.
    std::array<std::atomic<std::size_t>, most_workers> current{};
};

[[noreturn]] void fail(std::string_view what) {
    throw RunError{fmt::format("cannot {}: {}; try fewer workers", what, std::strerror(errno))};
}

bool is_a_crash(int status) {
    if (!WIFSIGNALED(status)) return true;
    const int number = WTERMSIG(status);
    return number == SIGSEGV || number == SIGABRT || number == SIGBUS || number == SIGFPE || number == SIGILL;
}

class Pool {
public:
    Pool(const Tasks& tasks, std::size_t count) : tasks_{tasks}, workers_(count), pipes_(count, {-1, POLLIN, 0}) {
        void* shared = mmap(nullptr, sizeof(TaskCounters), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
        if (shared == MAP_FAILED) fail("share memory");
        counters_ = new (shared) TaskCounters;
    }
    Pool(const Pool&) = delete;
    Pool& operator=(const Pool&) = delete;

    ~Pool() {
        for (std::size_t slot = 0; slot < workers_.size(); ++slot) {
            if (pipes_[slot].fd < 0) continue;
            kill(workers_[slot].id, SIGKILL);
            reap(slot);
        }
        munmap(counters_, sizeof(TaskCounters));
    }

    void run() {
        for (std::size_t slot = 0; slot < workers_.size(); ++slot) start(slot);
        while (std::any_of(pipes_.begin(), pipes_.end(), [](const pollfd& pipe) { return pipe.fd >= 0; })) {
            if (counters_->next < tasks_.wanted.size()) usleep(gathering_us);
            if (poll(pipes_.data(), pipes_.size(), -1) < 0) {
                if (errno != EINTR) fail("wait for the workers");
                continue;
            }
            for (std::size_t slot = 0; slot < workers_.size(); ++slot) {
                if (pipes_[slot].revents != 0 && !read_from(slot)) finish(slot);
            }
        }
    }

private:
    struct Worker {
        pid_t id = 0;
        /// The start of a line whose end has not come.
        std::string partial;
    };

    void start(std::size_t slot) {
        std::array<int, 2> ends{};
        if (pipe(ends.data()) != 0) fail("open a pipe");
        counters_->current[slot] = no_task;
        const pid_t parent = getpid();
        const pid_t child = fork();
        if (child == 0) work(slot, parent, ends[1]);
        close(ends[1]);
        if (child < 0) {
            close(ends[0]);
            fail("start a worker");
        }
        workers_[slot] = {child, ""};
        pipes_[slot].fd = ends[0];
    }

    /// It must never unwind into the caller's frames, whose destructors would delete the caller's files.
    [[noreturn]] void work(std::size_t slot, pid_t parent, int output) const noexcept {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        if (getppid() != parent) _exit(1);
        for (const int number : {SIGINT, SIGTERM, SIGHUP, SIGPIPE}) {
            if (std::signal(number, SIG_DFL) == SIG_IGN) std::signal(number, SIG_IGN);
        }
        for (std::size_t task = counters_->next++; task < tasks_.wanted.size(); task = counters_->next++) {
            if (!tasks_.wanted[task]) continue;
            counters_->current[slot] = task;
            const std::string line = tasks_.perform(task) + '\n';
            counters_->current[slot] = no_task;
            if (write(output, line.data(), line.size()) != static_cast<ssize_t>(line.size())) _exit(1);
        }
        _exit(0);
    }

    /// False once the worker has gone.
    bool read_from(std::size_t slot) {
        const ssize_t count = read(pipes_[slot].fd, block_.data(), block_.size());
        if (count <= 0) return count < 0 && errno == EINTR;
        std::string& text = workers_[slot].partial.append(block_.data(), static_cast<std::size_t>(count));
        std::size_t from = 0;
        for (std::size_t end = text.find('\n'); end != std::string::npos; end = text.find('\n', from)) {
            tasks_.collect(std::string_view{text}.substr(from, end - from));
            from = end + 1;
        }
        text.erase(0, from);
        return true;
    }

    int reap(std::size_t slot) {
        int status = 0;
        close(std::exchange(pipes_[slot].fd, -1));
        waitpid(workers_[slot].id, &status, 0);
        return status;
    }

    void finish(std::size_t slot) {
        const int status = reap(slot);
        const std::size_t task = counters_->current[slot];
        if (status == 0 && task == no_task) return;
        const std::string cause =
            WIFSIGNALED(status) ? strsignal(WTERMSIG(status)) : fmt::format("exit status {}", WEXITSTATUS(status));
        if (task == no_task || !is_a_crash(status)) throw RunError{fmt::format("a worker was stopped ({})", cause)};
        tasks_.collect(tasks_.line_after_crash(task, cause));
        start(slot);
    }

    const Tasks& tasks_;
    TaskCounters* counters_ = nullptr;
    std::vector<Worker> workers_;
    std::vector<pollfd> pipes_;
    std::vector<char> block_ = std::vector<char>(std::size_t{1} << 16U);
};

}  // namespace

std::size_t usable_cores() {
    cpu_set_t cores;
    if (sched_getaffinity(0, sizeof cores, &cores) != 0) return 1;
    return std::clamp<std::size_t>(static_cast<std::size_t>(CPU_COUNT(&cores)), 1, most_workers);
}

void run_in_workers(const Tasks& tasks, std::size_t workers) {
    Pool{tasks, std::min({workers, tasks.count(), most_workers})}.run();
}

}  // namespace soctwin
