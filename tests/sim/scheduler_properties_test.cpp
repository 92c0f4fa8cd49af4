#include <fmt/core.h>

#include "platform-models/scheduling/cpu_policy.hpp"
#include "tests/sim/scenarios.hpp"
#include "tests/support/properties.hpp"

namespace soctwin {
namespace {

struct RandomPrograms {
    std::string text;
    /// By program: the cores that it may use, and the cycles of all its threads.
    std::map<std::string, std::set<std::string>> cores;
    std::map<std::string, double> cycles;
};

RandomPrograms random_programs() {
    using test::pick;
    const std::vector<std::string> all_cores{"little0", "little1", "big0", "big1"};
    RandomPrograms programs;
    for (int index = pick(1, 4); index > 0; --index) {
        const std::string name = fmt::format("p{}", index);
        const auto mask = static_cast<unsigned>(std::min(pick(1, 20), 15));
        std::string cpus;
        for (unsigned core = 0; core < all_cores.size(); ++core) {
            if ((mask >> core & 1U) == 0) continue;
            programs.cores[name].insert(all_cores[core]);
            cpus += all_cores[core] + ", ";
        }
        const int threads = pick(1, 5);
        const int repeat = pick(1, 6);
        std::string phases;
        for (int phase = pick(1, 3); phase > 0; --phase) {
            const double cycles = pick(1, 100) * 1e6;
            programs.cycles[name] += cycles * threads * repeat;
            phases += fmt::format("{{cycles: {}, barrier: {}, sleep: {} ms}}, ", cycles, pick(0, 1) == 1,
                                  pick(0, 1) * pick(1, 80));
        }
        programs.text +=
            fmt::format("{}: {{threads: {}, repeat: {}, cpus: [{}], nice: {}, start: {} ms, phases: [{}]}}, ", name,
                        threads, repeat, cpus, pick(-5, 5), pick(0, 100), phases);
    }
    return programs;
}

std::string random_scheduler() { return test::pick(0, 1) == 1 ? "cpu_scheduler=eas" : "cpu_scheduler=cfs"; }

TEST(SchedulerProperties, WorkIsConservedAndPaidFor) {
    test::check_property([] {
        const RandomPrograms programs = random_programs();
        Result result = simulate(test::with_programs(programs.text, {random_scheduler()}));
        double energy_j = 0;
        for (const auto& [name, cycles] : programs.cycles) {
            std::map<std::string, double>& running_s = result.programs.at(name).running_s;
            RC_ASSERT(std::abs((running_s["big"] * 1e9 + running_s["little"] * 5e8) / cycles - 1) < 1e-6);
            energy_j += running_s["big"] + 0.1 * running_s["little"];
        }
        RC_ASSERT(std::abs(result.energy_j / energy_j - 1) < 1e-6);
    });
}

TEST(SchedulerProperties, AffinityHoldsAndTracingChangesNothing) {
    test::check_property([] {
        const RandomPrograms programs = random_programs();
        const Scenario scenario = test::with_programs(programs.text, {random_scheduler(), "governor.big=schedutil"});
        Trace trace;
        TraceCollector sink{trace};
        const Result traced = simulate(scenario, &sink);
        RC_ASSERT(!trace.spans.empty());
        for (const Span& span : trace.spans) {
            for (const auto& [name, cores] : programs.cores)
                RC_ASSERT(span.kernel.find(name) == std::string::npos || cores.count(span.device) == 1);
        }
        RC_ASSERT(std::abs(traced.energy_j / simulate(scenario).energy_j - 1) < 1e-9);
    });
}

/// Looks at the queues whenever the policy has had its say.
class WatchedPolicy final : public CpuPolicy {
public:
    WatchedPolicy(std::unique_ptr<CpuPolicy> policy, int& waits, int& needless_waits)
        : policy_{std::move(policy)}, waits_{waits}, needless_waits_{needless_waits} {}

    CoreId place(const RunQueues& queues, ThreadId id) override { return policy_->place(queues, id); }
    std::optional<Migration> next_migration(const RunQueues& queues) override {
        return policy_->next_migration(queues);
    }
    Seconds next_review(const RunQueues& queues) override {
        for (const RunQueues::Thread& thread : queues.threads()) {
            if (!thread.is_runnable || queues.cores()[*thread.core].threads == 1) continue;
            ++waits_;
            for (const CoreId core : thread.attributes->cores)
                needless_waits_ += queues.cores()[core].is_idle() ? 1 : 0;
        }
        return policy_->next_review(queues);
    }

private:
    std::unique_ptr<CpuPolicy> policy_;
    int& waits_;
    int& needless_waits_;
};

TEST(SchedulerProperties, UnderCfsNoAllowedCoreIdlesWhileAThreadWaits) {
    int waits = 0;
    test::check_property([&] {
        Scenario scenario = test::with_programs(random_programs().text, {"cpu_scheduler=cfs"});
        int needless_waits = 0;
        auto& make_policy = scenario.conditions.scheduling->make_policy;
        make_policy = [&, make_cfs = make_policy](const Platform& platform) {
            return std::make_unique<WatchedPolicy>(make_cfs(platform), waits, needless_waits);
        };
        RC_ASSERT(simulate(scenario).is_finished());
        RC_ASSERT(needless_waits == 0);
    });
    EXPECT_GT(waits, 1000);
}

}  // namespace
}  // namespace soctwin
