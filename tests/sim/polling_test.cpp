// A run that sleeps through its sensors' polls, against one that wakes for each and reads every sensor.

#include "common/text/strings.hpp"
#include "platform-models/systemc/event_kernel.hpp"
#include "sim/engine/running_board.hpp"
#include "tests/sim/scenarios.hpp"
#include "tests/support/properties.hpp"

namespace soctwin {
namespace {

using test::pick;

template <typename Item>
Item one_from(const std::vector<Item>& items) {
    return items.at(static_cast<std::size_t>(pick(0, static_cast<int>(items.size()) - 1)));
}

/// At `change`, the room warms and the fan, if there is one, speeds up.
Result simulate_steered(const Scenario& scenario, Seconds change, bool polls) {
    struct Watcher final : TickListener {
        void tick() override {}
    } watcher;
    CommandGraph graph = lower(scenario);
    EventKernel kernel;
    const EventKernel::Scope scope{kernel};
    RunningBoard board{scenario, &graph};
    if (polls) board.soc().thermal().add_watcher(watcher);
    kernel.elaborate();
    kernel.run_until(to_time(change));
    board.set_ambient_c(50);
    if (board.fan_levels() > 1) board.set_fan_level(1);
    if (!board.soc().monitor().has_stopped()) kernel.run_until(to_time(scenario.time_limit));
    return board.result();
}

/// Some seconds of a bundled board, from a start near its trips, with its sensors and zones shaken up.
Scenario random_heating() {
    static const std::vector<Scenario> boards = [] {
        std::vector<Scenario> all;
        for (const char* platform : {"odroid-xu3-fanless", "odroid-xu3", "odroid-xu4", "rock-5b", "phone"}) {
            for (const char* governor : {"performance", "ondemand", "schedutil"}) {
                for (const char* workload : {"polybench/syrk", "apps/camera", "apps/encoder"}) {
                    test::Settings settings{std::string{"platform="} + platform, std::string{"workload="} + workload,
                                            "duration=3s", std::string{"governor.big="} + governor};
                    if (starts_with(workload, "polybench")) settings.emplace_back("split={big: 0.5}");
                    all.push_back(test::scenario_with("", settings));
                }
            }
        }
        return all;
    }();
    Scenario scenario = one_from(boards);
    scenario.conditions.environment = {Celsius{1.0 * pick(10, 45)},
                                       {StartState::Kind::uniform, Celsius{1.0 * pick(40, 90)}}};
    Thermal& thermal = scenario.platform.thermal;
    thermal.leakage_step = milliseconds(one_from<int>({7, 50, 400}));
    for (Sensor& sensor : thermal.sensors) {
        if (pick(0, 3) > 0) continue;
        sensor.period = milliseconds(one_from<int>({3, 10, 25, 100}));
        sensor.lag = milliseconds(one_from<int>({0, 0, 80}));
        sensor.step = Kelvin{one_from<double>({0, 0.1, 1, 2})};
    }
    for (ThermalZone& zone : thermal.zones) {
        if (pick(0, 1) > 0) continue;
        if (zone.policy != "power_allocator")
            zone.policy = one_from<std::string>({"threshold", "step_wise", "step_wise_6_12", "bang_bang"});
        zone.polling = milliseconds(one_from<int>({0, 130, 1000}));
        zone.passive_polling = milliseconds(one_from<int>({0, 100}));
        zone.interrupts = pick(0, 1) == 1;
        for (Trip& trip : zone.trips) trip.hysteresis = Kelvin{1.0 * pick(0, 3)};
    }
    return scenario;
}

struct Counts {
    int throttled = 0;
    int slept = 0;
};

void compare_with_polled(const Scenario& scenario, Seconds change, Counts& counts) {
    RC_LOG() << scenario.workload.name << " on " << scenario.platform.name;
    Result polled = simulate_steered(scenario, change, true);
    const Result quick = simulate_steered(scenario, change, false);
    counts.throttled += quick.throttle_count > 0 ? 1 : 0;
    counts.slept += 2 * quick.events < std::exchange(polled.events, quick.events) ? 1 : 0;
    RC_ASSERT(quick.status == polled.status);
    const std::vector<double> expected = test::figures_of(polled);
    const std::vector<double> found = test::figures_of(quick);
    for (std::size_t i = 0; i < expected.size(); ++i) {
        if (std::isnan(expected[i]) && std::isnan(found[i])) continue;
        RC_ASSERT(std::abs(found[i] - expected[i]) <= 1e-9 * std::abs(expected[i]));
    }
}

TEST(Polling, SleepingThroughItChangesResultsOnlyByRounding) {
    Counts counts;
    test::check_property([&] { compare_with_polled(random_heating(), milliseconds(pick(1, 2999)), counts); }, 300);
    EXPECT_GT(counts.throttled, 60);
    EXPECT_GT(counts.slept, 15);
}

/// These boards begin out of their trips' reach. More work, a faster clock or the warmer room brings some within it.
TEST(Polling, ABoardThatDozesMissesNoTrip) {
    Counts counts;
    test::check_property(
        [&] {
            const Scenario scenario = test::scenario_with(
                "exynos5422", {"platform=" + one_from<std::string>({"odroid-xu3-fanless", "odroid-xu3"}),
                               "frequency.big=" + std::to_string(pick(4, 18)) + "00MHz",
                               "governor.big=" + one_from<std::string>({"performance", "conservative"}),
                               "ambient=" + std::to_string(pick(0, 30)) + "C", "duration=600s"});
            compare_with_polled(scenario, Seconds{1.0 * pick(1, 599)}, counts);
        },
        40);
    EXPECT_GT(counts.throttled, 5);
    EXPECT_LT(counts.throttled, 35);
}

TEST(Polling, ABoardThatCannotGetHotWakesOnlyForItsWork) {
    const auto events_with = [](const std::string& ambient) {
        const Result result = simulate(test::scenario_with("exynos5422", {"frequency.big=900MHz", ambient}));
        EXPECT_EQ(result.throttle_count, 0);
        return result.events;
    };
    // The warm one would reach its trip in the end, so it has to look out for it.
    EXPECT_LT(events_with("ambient=10C") + 20, events_with("ambient=45C"));
}

TEST(Polling, ReadingARunThatHasWorkedAheadChangesNothing) {
    test::check_property([] {
        const Scenario scenario = random_heating();
        const Result whole = simulate(scenario);
        RC_PRE(whole.is_finished());
        Simulation run{lower(scenario)};
        const Seconds step = milliseconds(one_from<int>({10, 37, 50, 900}));
        while (!run.state().done) run.advance(step);
        RC_ASSERT(test::figures_of(run.finish()) == test::figures_of(whole));
    });
}

}  // namespace
}  // namespace soctwin
