#include <gmock/gmock.h>

#include <cmath>
#include <deque>

#include "tests/systemc/initiator.hpp"

namespace soctwin::test {
namespace {

using api::Soc;
using testing::HasSubstr;
using testing::ThrowsMessage;

void run_until_done(const Soc& soc) {
    while (!soc.done().read()) sc_core::sc_start(seconds(0.1));
}

/// An initiator on a port of the example's SoC.
struct Wired {
    Soc soc;
    api::MemoryPort<> port;
    Initiator initiator;

    Wired(const std::vector<std::string>& settings, Soc::Workload workload, const Traffic& traffic, double priority = 0)
        : soc{"soc", round_numbers(settings), workload},
          port{"port", soc, {priority}},
          initiator{"initiator", traffic} {
        initiator.socket.bind(port.socket);
    }
};

TEST(SocModule, GivesTheResultOfSimulateAtAnyResolution) {
    const api::Scenario scenario{"exynos5422", {"frequency.big=2GHz", "split=balanced"}};
    const Result own = scenario.simulate();
    for (const auto& [unit, tolerance] :
         {std::pair{sc_core::SC_FS, 1e-9}, {sc_core::SC_PS, 0.0}, {sc_core::SC_NS, 1e-6}, {sc_core::SC_US, 1e-3}}) {
        const UsersKernel users;
        sc_core::sc_set_time_resolution(1, unit);
        const Soc soc{"soc", scenario};
        run_until_done(soc);
        EXPECT_NEAR(soc.result().time_s / own.time_s, 1, tolerance) << unit;
        EXPECT_NEAR(soc.result().energy_j / own.energy_j, 1, tolerance) << unit;
    }
}

TEST(SocModule, LeavesTheSimulationAndItsReportHandlerAlone) {
    const UsersKernel users;
    const sc_core::sc_report_handler_proc theirs = [](const sc_core::sc_report&, const sc_core::sc_actions&) {};
    sc_core::sc_report_handler::set_handler(theirs);
    const Soc soc{"soc", api::Scenario{"exynos5422", {"split=balanced"}}};
    EXPECT_EQ(sc_core::sc_time_stamp(), sc_core::SC_ZERO_TIME);
    sc_core::sc_start(seconds(60));
    EXPECT_EQ(sc_core::sc_time_stamp(), seconds(60));
    EXPECT_EQ(sc_core::sc_report_handler::get_handler(), theirs);
    // The result is that of the workload, and the board has cooled since.
    EXPECT_LT(soc.result().time_s, 30);
    EXPECT_LT(soc.temperature_c("big1").read(), soc.result().sensors.at("big1").peak_c - 15);
}

TEST(SocModule, ItsSignalsFollowTheThrottling) {
    const UsersKernel users;
    const Soc soc{"soc", api::Scenario{"exynos5422", {"frequency.big=2GHz"}}};
    std::vector<double> rises_s;
    sc_core::sc_spawn([&] {
        for (;;) {
            sc_core::wait(soc.throttled("big").posedge_event());
            rises_s.push_back(sc_core::sc_time_stamp().to_seconds());
            EXPECT_EQ(soc.frequency_mhz("big").read(), 900);
            EXPECT_EQ(soc.temperature_c("big2").read(), soc.state().sensors.at("big2"));
        }
    });
    run_until_done(soc);
    ASSERT_EQ(rises_s.size(), soc.result().throttle_count);
    EXPECT_DOUBLE_EQ(rises_s.front(), soc.result().first_throttle_s.value());
}

TEST(SocModule, ABoardThatOverheatsIsSwitchedOffAndCools) {
    for (const double heated_from_s : {0.0, 2.0}) {
        const UsersKernel users;
        Soc soc{"soc", round_numbers({"split={gpu: 1}", "platform.devices.gpu.power.base=1 W"})};
        api::HeatSource heat{"heat", soc, "die"};
        sc_core::sc_signal<double> power_w{"power_w"};
        heat.power_w.bind(power_w);
        sc_core::sc_start(seconds(heated_from_s));
        power_w = 100;
        sc_core::sc_start(seconds(0.5));
        power_w = 0;
        EXPECT_TRUE(soc.done().read() && soc.overheated().read());
        EXPECT_EQ(soc.state().status, "runaway");
        EXPECT_EQ(soc.state().load.at("dram"), 0);
        EXPECT_EQ(soc.result().status, heated_from_s == 0 ? "runaway" : "ok");
        sc_core::sc_start(seconds(20));
        EXPECT_NEAR(soc.temperature_c("die").read(), 20, 0.001);
    }
}

TEST(SocModule, MisuseNamesItsRemedy) {
    const auto refuses = [](const std::string& words) { return ThrowsMessage<api::Error>(HasSubstr(words)); };
    {
        const UsersKernel users;
        Soc soc{"soc", api::Scenario{"exynos5422"}};
        EXPECT_THAT([&] { soc.set_frequency("big", "1GHz"); }, refuses("has not started"));
        EXPECT_THAT([&] { soc.result(); }, refuses("has not finished"));
        EXPECT_THAT([&] { soc.temperature_c("big9"); }, refuses("big0"));
        EXPECT_THAT([&] { api::HeatSource("heat", soc, "lid"); }, refuses("package"));
        EXPECT_THAT([&] { api::MemoryPort<>("port", soc, {0, 0}); }, refuses("weight"));
    }
    const UsersKernel users;
    sc_core::sc_set_time_resolution(1, sc_core::SC_MS);
    EXPECT_THAT([] { Soc("soc", api::Scenario{"exynos5422"}); }, refuses("1 us or finer"));
}

TEST(MemoryPort, ARequestMeetsTheLatencyOfTheOthersLoad) {
    const UsersKernel users;
    Wired wired{{"split={gpu: 1}", "platform.devices.dram.queueing=1"}, Soc::Workload::runs, {}};
    sc_core::sc_start(seconds(0.05));
    // 1,000 B at the 400 MB/s that are left, and 100 ns times 1 / (1 - 0.6).
    EXPECT_NEAR(wired.initiator.bytes / 0.05, 1000 / (2.5e-6 + 250e-9), 1e6);
}

TEST(MemoryPort, ItsBytesAllReachTheMemoryAtTheirCost) {
    const UsersKernel users;
    Traffic writes;
    writes.writes = true;
    writes.until_s = 0.01;
    Wired wired{{"platform.devices.dram.write_cost=2", "platform.devices.dram.power.transfer_energy=1 nJ/B"},
                Soc::Workload::is_left_out,
                writes};
    sc_core::sc_start(seconds(0.02));
    EXPECT_NEAR(wired.initiator.bytes, 0.01 * 1000 / 2.1e-6, 1000);
    EXPECT_NEAR(wired.soc.state().energy_j.at("dram"), 1e-9 * wired.initiator.bytes, 1e-8);
    EXPECT_EQ(wired.soc.state().load.at("dram"), 0);
}

TEST(MemoryPort, RunningAheadOrACoarseResolutionChangesLittle) {
    for (const auto& [quantum_s, unit] :
         {std::pair{0.0, sc_core::SC_US}, {30e-6, sc_core::SC_NS}, {1e-3, sc_core::SC_PS}, {0.01, sc_core::SC_PS}}) {
        const UsersKernel users;
        sc_core::sc_set_time_resolution(1, unit);
        Traffic quarter{250e6};
        quarter.quantum_s = quantum_s;
        Wired wired{{"split={cpu: 1}", "workload.launches.0.global=[12500000]"}, Soc::Workload::runs, quarter, 2};
        run_until_done(wired.soc);
        EXPECT_NEAR(wired.soc.result().time_s, 0.2 / 0.75, 0.002) << quantum_s;
    }
}

/// The bytes that each of some initiators has read after that time, on ports of those priorities.
std::vector<double> bytes_read(const std::vector<double>& priorities, const Traffic& traffic, double time_s) {
    Soc soc{"soc", round_numbers({}), Soc::Workload::is_left_out};
    std::deque<api::MemoryPort<>> ports;
    std::deque<Initiator> initiators;
    for (const double priority : priorities) {
        ports.emplace_back(sc_core::sc_gen_unique_name("port"), soc, api::PortSettings{priority});
        initiators.emplace_back(sc_core::sc_gen_unique_name("initiator"), traffic).socket.bind(ports.back().socket);
    }
    sc_core::sc_start(seconds(time_s));
    std::vector<double> bytes(initiators.size());
    for (std::size_t i = 0; i < bytes.size(); ++i) bytes[i] = initiators[i].bytes;
    return bytes;
}

TEST(MemoryPort, LongRequestsAndLongQuantaTakeNoMoreThanTheBusHas) {
    for (const auto& [size, quantum_s] : {std::pair{1'000'000U, 0.0}, {4096U, 1e-3}, {50'000U, 0.0}}) {
        for (const double priority : {0.0, 1.0}) {
            const UsersKernel users;
            const std::vector<double> bytes = bytes_read({0, priority}, {0, 1, size, false, quantum_s}, 0.5);
            const double alone = 0.5 * size / (size / 1e9 + 100e-9);
            EXPECT_NEAR(bytes[0] + bytes[1], 500e6, 10e6) << size;
            EXPECT_NEAR(bytes[1], priority > 0 ? alone : 250e6, 10e6) << size;
        }
    }
}

TEST(MemoryPort, LongBurstsThatStartTogetherShareTheBus) {
    for (const auto& [time_s, bytes] : {std::pair{0.0399, 0.0}, {0.0401, 1e7}}) {
        const UsersKernel users;
        EXPECT_THAT(bytes_read({0, 0, 0, 0}, {0, 1, 10'000'000}, time_s), testing::Each(bytes));
    }
}

TEST(MemoryPort, ARequestDoesNotQueueBehindOneFromTheFuture) {
    const UsersKernel users;
    Soc soc{"soc", round_numbers({}), Soc::Workload::is_left_out};
    api::MemoryAccess port{"port", soc};
    sc_core::sc_start(sc_core::SC_ZERO_TIME);
    tlm::tlm_generic_payload transaction;
    transaction.set_read();
    transaction.set_data_length(100);
    for (const double ahead_s : {1e-3, 0.0}) {
        sc_core::sc_time delay = seconds(ahead_s);
        port.b_transport(transaction, delay);
        EXPECT_NEAR(delay.to_seconds(), ahead_s + 200e-9, 2e-12);
    }
}

TEST(MemoryPort, RequestsShorterThanTheResolutionKeepTheirPace) {
    for (const auto& [in_flight, bytes_per_s] : {std::pair{std::size_t{1}, 64 / 164e-9}, {8, 1e9}}) {
        const UsersKernel users;
        sc_core::sc_set_time_resolution(1, sc_core::SC_US);
        EXPECT_NEAR(bytes_read({0}, {0, in_flight, 64}, 0.05)[0] / 0.05, bytes_per_s, 0.02 * bytes_per_s);
    }
}

TEST(MemoryPort, PortsShareTheirData) {
    const UsersKernel users;
    Soc soc{"soc", round_numbers({}), Soc::Workload::is_left_out};
    api::MemoryAccess one{"one", soc};
    api::MemoryAccess other{"other", soc};
    sc_core::sc_start(sc_core::SC_ZERO_TIME);
    std::array<unsigned char, 4> data{1, 2, 3, 4};
    std::array<unsigned char, 2> enables{TLM_BYTE_ENABLED, TLM_BYTE_DISABLED};
    tlm::tlm_generic_payload transaction;
    transaction.set_write();
    transaction.set_address(0xffff'ffff'fffe);
    transaction.set_data_ptr(data.data());
    transaction.set_data_length(4);
    transaction.set_byte_enable_ptr(enables.data());
    transaction.set_byte_enable_length(2);
    sc_core::sc_time delay;
    one.b_transport(transaction, delay);
    EXPECT_NEAR(delay.to_seconds(), 104e-9, 2e-12);
    transaction.set_read();
    EXPECT_EQ(other.transport_dbg(transaction), 4U);
    EXPECT_THAT(data, testing::ElementsAre(1, 0, 3, 0));
    transaction.set_streaming_width(2);
    other.b_transport(transaction, delay);
    EXPECT_EQ(transaction.get_response_status(), tlm::TLM_BURST_ERROR_RESPONSE);
}

}  // namespace
}  // namespace soctwin::test
