#include <cmath>
#include <fstream>
#include <sstream>

#include "platform-models/import/hotspot/files.hpp"
#include "platform-models/thermal/modal_solver.hpp"
#include "platform-models/thermal/sparse_solver.hpp"
#include "platform-models/thermal/topology.hpp"
#include "tests/support/support.hpp"

namespace soctwin {
namespace {

namespace fs = std::filesystem;
using Rows = std::vector<std::vector<double>>;

constexpr double zero_celsius_k = 273.15;

/// The numbers of each line that has any.
Rows numbers_in(const fs::path& path) {
    std::ifstream file{path};
    Rows rows;
    for (std::string line; std::getline(file, line);) {
        std::replace(line.begin(), line.end(), ',', ' ');
        std::istringstream words{line};
        std::vector<double> row;
        for (std::string word; words >> word;) {
            if (std::isalpha(static_cast<unsigned char>(word[0])) == 0) row.push_back(std::stod(word));
        }
        if (!row.empty()) rows.push_back(row);
    }
    return rows;
}

ThermalNetwork hotspot_network(const fs::path& folder) {
    std::vector<std::string> warnings;
    const Floorplan floorplan = hotspot::read_floorplan(folder / "soc.flp", warnings);
    const hotspot::Config config = hotspot::read_config(folder / "soc.config", warnings);
    EXPECT_THAT(warnings, testing::IsEmpty());
    return build_block_model(floorplan, config.package);
}

struct Difference {
    double largest_k = 0;
    double rms_k = 0;
};

Difference transient_difference(const fs::path& folder, const std::string& power, const std::string& answer,
                                Seconds step, const std::string& start = "") {
    ModalSolver solver{hotspot_network(folder), Celsius{25}};
    if (!start.empty()) {
        PerNode<Celsius> nodes;
        for (const auto& row : numbers_in(folder / start)) nodes.add(Celsius{row[0] - zero_celsius_k});
        solver.set_temperatures(nodes);
    }
    const Rows watts = numbers_in(folder / power);
    const Rows kelvin = numbers_in(folder / answer);
    EXPECT_GE(watts.size(), 160U);
    Difference difference;
    for (std::size_t row = 0; row < watts.size(); ++row) {
        for (std::size_t block = 0; block < 8; ++block) solver.set_power(NodeId{block}, Watts{watts[row].at(block)});
        solver.advance(step);
        for (std::size_t block = 0; block < 8; ++block) {
            const double error_k =
                solver.temperature(NodeId{block}).value() + zero_celsius_k - kelvin.at(row).at(block);
            difference.largest_k = std::max(difference.largest_k, std::abs(error_k));
            difference.rms_k += error_k * error_k / static_cast<double>(8 * watts.size());
        }
    }
    difference.rms_k = std::sqrt(difference.rms_k);
    return difference;
}

fs::path excerpt() { return test::source_dir() / "tests/fixtures/hotspot-excerpt"; }

TEST(HotSpot, TheFloorplanGivesItsCapacitances) {
    const Rows expected = numbers_in(excerpt() / "out/capacitance.csv");
    const ThermalNetwork built = hotspot_network(excerpt());
    ASSERT_EQ(built.nodes.size(), expected.size());
    for (std::size_t i = 0; i < expected.size(); ++i)
        EXPECT_NEAR(built.nodes[NodeId{i}].capacitance.value() / expected[i][0], 1, 1e-9);
}

TEST(HotSpot, TheFloorplanGivesItsConductanceMatrix) {
    const Rows expected = numbers_in(excerpt() / "out/conductance.csv");
    const std::vector<double> built = conductance_matrix(hotspot_network(excerpt()), 0);
    ASSERT_EQ(built.size(), 44U * 44U);
    for (std::size_t i = 0; i < built.size(); ++i) {
        EXPECT_NEAR(built[i], expected[i / 44][i % 44], 1e-9 * std::abs(expected[i / 44][i % 44]));
    }
}

TEST(HotSpot, SteadyStateOfAllNodes) {
    ModalSolver solver{hotspot_network(excerpt()), Celsius{25}};
    const std::vector<double> watts = numbers_in(excerpt() / "coexec.ptrace").at(0);
    for (std::size_t block = 0; block < watts.size(); ++block) solver.set_power(NodeId{block}, Watts{watts[block]});
    solver.settle();
    const Rows expected = numbers_in(excerpt() / "out/coexec.steady");
    ASSERT_EQ(expected.size(), 44U);
    for (std::size_t node = 0; node < expected.size(); ++node) {
        EXPECT_NEAR(solver.temperature(NodeId{node}).value() + zero_celsius_k, expected[node][0], 0.01);
    }
}

TEST(HotSpot, FirstStepsFromCold) {
    EXPECT_LT(transient_difference(excerpt(), "steps.ptrace", "out/steps_cold.ttrace", milliseconds(10)).largest_k,
              0.05);
}

TEST(HotSpot, SparseSolvesAgreeWithTheModesAtAnyStep) {
    const ThermalNetwork network = hotspot_network(excerpt());
    ModalSolver modal{network, Celsius{25}};
    SparseSolver sparse{network, Celsius{25}};
    const auto expect_alike = [&] {
        for (std::size_t node = 0; node < modal.size(); ++node)
            EXPECT_NEAR(sparse.temperature(NodeId{node}).value(), modal.temperature(NodeId{node}).value(), 1e-5);
    };
    std::size_t row = 0;
    for (const double step_s : {1e-7, 1e-4, 1e-2, 1.0, 1e4}) {
        for (int i = 0; i < 20; ++i, ++row) {
            const Watts power{static_cast<double>(row % 3)};
            modal.set_power(NodeId{row % 8}, power);
            sparse.set_power(NodeId{row % 8}, power);
            modal.advance(Seconds{step_s});
            sparse.advance(Seconds{step_s});
        }
        expect_alike();
    }
    modal.set_power(NodeId{0}, Watts{5});
    sparse.set_power(NodeId{0}, Watts{5});
    modal.settle();
    sparse.settle();
    expect_alike();
}

TEST(HotSpot, WholeTransients) {
    const auto folder = test::data_set("hotspot-reference");
    if (!folder) GTEST_SKIP() << "needs $SOCTWIN_DATA/hotspot-reference";
    const Seconds step = milliseconds(10);
    EXPECT_LT(transient_difference(*folder, "steps.ptrace", "out/steps_cold.ttrace", step).largest_k, 0.05);
    EXPECT_LT(
        transient_difference(*folder, "steps.ptrace", "out/steps_warm.ttrace", step, "out/steps_mean.steady").largest_k,
        0.05);
    const Difference long_run = transient_difference(*folder, "long.ptrace", "out/long_cold.ttrace", 10 * step);
    EXPECT_LT(long_run.largest_k, 0.15);
    EXPECT_LT(long_run.rms_k, 0.01);
}

}  // namespace
}  // namespace soctwin
