#include <gtest/gtest.h>

#include "platform-models/governors/pelt.hpp"
#include "platform-models/scheduling/energy_model.hpp"

namespace soctwin {
namespace {

/// Example 2 of Linux's Documentation/scheduler/sched-energy.rst, whose capacities count to 1024.
class EnergyExample : public testing::Test {
protected:
    static constexpr double scale = 1024;
    static constexpr DeviceId little{0};
    static constexpr DeviceId big{1};

    static EnergyModel model(double headroom) {
        PerDevice<std::vector<PerformanceState>> states;
        states.add({{170 / scale, Watts{50}}, {341 / scale, Watts{150}}, {512 / scale, Watts{300}}});
        states.add({{512 / scale, Watts{400}}, {768 / scale, Watts{800}}, {1, Watts{1700}}});
        return EnergyModel{states, headroom};
    }

    /// Without P, which is 200 of CPU0's 400.
    static PerCore<CoreOutlook> cores() {
        PerCore<CoreOutlook> all;
        for (const double utilization : {200, 100}) all.add({little, {0.5, 0.5, 0.5}, utilization / scale});
        for (const double utilization : {600, 500}) all.add({big, {}, utilization / scale});
        return all;
    }

    static WakingThread task() { return {200 / scale, CoreId{0}}; }
};

TEST_F(EnergyExample, EachPlacementCostsWhatTheDocumentSays) {
    const auto total = [](std::size_t core) {
        return (model(1).power(cores(), little, task(), CoreId{core}) +
                model(1).power(cores(), big, task(), CoreId{core}))
            .value();
    };
    // The document rounds each core's share to a whole number.
    EXPECT_NEAR(total(1), 1364, 2);
    EXPECT_NEAR(total(3), 1485, 2);
    EXPECT_NEAR(total(0), 1437, 2);
    EXPECT_EQ(model(1).most_efficient_core(cores(), task()), CoreId{1});
}

TEST_F(EnergyExample, WithSchedutilsHeadroomBothLittleCoresNeedTheTopClockAndTheTaskStays) {
    EXPECT_EQ(model(capacity_headroom).most_efficient_core(cores(), task()), CoreId{0});
}

TEST_F(EnergyExample, ATaskLeavesCoresThatItMayNotUseOrThatAreTooSlow) {
    PerCore<CoreOutlook> only_big = cores();
    only_big[CoreId{0}].is_allowed = only_big[CoreId{1}].is_allowed = false;
    EXPECT_EQ(model(1).most_efficient_core(only_big, task()), CoreId{3});
    EXPECT_EQ(model(1).most_efficient_core(cores(), {200 / scale, CoreId{0}, {0.6, 1}}), CoreId{3});
    PerCore<CoreOutlook> hot = cores();
    hot[CoreId{0}].capacity.allowed = hot[CoreId{1}].capacity.allowed = 341 / scale;
    EXPECT_EQ(model(1).most_efficient_core(hot, task()), CoreId{3});
}

TEST(RunQueues, UtilizationIsThatOfSteppingThroughEachMillisecond) {
    RunQueues queues{PerCore<DeviceId>(1, DeviceId{0})};
    const CoreId core{0};
    const ThreadId heavy = queues.add_thread({}, {{core}, 3});
    const ThreadId light = queues.add_thread({}, {{core}, 1});
    const double decay = std::pow(0.5, 1.0 / 32);
    double heavy_sum = 0;
    double light_sum = 0;
    for (int step = 0; step < 400; ++step) {
        const bool heavy_runs = step % 50 < 20;
        const bool light_runs = step % 30 < 10;
        for (const auto& [id, runs] : {std::pair{heavy, heavy_runs}, {light, light_runs}}) {
            if (runs != queues.threads()[id].is_runnable) runs ? queues.enqueue(id, core) : queues.sleep(id);
        }
        queues.advance_to(Pelt::half_life * (step + 1) / 32);
        heavy_sum = heavy_sum * decay + (1 - decay) * (heavy_runs ? (light_runs ? 0.75 : 1) : 0);
        light_sum = light_sum * decay + (1 - decay) * (light_runs ? (heavy_runs ? 0.25 : 1) : 0);
        ASSERT_NEAR(queues.utilization(heavy), heavy_sum, 1e-9) << step;
        ASSERT_NEAR(queues.utilization(light), light_sum, 1e-9) << step;
        ASSERT_NEAR(queues.cores()[core].utilization, heavy_sum + light_sum, 1e-9) << step;
    }
}

TEST(RunQueues, TheSameWorkHasTheSameUtilizationOnACoreOfHalfTheSpeed) {
    const auto peak_at = [](double capacity) {
        RunQueues queues{PerCore<DeviceId>(1, DeviceId{0})};
        queues.set_capacity(CoreId{0}, {1, 1, capacity});
        const ThreadId id = queues.add_thread({}, {{CoreId{0}}});
        for (int period = 0; period < 100; ++period) {
            queues.advance_to(milliseconds(16) * period);
            queues.enqueue(id, CoreId{0});
            queues.advance_to(queues.time() + milliseconds(4) / capacity);
            queues.sleep(id);
        }
        return queues.utilization(id);
    };
    const double closed_form =
        (1 - std::exp2(-(milliseconds(4) / Pelt::half_life))) / (1 - std::exp2(-(milliseconds(16) / Pelt::half_life)));
    EXPECT_NEAR(peak_at(1), closed_form, 1e-6);
    EXPECT_NEAR(peak_at(0.5), closed_form, 1e-6);
}

}  // namespace
}  // namespace soctwin
