// The SoC's bus works in rates. Here it is held against one that arbitrates request by request.

#include <gtest/gtest.h>

#include <deque>

#include "tests/systemc/initiator.hpp"

namespace soctwin::test {
namespace {

constexpr double bus_bytes_per_s = 1e9;
constexpr double bus_latency_s = 100e-9;

struct Rank {
    double priority = 0;
    double weight = 1;
};

/// Carries one request at a time. Of those that wait, it takes the highest priority, and among equals the one whose
/// master has been served least for its weight: start-time fair queueing. It shares no code with the SoC's.
class RequestBus final : public sc_core::sc_module {
public:
    std::deque<tlm_utils::simple_target_socket_tagged<RequestBus>> sockets;

    RequestBus(const sc_core::sc_module_name& name, const std::string& rule, const std::vector<Rank>& ranks)
        : sc_module{name} {
        for (const Rank& rank : ranks) {
            const int id = static_cast<int>(masters_.size());
            masters_.push_back({{rule == "priority" ? rank.priority : 0, rule == "weighted" ? rank.weight : 1}});
            sockets.emplace_back(sc_core::sc_gen_unique_name("socket"))
                .register_b_transport(this, &RequestBus::request, id);
        }
        sc_core::sc_spawn([this] { carry(); });
    }

private:
    struct Request {
        double size = 0;
        sc_core::sc_event* carried = nullptr;
    };
    struct Master {
        Rank rank;
        double served = 0;
        std::deque<Request> waiting = {};
    };

    void request(int id, tlm::tlm_generic_payload& transaction, sc_core::sc_time& delay) {
        Master& master = masters_[static_cast<std::size_t>(id)];
        // A master earns nothing while it is silent.
        if (master.waiting.empty()) master.served = std::max(master.served, last_served_[master.rank.priority]);
        sc_core::sc_event carried;
        master.waiting.push_back({static_cast<double>(transaction.get_data_length()), &carried});
        requested_.notify(sc_core::SC_ZERO_TIME);
        wait(carried);
        delay += seconds(bus_latency_s);
    }

    void carry() {
        for (;;) {
            Master* next = nullptr;
            for (Master& each : masters_) {
                if (!each.waiting.empty() && (next == nullptr || std::pair{-each.rank.priority, each.served} <
                                                                     std::pair{-next->rank.priority, next->served}))
                    next = &each;
            }
            if (next == nullptr) {
                wait(requested_);
                continue;
            }
            const Request taken = next->waiting.front();
            next->waiting.pop_front();
            last_served_[next->rank.priority] = next->served;
            next->served += taken.size / next->rank.weight;
            wait(seconds(taken.size / bus_bytes_per_s));
            taken.carried->notify();
        }
    }

    std::vector<Master> masters_;
    std::map<double, double> last_served_;
    sc_core::sc_event requested_;
};

class BothBuses : public testing::TestWithParam<std::string> {
protected:
    /// The same initiators drive each bus. `loads` are what they offer, as shares of the bandwidth.
    static void expect_agreement(const std::vector<double>& loads, std::size_t in_flight) {
        const std::vector<Rank> ranks{{1, 3}, {0, 1}, {0, 2}};
        const UsersKernel users;
        api::Soc soc{"soc", round_numbers({"platform.devices.dram.arbitration=" + GetParam()}),
                     api::Soc::Workload::is_left_out};
        RequestBus bus{"bus", GetParam(), {ranks.begin(), ranks.begin() + static_cast<std::ptrdiff_t>(loads.size())}};
        std::deque<api::MemoryPort<>> ports;
        std::deque<Initiator> on_rates;
        std::deque<Initiator> on_requests;
        for (std::size_t i = 0; i < loads.size(); ++i) {
            const Traffic traffic{loads[i] * bus_bytes_per_s, in_flight, i == 1 ? 500U : 1000U};
            ports.emplace_back(sc_core::sc_gen_unique_name("port"), soc,
                               api::PortSettings{ranks[i].priority, ranks[i].weight});
            on_rates.emplace_back(sc_core::sc_gen_unique_name("rates"), traffic).socket.bind(ports.back().socket);
            on_requests.emplace_back(sc_core::sc_gen_unique_name("requests"), traffic).socket.bind(bus.sockets[i]);
        }
        // The start counts too, in which the rates lag by a window.
        constexpr double time_s = 0.02;
        sc_core::sc_start(seconds(time_s));
        for (std::size_t i = 0; i < loads.size(); ++i) {
            const double share = on_rates[i].bytes / time_s / bus_bytes_per_s;
            const double wanted = on_requests[i].bytes / time_s / bus_bytes_per_s;
            // A master that is starved gets through what it was promised before the bus fell behind.
            EXPECT_NEAR(share, wanted, wanted > 0.005 ? 0.05 * wanted : 0.02)
                << "master " << i << " of " << testing::PrintToString(loads);
            worst = std::max(worst, wanted > 0.005 ? std::abs(share / wanted - 1) : 0);
        }
    }

    static inline double worst = 0;
};

TEST_P(BothBuses, GiveEachMasterTheSameBandwidthFromIdleToSaturation) {
    worst = 0;
    for (const double load : {0.01, 0.1, 0.2, 0.3, 0.33, 0.35, 0.4, 0.5, 0.7, 1.5})
        expect_agreement({load, load, load}, 16);
    for (const double load : {0.05, 0.3, 0.6}) {
        expect_agreement({load, 1.5, 1.5}, 16);
        expect_agreement({1.5 * load, 1.5}, 16);
        expect_agreement({0.5, load, 1.5}, 16);
    }
    // One request at a time, which the latency holds back.
    expect_agreement({1.5}, 1);
    std::printf("The largest difference is %.2f %%.\n", 100 * worst);
}

INSTANTIATE_TEST_SUITE_P(Arbitration, BothBuses, testing::Values("priority", "fair", "weighted"));

}  // namespace
}  // namespace soctwin::test
