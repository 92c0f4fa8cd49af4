#include "platform-models/thermal/modal_solver.hpp"
#include "platform-models/thermal/sensor_model.hpp"
#include "tests/support/properties.hpp"
#include "tests/support/support.hpp"

namespace soctwin {
namespace {

constexpr Celsius room{25};

ThermalNetwork one_node(std::vector<KelvinPerWatt> resistance) {
    return {{ThermalNode{"die", JoulesPerKelvin{2}, {}}}, {{"air", NodeId{0}, std::nullopt, std::move(resistance)}}};
}

/// A random tree with extra links, whose values span six decades.
ThermalNetwork random_network() {
    const auto value = [] { return std::pow(10.0, test::pick(-30, 30) / 10.0); };
    ThermalNetwork network = one_node({KelvinPerWatt{test::pick(1, 50) * 1.0}});
    for (int node = 1, count = test::pick(1, 10); node < count; ++node) {
        network.nodes.add({"", JoulesPerKelvin{value() / 100}, {}});
        for (int link = test::pick(1, 2); link > 0; --link) {
            network.links.push_back({"",
                                     NodeId{static_cast<std::size_t>(test::pick(0, node - 1))},
                                     NodeId{static_cast<std::size_t>(node)},
                                     {KelvinPerWatt{std::sqrt(value())}}});
        }
    }
    return network;
}

TEST(ModalSolver, OneNodeFollowsTheClosedFormAtAnyStep) {
    for (const int steps : {1, 7, 10'000}) {
        ModalSolver solver{one_node({KelvinPerWatt{5}}), room};
        solver.set_temperatures({Celsius{40}});
        solver.set_power(NodeId{0}, Watts{8});
        for (int i = 0; i < steps; ++i) solver.advance(Seconds{13.0 / steps});
        EXPECT_NEAR(solver.temperature(NodeId{0}).value(), 65 + (40 - 65) * std::exp(-13.0 / 10), 1e-9);
    }
}

TEST(ModalSolver, AFanLevelChangesTheTimeConstantButNotTheTemperature) {
    ModalSolver solver{one_node({KelvinPerWatt{5}, KelvinPerWatt{1}}), room};
    solver.set_power(NodeId{0}, Watts{8});
    solver.advance(Seconds{3});
    const double warm_c = solver.temperature(NodeId{0}).value();
    solver.set_fan_level(1);
    solver.advance(Seconds{3});
    EXPECT_NEAR(solver.temperature(NodeId{0}).value(), 33 + (warm_c - 33) * std::exp(-3.0 / 2), 1e-9);
}

TEST(ModalSolver, RefusesANetworkTooStiffToSolve) {
    ThermalNetwork network = one_node({KelvinPerWatt{1e9}});
    network.nodes.add({"speck", JoulesPerKelvin{1e-9}, {}});
    network.links.push_back({"", NodeId{0}, NodeId{1}, {KelvinPerWatt{1e-6}}});
    EXPECT_THAT(test::input_error_of([&] { decompose(network, 0); }), testing::HasSubstr("time constants"));
}

TEST(ModalSolver, AStepHeatsItsOwnNodeMostAndCoolsNone) {
    test::check_property([] {
        const ThermalNetwork network = random_network();
        const auto source = static_cast<std::size_t>(test::pick(0, static_cast<int>(network.nodes.size()) - 1));
        ModalSolver solver{network, room};
        solver.set_power(NodeId{source}, Watts{1});
        solver.advance(Seconds{std::pow(10.0, test::pick(-4, 4))});
        RC_ASSERT(solver.temperature(NodeId{source}).value() > room.value());
        for (const Celsius node : solver.temperatures()) {
            RC_ASSERT(node.value() >= room.value() - 1e-6);
            RC_ASSERT(node.value() <= solver.temperature(NodeId{source}).value() + 1e-6);
        }
    });
}

TEST(ModalSolver, InSteadyStateAllThePowerLeavesThroughTheOneLinkToAir) {
    test::check_property([] {
        const ThermalNetwork network = random_network();
        ModalSolver solver{network, room};
        for (std::size_t node = 0; node < solver.size(); ++node) solver.set_power(NodeId{node}, Watts{0.5});
        solver.settle();
        const Watts leaving = (solver.temperature(NodeId{0}) - room) / network.links[0].resistance[0];
        RC_ASSERT(std::abs(leaving.value() - 0.5 * static_cast<double>(solver.size())) < 1e-4);
    });
}

TEST(SensorModel, RoundsToItsStepAfterItsOffset) {
    Sensor sensor;
    sensor.offset = Kelvin{2};
    SensorModel model{sensor, Celsius{72.4}};
    EXPECT_EQ(model.reading().value(), 74);
    model.observe(Celsius{72.6});
    EXPECT_EQ(model.reading().value(), 75);
}

TEST(SensorModel, TrailsARampAsTheClosedFormSays) {
    const Sensor sensor{"", NodeId{0}, milliseconds(100), Seconds{0.5}, Kelvin{}, Kelvin{}};
    SensorModel model{sensor, Celsius{0}};
    for (int i = 1; i <= 10; ++i) model.observe(Celsius{0.3 * i});
    EXPECT_NEAR(model.reading().value(), 3 * (1 - 0.5 * (1 - std::exp(-1 / 0.5))), 1e-12);
}

}  // namespace
}  // namespace soctwin
