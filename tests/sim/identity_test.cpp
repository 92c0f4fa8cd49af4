// A device is what its values say, whatever it is called and wherever the file lists it.

#include <random>

#include "common/files/bundle.hpp"
#include "common/text/strings.hpp"
#include "tests/sim/scenarios.hpp"
#include "tests/support/properties.hpp"

namespace soctwin::test {
namespace {

using Renaming = std::map<std::string, std::string>;

/// A core's node or sensor, such as big2, follows its device.
std::string renamed(const std::string& name, const Renaming& names) {
    if (names.count(name) > 0) return names.at(name);
    const std::string stem = name.substr(0, name.find_last_not_of("0123456789") + 1);
    return names.count(stem) > 0 ? names.at(stem) + name.substr(stem.size()) : name;
}

void shuffle_and_rename(yaml::Node& node, const Renaming& names, std::mt19937& random) {
    if (node.key == "kind" || node.key == "lineage" || node.key == "bridge") return;
    node.key = renamed(node.key, names);
    node.text = renamed(node.text, names);
    for (yaml::Node& child : node.children) shuffle_and_rename(child, names, random);
    if (node.kind == yaml::Node::Kind::map) std::shuffle(node.children.begin(), node.children.end(), random);
}

template <typename Figures>
std::map<std::string, Figures> with_keys_renamed(const std::map<std::string, Figures>& all, const Renaming& names) {
    std::map<std::string, Figures> result;
    for (const auto& [name, figures] : all) result[renamed(name, names)] = figures;
    return result;
}

TEST(Identity, ShufflingKeysAndRenamingDevicesChangeNoResult) {
    for (const std::string& board : bundled_names(platform_folder)) {
        SCOPED_TRACE(board);
        const auto holds = [&] {
            const std::string workload = *rc::gen::element<std::string>("corr", "2dconv", "syrk", "atax");
            const std::string split = *rc::gen::element<std::string>("balanced", "dynamic", "guided");
            yaml::Node document = load_scenario_document(
                "", parse_overrides({"platform=" + board, "workload=polybench/" + workload, "split=" + split,
                                     "workload.iterations=2", "start=72C", "platform.runtime.devices=~"}));
            const Scenario scenario = read_scenario(yaml::Value{document});
            Result expected = simulate(scenario);

            std::mt19937 random{static_cast<unsigned>(pick(0, 1'000'000))};
            std::string letters = "abcdefghijklmnopqrstuvwxyz";
            std::shuffle(letters.begin(), letters.end(), random);
            Renaming names;
            for (const Device& device : scenario.platform.devices)
                names.emplace(device.name, letters.substr(3 * names.size(), 3));
            shuffle_and_rename(*document.find("platform"), names, random);
            expected.devices = with_keys_renamed(expected.devices, names);
            expected.sensors = with_keys_renamed(expected.sensors, names);

            const std::vector<double> wanted = figures_of(expected);
            const std::vector<double> found = figures_of(simulate(read_scenario(yaml::Value{document})));
            RC_ASSERT(found.size() == wanted.size());
            for (std::size_t i = 0; i < found.size(); ++i) {
                if (!std::isnan(wanted[i]))
                    RC_ASSERT(std::abs(found[i] - wanted[i]) <= 1e-9 * std::abs(wanted[i]) + 1e-12);
            }
        };
        check_property(holds, 8);
    }
}

TEST(Identity, TheGpuTakesTheRestWhateverItIsCalled) {
    yaml::Node document = load_scenario_document(source_dir() / "tests/fixtures/synthetic-scenario.yaml",
                                                 parse_overrides({"split={cpu: 0.25}"}));
    document.find("platform")->find("devices")->find("gpu")->key = "mali";
    EXPECT_EQ(simulate(read_scenario(yaml::Value{document})).devices.at("mali").work_groups, 750U);
}

TEST(Identity, DevicesOfOneSpeedAreOrderedByTheirOtherValues) {
    const auto energy_j = [](const std::string& frugal, const std::string& wasteful) {
        return simulate(synthetic({"platform.devices.cpu.core.instructions_per_cycle=2",
                                   "platform.devices." + frugal + "={like: cpu, core: {instructions_per_cycle: 1}}",
                                   "platform.devices." + wasteful +
                                       "={like: cpu, core: {instructions_per_cycle: 1}, power: {capacitance: 5 nF}}",
                                   "workload.launches.0.host_cycles=1e9"}))
            .energy_j;
    };
    EXPECT_EQ(energy_j("a", "b"), energy_j("b", "a"));
}

const std::string second_memory =
    "platform.devices.vram={kind: memory, operating_points: [[1 GHz, 1 V]], bandwidth: 50 MB/s, latency: 0, "
    "power: {transfer_energy: 2 nJ/B}}";

TEST(Identity, DevicesInDifferentMemoriesDoNotContend) {
    // Each moves 40 MB: the CPU at 100 MB/s, and the GPU at 50.
    const Result result =
        simulate(synthetic({"split={cpu: 0.5}", "workload.launches.0.demand={stores: 20000}", second_memory,
                            "platform.devices.cpu.attached_to=dram", "platform.devices.gpu.attached_to=vram"}));
    EXPECT_NEAR(result.devices.at("cpu").busy_s, 0.4, 1e-9);
    EXPECT_NEAR(result.devices.at("gpu").busy_s, 0.8, 1e-9);
    EXPECT_NEAR(result.devices.at("cpu").contention_s, 0, 1e-9);
    EXPECT_NEAR(result.devices.at("dram").energy_j, 0.04, 1e-9);
    EXPECT_NEAR(result.devices.at("vram").energy_j, 0.08, 1e-9);
    EXPECT_NEAR(result.dram_bytes, 80e6, 1);
}

TEST(Identity, WithSeveralMemoriesEachProcessorSaysWhichIsItsOwn) {
    EXPECT_THAT(input_error_of([] {
                    synthetic({second_memory, "platform.devices.cpu.attached_to=dram"});
                }),
                testing::HasSubstr("say which this device works in"));
}

}  // namespace
}  // namespace soctwin::test
