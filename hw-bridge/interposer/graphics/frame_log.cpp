#include "hw-bridge/interposer/graphics/frame_log.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cstdlib>
#include <utility>

#include "common/text/strings.hpp"
#include "hw-bridge/interposer/log_format.hpp"
#include "hw-bridge/system/clock.hpp"
#include "hw-bridge/system/running_time.hpp"

namespace soctwin::bridge {
namespace {

/// Shorter calls are only counted, so that the log grows with time and not with the calls.
constexpr Seconds least_logged_call{250e-6};

thread_local int call_depth = 0;
thread_local Seconds running_in_waits;
std::atomic<std::int64_t> disowned_ns{0};

}  // namespace

FrameLog* FrameLog::open(const char* api, const std::string_view* names, std::size_t count) {
    const char* folder = std::getenv(record_folder_variable);
    if (folder == nullptr) return nullptr;
    // A process keeps its number when it becomes another program.
    const std::string stem = fmt::format("{}/{}-{}-{:.0f}", folder, api, getpid(), 1e6 * now().value());
    const int table = ::open((stem + ".counts").c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0644);
    const std::size_t size = count * sizeof(CallCount);
    const bool has_room = posix_fallocate(table, 0, static_cast<off_t>(size)) == 0;
    void* mapped = has_room ? mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_SHARED, table, 0) : MAP_FAILED;
    close(table);
    if (mapped == MAP_FAILED) {
        fmt::print(stderr, "warning: cannot write to {}, so graphics calls are not recorded\n", quote(folder));
        return nullptr;
    }
    auto* counts = static_cast<CallCount*>(mapped);
    for (std::size_t i = 0; i < count; ++i) names[i].copy(counts[i].name.data(), counts[i].name.size() - 1);
    auto* log = new FrameLog{stem, counts};
    log->write(fmt::format("start\t{:.7f}\n", now().value()));
    return log;
}

void FrameLog::write(const std::string& line) const {
    // The program may close any descriptor that we kept, and a child that it forks needs a file of its own.
    const int file =
        ::open(fmt::format("{}-{}.frames", stem_, getpid()).c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0644);
    // On a full disk `record` fails to write its own files, and says so.
    [[maybe_unused]] const ssize_t written = ::write(file, line.data(), line.size());
    close(file);
}

void FrameLog::add_device(const std::string& name, bool has_queries) const {
    write(fmt::format("device\t{}\t{}\n", printable(name), has_queries ? "queries" : "fences"));
}

void FrameLog::add_gpu_time(std::uint64_t segment, Seconds start, Seconds length) const {
    write(fmt::format("gpu\t{}\t{:.7f}\t{:.9f}\n", segment, start.value(), length.value()));
}

void FrameLog::end_segment(CallRole role, Seconds end) {
    const std::lock_guard lock{segments_};
    if (!has_work_.exchange(false) && role != CallRole::present) return;
    if (role == CallRole::present) has_presented_ = true;
    const char* kind = role == CallRole::drain ? "drain" : "wait";
    const Seconds running = running_time(CLOCK_THREAD_CPUTIME_ID);
    write(fmt::format("segment\t{:.7f}\t{}\t{}\t{:.7f}\t{:.7f}\t{:.7f}\t{}\t{}\n", end.value(),
                      role == CallRole::present ? "present" : kind, syscall(SYS_gettid),
                      (running - running_in_waits).value(), running.value(),
                      running_time(CLOCK_PROCESS_CPUTIME_ID).value() - 1e-9 * static_cast<double>(disowned_ns),
                      calls_.load(), segment_++));
}

TracedCall::TracedCall(FrameLog* log, std::size_t function, CallRole role)
    : log_{call_depth++ == 0 ? log : nullptr}, function_{function}, role_{role} {
    if (log_ == nullptr) return;
    // Now, so that a call that crashes is counted too.
    __atomic_fetch_add(&log_->counts_[function].calls, 1, __ATOMIC_RELAXED);
    log_->calls_.fetch_add(1, std::memory_order_relaxed);
    start_ = now();
}

TracedCall::~TracedCall() {
    --call_depth;
    if (log_ == nullptr) return;
    const Seconds end = now();
    if (running_before_wait_ >= Seconds{})
        running_in_waits += running_time(CLOCK_THREAD_CPUTIME_ID) - running_before_wait_;
    if (end - start_ >= least_logged_call) {
        log_->write(fmt::format("call\t{}\t{:.7f}\t{:.7f}\n", log_->counts_[function_].name.data(), start_.value(),
                                end.value()));
    }
    if (log_->ends_work(role_)) log_->end_segment(role_, end);
}

bool TracedCall::is_under_way() { return call_depth > 0; }

void TracedCall::begin_waiting() {
    if (role_ == CallRole::wait || role_ == CallRole::drain)
        running_before_wait_ = running_time(CLOCK_THREAD_CPUTIME_ID);
}

bool wants_queries(bool by_default) {
    const char* asked = std::getenv(gpu_timing_variable);
    return asked != nullptr ? std::string_view{asked} == "queries" : by_default;
}

void disown_running_time() {
    thread_local Seconds before;
    const Seconds running = running_time(CLOCK_THREAD_CPUTIME_ID);
    disowned_ns += static_cast<std::int64_t>(1e9 * (running - std::exchange(before, running)).value());
}

}  // namespace soctwin::bridge
