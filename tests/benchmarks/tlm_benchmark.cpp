#include <benchmark/benchmark.h>

#include "tests/systemc/initiator.hpp"

namespace soctwin::test {
namespace {

/// The baseline: a target that only adds a delay.
struct BareTarget final : sc_core::sc_module {
    tlm_utils::simple_target_socket<BareTarget> socket{"socket"};
    sc_core::sc_time latency{100, sc_core::SC_NS};

    explicit BareTarget(const sc_core::sc_module_name& name) : sc_module{name} {
        socket.register_b_transport(this, &BareTarget::b_transport);
    }
    // NOLINTNEXTLINE(readability-make-member-function-const): the socket takes no const callback.
    void b_transport(tlm::tlm_generic_payload& transaction, sc_core::sc_time& delay) {
        transaction.set_response_status(tlm::TLM_OK_RESPONSE);
        delay += latency;
    }
};

/// Writes of 64 bytes, from an initiator that waits after each or runs ahead by the argument's microseconds.
void drive(benchmark::State& state, tlm::tlm_target_socket<>& target) {
    Traffic traffic;
    traffic.size = 64;
    traffic.writes = true;
    traffic.quantum_s = 1e-6 * static_cast<double>(state.range(0));
    Initiator initiator{"initiator", traffic};
    initiator.socket.bind(target);
    while (state.KeepRunning()) sc_core::sc_start(seconds(0.01));
    state.counters["transactions"] = {initiator.bytes / traffic.size, benchmark::Counter::kIsRate};
}

void tlm_bare_socket(benchmark::State& state) {
    const UsersKernel users;
    BareTarget target{"target"};
    drive(state, target.socket);
}

void tlm_memory_port(benchmark::State& state) {
    const UsersKernel users;
    api::Soc soc{"soc", api::Scenario{"exynos5422"}};
    api::MemoryPort<> port{"port", soc};
    drive(state, port.socket);
}

BENCHMARK(tlm_bare_socket)->Arg(0)->Arg(100)->Unit(benchmark::kMillisecond);
BENCHMARK(tlm_memory_port)->Arg(0)->Arg(100)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace soctwin::test
