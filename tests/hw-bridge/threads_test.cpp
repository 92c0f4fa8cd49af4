#include <atomic>
#include <nlohmann/json.hpp>

#include "hw-bridge/threads/thread_runner.hpp"
#include "tests/support/support.hpp"

namespace soctwin::bridge {
namespace {

using Method = ThreadMapping::Method;

/// Counts how often each item ran, and on how many threads in all.
class CountingProgram final : public ItemProgram {
public:
    explicit CountingProgram(std::size_t items) : runs(items) {}

    void run(std::uint64_t first, std::uint64_t end) override {
        thread_local bool has_run_before = false;
        if (!std::exchange(has_run_before, true)) ++threads;
        for (std::uint64_t item = first; item < end; ++item) ++runs[static_cast<std::size_t>(item)];
    }
    std::uint64_t take_checksum() override { return 0; }

    std::vector<std::atomic<int>> runs;
    std::atomic<int> threads{0};
};

TEST(NativeThreads, EveryMethodRunsEachItemOnceOnItsOwnNumberOfThreads) {
    const auto threads_of = [](ThreadMapping mapping) {
        CountingProgram program{101};
        run_on_threads(program, 101, mapping);
        for (const std::atomic<int>& runs : program.runs) EXPECT_EQ(runs, 1) << name_of(mapping.method);
        return program.threads.load();
    };
    EXPECT_EQ(threads_of({Method::all_at_a_time}), 101);
    EXPECT_EQ(threads_of({Method::little_by_little, 7}), 101);
    EXPECT_EQ(threads_of({Method::in_the_loop, 7}), 7);
    EXPECT_EQ(threads_of({Method::in_the_loop, 500}), 101);
    EXPECT_LE(threads_of({Method::dynamic, 7, 4}), 7);
}

TEST(NativeThreads, AChecksumSeesAMissedOrRepeatedItem) {
    for (const ItemProgramKind& kind : item_programs()) {
        const auto program = kind.make(4);
        program->run(0, 4);
        const std::uint64_t whole = program->take_checksum();
        program->run(1, 4);
        EXPECT_NE(program->take_checksum(), whole) << kind.name;
        program->run(0, 4);
        program->run(2, 3);
        EXPECT_NE(program->take_checksum(), whole) << kind.name;
    }
}

TEST(NativeThreads, TheCommandRecordsEachRowAndRefusesMillionsOfThreads) {
    const std::string bridge = test::program("soctwin-bridge");
    const test::Outcome ran =
        test::run({bridge, "threads", "--items", "64", "--count", "2,16", "--repeat", "1", "--json"});
    ASSERT_EQ(ran.status, 0) << ran.err;
    const nlohmann::json runs = nlohmann::json::parse(ran.out)["runs"];
    ASSERT_EQ(runs.size(), 3 * (1 + 3 * 2U));
    for (const nlohmann::json& row : runs) EXPECT_GT(row["time_s"], 0);
    // Each of 64 new stacks faults at least once.
    EXPECT_GE(runs[0]["page_faults"], 50);

    const test::Outcome refused = test::run({bridge, "threads", "--method", "all-at-a-time", "--items", "10485760"});
    EXPECT_EQ(refused.status, 2);
    EXPECT_THAT(refused.err, testing::HasSubstr("needs 10485760 threads at once, and the cap is 4096"));
}

}  // namespace
}  // namespace soctwin::bridge
