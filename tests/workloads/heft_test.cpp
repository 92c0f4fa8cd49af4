#include "workloads/graph/heft.hpp"

#include <random>
#include <set>

#include "tests/support/support.hpp"

namespace soctwin {
namespace {

heft::Task heft_task(double on_first, double on_second, std::vector<std::size_t> after) {
    return {{{{0}, Seconds{on_first}}, {{1}, Seconds{on_second}}}, std::move(after)};
}

TEST(Heft, PutsTheLongestPathFirstAndFillsAGap) {
    // Task 1 leads to the long task 2, so it goes before task 0, which then fits the gap that task 2 leaves.
    const auto slots = heft::schedule({heft_task(3, 2, {}), heft_task(2, 9, {}), heft_task(20, 5, {1})}, 2);
    EXPECT_EQ(slots[1].option, 0U);
    EXPECT_EQ(slots[2].option, 1U);
    EXPECT_EQ(slots[2].end, Seconds{7});
    EXPECT_EQ(slots[0].option, 1U);
    EXPECT_EQ(slots[0].start, Seconds{0});
}

TEST(Heft, KeepsDependenciesAndNeverBooksADeviceTwice) {
    std::mt19937 random{7};
    std::vector<heft::Task> tasks;
    const auto duration = [&] { return static_cast<double>(1 + random() % 9); };
    for (std::size_t i = 0; i < 200; ++i) {
        tasks.push_back(heft_task(duration(), duration(),
                                  i < 4 ? std::vector<std::size_t>{} : std::vector<std::size_t>{random() % i, i - 4}));
        if (i % 10 == 0) tasks.back().options = {{{0, 1}, Seconds{3}}};
    }
    const auto slots = heft::schedule(tasks, 2);
    std::set<std::pair<std::size_t, double>> booked;
    for (std::size_t i = 0; i < tasks.size(); ++i) {
        const heft::Option& option = tasks[i].options[slots[i].option];
        EXPECT_EQ(slots[i].end - slots[i].start, option.time);
        for (const std::size_t earlier : tasks[i].after) EXPECT_GE(slots[i].start, slots[earlier].end);
        for (const std::size_t device : option.devices) {
            for (Seconds at = slots[i].start; at < slots[i].end; at += Seconds{1})
                EXPECT_TRUE(booked.emplace(device, at.value()).second);
        }
    }
}

}  // namespace
}  // namespace soctwin
