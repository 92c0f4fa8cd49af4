#include "platform-models/description/platform.hpp"

#include "common/scenario_document.hpp"
#include "common/yaml/load.hpp"
#include "common/yaml/reader.hpp"
#include "platform-models/thermal/topology.hpp"
#include "tests/support/platforms.hpp"
#include "tests/support/support.hpp"

namespace soctwin {
namespace {

using testing::HasSubstr;

Platform fanless_with(const std::string& text) {
    const yaml::Node tree =
        yaml::resolve_extends(yaml::parse("extends: odroid-xu3-fanless\n" + text, "p.yaml"), platform_folder);
    return read_platform(yaml::Value{tree});
}

std::string platform_error(const std::string& text) {
    return test::input_error_of([&] { fanless_with(text); });
}

void expect_origins(const yaml::Node& node) {
    const bool is_prose = node.key == "description" || node.key == "name";
    // These say where a device is found and which data were used; they are not parameters.
    if (is_prose || node.key == "bridge" || node.key == "calibration") return;
    if (!node.text.empty() && node.text.find_first_of("-0123456789") == 0) {
        EXPECT_NE(node.provenance.origin, yaml::Origin::unstated) << node.place.text() << ": " << node.text;
    }
    for (const yaml::Node& child : node.children) expect_origins(child);
}

TEST(ShippedFiles, EveryPlatformLoadsAndEveryNumberStatesItsOrigin) {
    ASSERT_GE(bundled_names(platform_folder).size(), 4U);
    for (const std::string& name : bundled_names(platform_folder)) {
        EXPECT_THAT(load_platform(name).warnings, testing::IsEmpty()) << name;
        expect_origins(load_platform_document(name));
    }
    for (const std::string& name : bundled_names(workload_folder)) {
        const yaml::Node workload = load_workload_document(name);
        if (const yaml::Node* corrections = workload.find("corrections")) expect_origins(*corrections);
    }
}

TEST(ShippedFiles, TheExynosHasItsPublishedShape) {
    const Platform soc = load_platform("exynos5422");
    EXPECT_THAT(names_of(soc.devices), testing::ElementsAre("little", "big", "gpu", "gpu2", "dram"));
    EXPECT_THAT(names_of(soc.thermal.sensors), testing::ElementsAre("big0", "big1", "big2", "big3", "gpu"));
    std::vector<std::size_t> points;
    for (const Clock& clock : soc.clocks) points.push_back(clock.points.size());
    EXPECT_THAT(points, testing::ElementsAre(13, 19, 7, 8));
    EXPECT_EQ(test::device_of(soc, "gpu2").cores, 2U);
    EXPECT_EQ(test::device_of(soc, "gpu2").clock, test::device_of(soc, "gpu").clock);
}

TEST(PlatformFile, ChangingCoresAloneGivesEachNewCoreANodeAndAWatchedSensor) {
    const Platform six = fanless_with("devices: {big: {cores: 6}}");
    const std::vector<NodeId>& heats = test::device_of(six, "big").heats;
    EXPECT_EQ(std::set(heats.begin(), heats.end()).size(), 6U);
    EXPECT_EQ(six.thermal.zones[0].sensors.size(), 6U);
    EXPECT_EQ(six.thermal.sensors.back().name, "big5");
    EXPECT_EQ(six.thermal.sensors.back().node, heats[5]);
    EXPECT_THAT(nodes_without_path_to_ambient(six.thermal.network), testing::IsEmpty());
    EXPECT_EQ(test::device_of(fanless_with("devices: {big: {cores: 2}}"), "big").heats.size(), 2U);
    EXPECT_EQ(test::device_of(fanless_with("devices: {gpu: {cores: 8}}"), "gpu").heats.size(), 8U);
}

TEST(PlatformFile, ANodeWithNoPathToAmbientIsNamed) {
    EXPECT_THAT(platform_error("thermal:\n  nodes:\n    a: {capacitance: 1 J/K}\n    b: {capacitance: 1 J/K}\n"
                               "  links:\n    ab: {between: [a, b], resistance: 1 K/W}\n"),
                HasSubstr("p.yaml:4:8: thermal.nodes.a: no path to ambient from 'a', 'b'"));
}

TEST(PlatformFile, NamesWhatIsWrong) {
    EXPECT_THAT(platform_error("devices: {big: {coress: 2}}"),
                HasSubstr("p.yaml:2:17: unknown key 'coress' in devices.big"));
    EXPECT_THAT(platform_error("devices: {big: {cores: 0}}"), HasSubstr("'0' is out of range; it must be at least 1"));
    EXPECT_THAT(platform_error("devices: {dram: {bandwidth: 5 GHz}}"), HasSubstr("'5 GHz' is not a bandwidth"));
    EXPECT_THAT(platform_error("devices: {dram: {latency: .nan}}"), HasSubstr("'.nan' is not a time"));
    EXPECT_THAT(platform_error("devices: {dram: ~}"), HasSubstr("found 0 of kind memory"));
    EXPECT_THAT(platform_error("devices: {gpu2: {switch_delay: 1 ms}}"), HasSubstr("set it on 'gpu'"));
    EXPECT_THAT(platform_error("devices: {big: {heats: dye}}"), HasSubstr("unknown node 'dye'"));
    EXPECT_THAT(platform_error("devices: {big: {operating_points: [[1 GHz, 1 V], [1000 MHz, 1 V]]}}"),
                HasSubstr("listed twice"));
    EXPECT_THAT(platform_error("thermal: {links: {board-air: {resistance: -1 K/W}}}"),
                HasSubstr("'-1 K/W' is out of range"));
    EXPECT_THAT(platform_error("thermal: {zones: {cpu: {trips: {hot: {cap: {big: 950 MHz}}}}}}"),
                HasSubstr("the nearest are 900 MHz and 1000 MHz"));
}

TEST(PlatformFile, RefusesTooManyNodes) {
    std::string nodes = "thermal:\n  nodes:\n";
    for (std::size_t i = 0; i < most_thermal_nodes; ++i)
        nodes += "    n" + std::to_string(i) + ": {capacitance: 1 J/K}\n";
    EXPECT_THAT(platform_error(nodes), HasSubstr("the limit is 512"));
}

TEST(PlatformFile, WarnsWhenAHotterTripAllowsAHigherClock) {
    const Platform platform =
        fanless_with("thermal: {zones: {cpu: {trips: {hotter: {temperature: 90 C, cap: {big: 1200 MHz}}}}}}");
    EXPECT_THAT(platform.warnings, testing::ElementsAre(HasSubstr("'hotter' at 90 C cools less than 'hot' at 75 C")));
}

}  // namespace
}  // namespace soctwin
