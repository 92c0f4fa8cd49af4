#pragma once

#define SC_INCLUDE_DYNAMIC_PROCESSES
#include <tlm_utils/simple_initiator_socket.h>

#include <vector>

#include "include/soctwin/systemc.hpp"
#include "platform-models/systemc/event_kernel.hpp"
#include "tests/support/support.hpp"

namespace soctwin::test {

inline sc_core::sc_time seconds(double time_s) { return {time_s, sc_core::SC_SEC}; }

/// The example's SoC: a DRAM of 1 GB/s and 100 ns, a CPU that would take all of it, and a GPU that takes 600 MB/s.
inline api::Scenario round_numbers(const std::vector<std::string>& settings) {
    return api::Scenario{(source_dir() / "examples/dma-block/scenario.yaml").string(), settings};
}

struct Traffic {
    /// 0 for as much as it can get.
    double bytes_per_s = 0;
    std::size_t in_flight = 1;
    unsigned size = 1000;
    bool writes = false;
    /// How far it runs ahead of the kernel.
    double quantum_s = 0;
    double until_s = 1e3;
};

/// Issues requests at a steady rate, from as many threads as it may have in flight.
class Initiator final : public sc_core::sc_module {
public:
    tlm_utils::simple_initiator_socket<Initiator> socket{"socket"};
    /// Of the requests that have been answered.
    double bytes = 0;

    Initiator(const sc_core::sc_module_name& name, const Traffic& traffic) : sc_module{name}, traffic_{traffic} {
        for (std::size_t i = 0; i < traffic.in_flight; ++i) sc_core::sc_spawn([this] { issue(); });
    }

private:
    void issue() {
        std::vector<unsigned char> data(traffic_.size);
        tlm::tlm_generic_payload transaction;
        transaction.set_command(traffic_.writes ? tlm::TLM_WRITE_COMMAND : tlm::TLM_READ_COMMAND);
        transaction.set_data_ptr(data.data());
        transaction.set_data_length(traffic_.size);
        const sc_core::sc_time quantum = seconds(traffic_.quantum_s);
        const sc_core::sc_time end = seconds(traffic_.until_s);
        for (sc_core::sc_time ahead; sc_core::sc_time_stamp() + ahead < end; bytes += traffic_.size) {
            if (traffic_.bytes_per_s > 0) {
                const sc_core::sc_time due = seconds(issued_++ * traffic_.size / traffic_.bytes_per_s);
                if (due > sc_core::sc_time_stamp()) ahead = std::max(ahead, due - sc_core::sc_time_stamp());
            }
            if (ahead > quantum) wait(std::exchange(ahead, sc_core::SC_ZERO_TIME));
            socket->b_transport(transaction, ahead);
            if (ahead > quantum) wait(std::exchange(ahead, sc_core::SC_ZERO_TIME));
        }
    }

    Traffic traffic_;
    double issued_ = 0;
};

/// Stands for a user's own simulation.
struct UsersKernel {
    EventKernel kernel;
    EventKernel::Scope scope{kernel};
};

}  // namespace soctwin::test
