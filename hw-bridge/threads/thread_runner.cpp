#include "hw-bridge/threads/thread_runner.hpp"

#include <fmt/core.h>
#include <pthread.h>
#include <sys/resource.h>

#include <algorithm>
#include <atomic>
#include <cstring>

#include "common/error.hpp"
#include "hw-bridge/system/clock.hpp"
#include "hw-bridge/system/perf_event.hpp"

namespace soctwin::bridge {
namespace {

/// What one thread does: its range, or with a shared counter, chunks of it.
struct Assignment {
    ItemProgram* program = nullptr;
    std::uint64_t first = 0;
    std::uint64_t end = 0;
    std::atomic<std::uint64_t>* next = nullptr;
    std::uint64_t chunk = 0;
    pthread_t thread{};
};

void* work(void* argument) {
    const Assignment& own = *static_cast<Assignment*>(argument);
    if (own.next == nullptr) {
        own.program->run(own.first, own.end);
        return nullptr;
    }
    for (std::uint64_t first = 0; (first = own.next->fetch_add(own.chunk, std::memory_order_relaxed)) < own.end;) {
        own.program->run(first, std::min(first + own.chunk, own.end));
    }
    return nullptr;
}

void create_and_join(std::vector<Assignment>& set) {
    std::size_t started = 0;
    int error = 0;
    while (started < set.size() && (error = pthread_create(&set[started].thread, nullptr, work, &set[started])) == 0)
        ++started;
    for (std::size_t i = 0; i < started; ++i) pthread_join(set[i].thread, nullptr);
    if (error == 0) return;
    throw RunError{fmt::format("the system created only {} of {} threads ({}); use fewer, or lower 'ulimit -s'",
                               started, set.size(), std::strerror(error))};
}

void run_mapped(ItemProgram& program, std::uint64_t items, const ThreadMapping& mapping) {
    const std::uint64_t threads = mapping.alive(items);
    std::vector<Assignment> set;
    set.reserve(static_cast<std::size_t>(threads));
    if (mapping.has_thread_per_item()) {
        for (std::uint64_t item = 0; item < items; set.clear()) {
            for (; item < items && set.size() < threads; ++item) set.push_back({&program, item, item + 1});
            create_and_join(set);
        }
        return;
    }
    std::atomic<std::uint64_t> next{0};
    for (std::uint64_t i = 0; i < threads; ++i) {
        set.push_back(mapping.method == ThreadMapping::Method::dynamic
                          ? Assignment{&program, 0, items, &next, mapping.chunk}
                          : Assignment{&program, items * i / threads, items * (i + 1) / threads});
    }
    create_and_join(set);
}

/// It counts this thread and those created from now on, on the kind of core that the system counts first.
Descriptor count_instructions(bool with_kernel) {
    perf_event_attr attributes{};
    attributes.type = PERF_TYPE_HARDWARE;
    attributes.config = PERF_COUNT_HW_INSTRUCTIONS;
    attributes.inherit = 1;
    if (!with_kernel) attributes.exclude_kernel = 1;
    return open_perf_event(attributes, 0, -1);
}

std::uint64_t page_faults_so_far() {
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    return static_cast<std::uint64_t>(usage.ru_minflt + usage.ru_majflt);
}

}  // namespace

std::string refusal_of(const ThreadMapping& mapping, std::uint64_t items) {
    if (mapping.alive(items) <= most_live_threads) return "";
    return fmt::format(
        "{} needs {} threads at once, and the cap is {}; use fewer items, or another method with a smaller count",
        name_of(mapping.method), mapping.alive(items), most_live_threads);
}

ThreadRun run_on_threads(ItemProgram& program, std::uint64_t items, const ThreadMapping& mapping) {
    if (const std::string refusal = refusal_of(mapping, items); !refusal.empty()) throw InputError{refusal};
    ThreadRun run;
    Descriptor counter = count_instructions(true);
    run.counts_kernel = counter.is_open();
    if (!counter.is_open()) counter = count_instructions(false);
    const std::uint64_t faults_before = page_faults_so_far();
    const Seconds start = now();
    run_mapped(program, items, mapping);
    run.time = now() - start;
    run.page_faults = page_faults_so_far() - faults_before;
    std::uint64_t count = 0;
    if (counter.is_open() && ::read(counter.get(), &count, sizeof count) == sizeof count && count > 0)
        run.instructions = count;
    return run;
}

}  // namespace soctwin::bridge
