#include <fmt/core.h>

#include <cmath>

#include "api/library/soc_content.hpp"
#include "platform-models/description/readers.hpp"
#include "platform-models/systemc/request_master.hpp"

namespace soctwin::api {
namespace {

double checked(const std::string& key, double value, yaml::Range range) {
    return yaml::Value{argument("PortSettings." + key, fmt::format("{}", value))}.number(range);
}

MemoryId memory_named(const Platform& platform, const std::string& name) {
    std::vector<std::string> names;
    for (const DeviceId id : platform.memories) names.push_back(platform.devices[id].name);
    const std::string wanted = name.empty() ? platform.devices[platform.main_memory()].name : name;
    return MemoryId{yaml::Value{argument("PortSettings.memory", wanted)}.one_of(names, "memory")};
}

void move_data(const tlm::tlm_generic_payload& transaction, std::size_t from, std::size_t size, SparseMemory& memory) {
    const std::uint64_t address = transaction.get_address() + from;
    unsigned char* data = transaction.get_data_ptr() + from;
    if (transaction.is_write()) memory.write(address, data, size);
    if (transaction.is_read()) memory.read(address, data, size);
}

void move_enabled_data(const tlm::tlm_generic_payload& transaction, SparseMemory& memory) {
    const unsigned char* enables = transaction.get_byte_enable_ptr();
    const std::size_t period = transaction.get_byte_enable_length();
    if (enables == nullptr || period == 0) return move_data(transaction, 0, transaction.get_data_length(), memory);
    for (std::size_t i = 0; i < transaction.get_data_length(); ++i) {
        if (enables[i % period] == TLM_BYTE_ENABLED) move_data(transaction, i, 1, memory);
    }
}

}  // namespace

struct MemoryAccess::Content {
    RequestMaster master;
    /// Null if the port keeps no data.
    SparseMemory* data = nullptr;

    explicit Content(Seconds window) : master{"master", window} {}
};

MemoryAccess::MemoryAccess(const sc_core::sc_module_name& name, Soc& soc, const PortSettings& settings)
    : sc_module{name} {
    with_public_errors([&] {
        const MemoryId memory = memory_named(soc.content_->scenario.platform, settings.memory);
        const BusMaster rank{checked("priority", settings.priority, yaml::non_negative),
                             checked("weight", settings.weight, yaml::positive)};
        content_ = std::make_unique<Content>(Seconds{checked("window_s", settings.window_s, {1e-6, 1})});
        DramBus::Socket& socket = soc.content_->board.soc().bus(memory).add_master(rank);
        content_->master.bus.bind(socket);
        socket.client.bind(content_->master);
        if (settings.keeps_data) content_->data = &soc.content_->data[memory];
    });
}

MemoryAccess::~MemoryAccess() = default;

void MemoryAccess::b_transport(tlm::tlm_generic_payload& transaction, sc_core::sc_time& delay) {
    const unsigned size = transaction.get_data_length();
    // A memory has no FIFO at one address. Many initiators leave the width at 0.
    if (const unsigned width = transaction.get_streaming_width(); width != 0 && width < size)
        return transaction.set_response_status(tlm::TLM_BURST_ERROR_RESPONSE);
    transaction.set_response_status(tlm::TLM_OK_RESPONSE);
    if (transaction.get_command() == tlm::TLM_IGNORE_COMMAND) return;
    if (content_->data != nullptr && transaction.get_data_ptr() != nullptr)
        move_enabled_data(transaction, *content_->data);
    content_->master.serve(Bytes{static_cast<double>(size)}, transaction.is_write(), delay);
}

unsigned MemoryAccess::transport_dbg(tlm::tlm_generic_payload& transaction) {
    if (content_->data == nullptr || transaction.get_command() == tlm::TLM_IGNORE_COMMAND) return 0;
    move_data(transaction, 0, transaction.get_data_length(), *content_->data);
    return transaction.get_data_length();
}

HeatSource::HeatSource(const sc_core::sc_module_name& name, Soc& soc, const std::string& node) : sc_module{name} {
    const NodeId id = with_public_errors([&] {
        return read_id(yaml::Value{argument("HeatSource", node)}, soc.content_->scenario.platform.thermal.network.nodes,
                       "thermal node");
    });
    static const PowerModel without_leakage{};
    set_heat_ = [&input = soc.content_->board.soc().thermal().add_input({id}, without_leakage)](double watts) {
        input.set_draws({{Watts{watts}}});
    };
    SC_METHOD(follow_power);
    sensitive << power_w;
}

void HeatSource::follow_power() {
    if (!std::isfinite(power_w.read()) || power_w.read() < 0)
        throw Error{fmt::format("{} is {}; give 0 W or more", power_w.name(), power_w.read())};
    set_heat_(power_w.read());
}

}  // namespace soctwin::api
