// dma_block SCENARIO.yaml: a DMA engine beside the SoC, in three benches side by side. It writes dma.vcd.

#include <tlm_utils/simple_initiator_socket.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <soctwin/systemc.hpp>

using sc_core::sc_time;
using soctwin::api::Scenario;
using soctwin::api::Soc;

/// Reads bursts one after another, with at least `period` from the start of one to that of the next.
class Dma final : public sc_core::sc_module {
public:
    tlm_utils::simple_initiator_socket<Dma> socket{"socket"};
    sc_core::sc_out<double> power_w{"power_w"};
    double bytes = 0;

    SC_HAS_PROCESS(Dma);
    Dma(const sc_core::sc_module_name& name, const sc_time& period) : sc_module{name}, period_{period} {
        SC_THREAD(read);
    }

private:
    void read() {
        power_w = 2;
        std::array<unsigned char, 1000> burst{};
        tlm::tlm_generic_payload transaction;
        transaction.set_read();
        transaction.set_data_ptr(burst.data());
        transaction.set_data_length(burst.size());
        transaction.set_streaming_width(burst.size());
        for (sc_dt::uint64 address = 0;; address += burst.size()) {
            sc_time delay;
            transaction.set_address(address);
            socket->b_transport(transaction, delay);
            wait(std::max(delay, period_));
            bytes += burst.size();
        }
    }

    sc_time period_;
};

struct Bench final : sc_core::sc_module {
    Soc soc;
    soctwin::api::MemoryPort<> port;
    soctwin::api::HeatSource heat{"heat", soc, "die"};
    sc_core::sc_signal<double> power_w{"power_w"};
    Dma dma;

    Bench(const sc_core::sc_module_name& name, const Scenario& scenario, Soc::Workload workload, double priority,
          const sc_time& period)
        : sc_module{name}, soc{"soc", scenario, workload}, port{"port", soc, {priority}}, dma{"dma", period} {
        dma.socket.bind(port.socket);
        dma.power_w.bind(power_w);
        heat.power_w.bind(power_w);
    }
};

int sc_main(int argc, char** argv) {
    sc_core::sc_set_time_resolution(1, sc_core::SC_NS);
    try {
        const std::string file = argc > 1 ? argv[1] : "scenario.yaml";
        const Scenario on_cpu{file, {"split={cpu: 1}"}};
        const Scenario on_gpu{file, {"split={gpu: 1}"}};
        const Bench urgent{"urgent", on_cpu, Soc::Workload::runs, /*priority=*/2, sc_time{4, sc_core::SC_US}};
        const Bench alone{"alone", on_gpu, Soc::Workload::is_left_out, /*priority=*/0, sc_core::SC_ZERO_TIME};
        const Bench beside_gpu{"beside_gpu", on_gpu, Soc::Workload::runs, /*priority=*/0, sc_core::SC_ZERO_TIME};
        sc_core::sc_trace_file* waves = sc_core::sc_create_vcd_trace_file("dma");
        urgent.soc.trace(waves);

        // The sensor is read at 1 s, and the extra microsecond lets that reading through.
        sc_core::sc_start(1'000'001, sc_core::SC_US);
        std::printf("the DMA reads %.0f MB/s alone, and %.0f MB/s beside the GPU\n", alone.dma.bytes / 1e6,
                    beside_gpu.dma.bytes / 1e6);
        std::printf("after 1 s the die is at %.2f C\n", alone.soc.temperature_c("die").read());
        while (!urgent.soc.done().read()) sc_core::sc_start(10, sc_core::SC_MS);
        std::printf("the kernel takes %.3f s alone, and %.3f s beside the DMA\n", on_cpu.simulate().time_s,
                    urgent.soc.result().time_s);
        sc_core::sc_close_vcd_trace_file(waves);
    } catch (const soctwin::api::Error& error) {
        std::fprintf(stderr, "error: %s\n", error.what());
        return 2;
    }
    return 0;
}
