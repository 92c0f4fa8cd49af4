#include <fmt/core.h>

#include <numeric>

#include "common/scenario_document.hpp"
#include "common/yaml/reader.hpp"
#include "platform-models/description/platform.hpp"
#include "platform-models/thermal/floorplan.hpp"
#include "platform-models/thermal/modal_solver.hpp"
#include "platform-models/thermal/network_edits.hpp"
#include "tests/support/platforms.hpp"
#include "tests/support/properties.hpp"
#include "tests/support/support.hpp"

namespace soctwin {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

Platform changed(const std::string& base, std::vector<std::string> settings) {
    for (std::string& setting : settings) setting.insert(0, "platform.");
    const yaml::Node document = with_platform_settings(load_platform_document(base), parse_overrides(settings));
    return read_platform(yaml::Value{document});
}

/// The steady rise of the hottest core while a device draws `power` in all.
double rise_k(const Platform& platform, const std::string& name, Watts power) {
    const std::vector<NodeId>& nodes = test::device_of(platform, name).heats;
    ModalSolver solver{platform.thermal.network, Celsius{}};
    for (const NodeId node : nodes) {
        solver.set_power(node, power * static_cast<double>(std::count(nodes.begin(), nodes.end(), node)) /
                                   static_cast<double>(nodes.size()));
    }
    solver.settle();
    double hottest = 0;
    for (const NodeId node : nodes) hottest = std::max(hottest, solver.temperature(node).value());
    return hottest;
}

TEST(NewSoc, TheFittedDieKeepsItsFittedNetwork) {
    const Platform fitted = changed("exynos5422", {"thermal.fitted_die=~"});
    const Platform shipped = load_platform("exynos5422");
    EXPECT_THAT(shipped.resized, IsEmpty());
    EXPECT_EQ(rise_k(shipped, "big", Watts{4}), rise_k(fitted, "big", Watts{4}));
    const Platform nudged = changed("exynos5422", {"devices.big.area=4.501mm2"});
    EXPECT_NEAR(rise_k(nudged, "big", Watts{4}), rise_k(fitted, "big", Watts{4}), 0.01);
}

TEST(NewSoc, MoreCoresSpreadTheSamePowerAndAddTheirOwn) {
    for (const std::string base : {"odroid-xu3-fanless", "generic-soc"}) {
        for (const std::string name : {"big", "gpu", "little"}) {
            std::optional<Platform> fewer;
            for (const int cores : {1, 2, 4, 8, 16}) {
                const Platform more = changed(base, {fmt::format("devices.{}.cores={}", name, cores)});
                if (fewer) {
                    SCOPED_TRACE(fmt::format("{}: {} x {}", base, cores, name));
                    EXPECT_LT(rise_k(more, name, Watts{4}), rise_k(*fewer, name, Watts{4}));
                    EXPECT_GT(rise_k(more, name, Watts{1.0 * cores}), rise_k(*fewer, name, Watts{0.5 * cores}));
                }
                fewer = more;
            }
        }
    }
}

TEST(NewSoc, ALargerCoreSwitchesAndLeaksMoreAndRunsCoolerPerWatt) {
    const Platform before = load_platform("exynos5422");
    const Platform after = changed("exynos5422", {"devices.big.area=9 mm²"});
    EXPECT_DOUBLE_EQ(test::device_of(after, "big").power.capacitance / test::device_of(before, "big").power.capacitance,
                     2);
    EXPECT_DOUBLE_EQ(
        test::device_of(after, "big").power.leakage.power / test::device_of(before, "big").power.leakage.power, 2);
    EXPECT_DOUBLE_EQ(
        after.thermal.network.nodes[NodeId{0}].capacitance / before.thermal.network.nodes[NodeId{0}].capacitance, 2);
    EXPECT_LT(rise_k(after, "big", Watts{4}), rise_k(before, "big", Watts{4}) - 2);
    EXPECT_THAT(after.resized, Contains("big covers 36 mm2 of the die, and its thermal values describe 18 mm2"));
}

TEST(NewSoc, CoresThatGoTakeTheirSensorsWithThem) {
    const Platform two = changed("odroid-xu3-fanless", {"devices.big.cores=2"});
    EXPECT_THAT(names_of(two.thermal.sensors), ElementsAre("big0", "big1", "gpu"));
    EXPECT_THAT(two.thermal.zones[0].sensors, ElementsAre(0, 1));
    EXPECT_EQ(two.thermal.network.nodes[two.thermal.sensors[2].node].name, "gpu");
    EXPECT_EQ(test::device_of(two, "gpu").heats[0], two.thermal.sensors[2].node);
}

TEST(NewSoc, RemovingANodeLeavesTheOthersSteadyState) {
    Platform platform = load_platform("exynos5422");
    const double before = rise_k(platform, "gpu", Watts{2});
    remove_node(platform, test::device_of(platform, "big").heats[0]);
    EXPECT_NEAR(rise_k(platform, "gpu", Watts{2}), before, 1e-7);
}

TEST(NewSoc, ANewClusterOrGpuHasItsOwnClockHeatSensorsAndTrips) {
    const Platform platform =
        changed("odroid-xu3-fanless", {"devices.mid={like: big, cores: 2}",
                                       "devices.prime={extends: cortex-a76, cores: 1}", "devices.npu={like: gpu}"});
    EXPECT_THAT(names_of(platform.clocks), ElementsAre("little", "big", "mid", "prime", "gpu", "npu", "dram"));
    EXPECT_THAT(names_of(platform.thermal.sensors),
                ElementsAre("big0", "big1", "big2", "big3", "gpu", "mid0", "mid1", "prime0", "npu"));
    EXPECT_EQ(platform.thermal.zones[0].sensors.size(), 7U);
    std::vector<double> caps_mhz;
    for (const CoolingAction& action : platform.thermal.zones[0].trips[0].actions) {
        const Clock& clock = platform.clocks[*action.clock];
        caps_mhz.push_back(in_megahertz(clock.points[clock.top() - action.most_state].frequency));
    }
    // 45 % of the A76's top is 1080 MHz.
    EXPECT_THAT(caps_mhz, ElementsAre(900, 900, 600));
    EXPECT_GT(rise_k(platform, "prime", Watts{2}), rise_k(platform, "mid", Watts{2}));
}

TEST(NewSoc, ALaidOutDieHasABlockAndAWatchedSensorPerCore) {
    const Platform platform = changed("generic-soc", {"devices.big.cores=2", "devices.gpu2={like: gpu, cores: 1}"});
    EXPECT_THAT(names_of(platform.thermal.floorplan),
                ElementsAre("little0", "little1", "little2", "little3", "big0", "big1", "gpu", "gpu2", "other"));
    EXPECT_EQ(platform.thermal.network.nodes.size(), 4 * 9 + 12U);
    EXPECT_EQ(platform.thermal.zones[0].sensors.size(), 8U);
    EXPECT_NEAR(outline_of(platform.thermal.floorplan).area_m2(), (4 * 0.6 + 2 * 2 + 5 * 3 + 60) * 1e-6, 1e-12);
}

TEST(NewSoc, AGivenFloorplanAndPackageGiveHotSpotsSteadyState) {
    const std::string file = test::source_dir() / "tests/fixtures/hotspot-excerpt/soc.flp";
    const Platform platform =
        changed("generic-soc", {"thermal.floorplan.file=" + file, "thermal.package.convection=4 K/W",
                                "thermal.package.interface={thickness: 0.2 mm, conductivity: 2 W/m/K}"});
    EXPECT_THAT(test::device_of(platform, "little").heats, testing::ElementsAreArray(std::vector(4, NodeId{5})));
    EXPECT_THAT(test::device_of(platform, "big").heats, ElementsAre(NodeId{0}, NodeId{1}, NodeId{2}, NodeId{3}));
    ModalSolver solver{platform.thermal.network, Celsius{25}};
    std::size_t block = 0;
    for (const double watts : {1.4, 1.4, 1.4, 1.4, 0.45, 0.6, 1.8, 0.7})
        solver.set_power(NodeId{block++}, Watts{watts});
    solver.settle();
    EXPECT_NEAR(solver.temperature(NodeId{0}).value(), 376.59 - 273.15, 0.01);
    EXPECT_THAT(test::input_error_of([&] {
                    changed("generic-soc", {"thermal.floorplan.file=" + file, "devices.big.cores=5"});
                }),
                HasSubstr("no block 'big4'"));
}

TEST(NewSoc, NamesWhatIsWrong) {
    const auto error = [](const std::string& setting) {
        return test::input_error_of([&] { changed("generic-soc", {setting}); });
    };
    EXPECT_THAT(error("devices.big.area=4"), HasSubstr("'4' has no unit; write it like 4.5 mm2"));
    EXPECT_THAT(error("devices.big.area=~"), HasSubstr("this device has none"));
    EXPECT_THAT(error("devices.x={like: bug}"), HasSubstr("did you mean 'big'"));
    EXPECT_THAT(error("devices.x={extends: cortex-a77}"), HasSubstr("neither a file nor a bundled device"));
    EXPECT_THAT(error("devices.big1={like: gpu}"), HasSubstr("another device has a block named 'big1'"));
    EXPECT_THAT(error("thermal.package.spreader.side=5mm"), HasSubstr("the spreader is 5 mm wide"));
    EXPECT_THAT(test::input_error_of([] { changed("exynos5422", {"devices.big.cores=1000"}); }),
                HasSubstr("limit of 512"));
}

TEST(NewSoc, AnyAreasTileTheDieWithoutGapOrOverlap) {
    test::check_property([] {
        std::vector<std::vector<BlockArea>> groups(static_cast<std::size_t>(test::pick(1, 6)));
        std::vector<double> areas_m2;
        for (std::vector<BlockArea>& group : groups) {
            group.resize(static_cast<std::size_t>(test::pick(1, 9)), {"", test::pick(5, 500) * 1e-7});
            areas_m2.insert(areas_m2.end(), group.size(), group[0].area_m2);
        }
        const Floorplan floorplan = lay_out(groups);
        RC_ASSERT(check_floorplan(floorplan, std::vector<Place>(floorplan.size())).empty());
        for (std::size_t i = 0; i < floorplan.size(); ++i)
            RC_ASSERT(std::abs(floorplan[i].area_m2() / areas_m2[i] - 1) < 1e-9);
    });
}

}  // namespace
}  // namespace soctwin
