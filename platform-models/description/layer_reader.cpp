#include "common/layer_demand.hpp"
#include "platform-models/description/readers.hpp"

namespace soctwin {
namespace {

using yaml::Fields;
using yaml::Value;

constexpr yaml::Range layer_delay{0, 10};
constexpr yaml::Range cost_range{0, 1e6};

/// A GPU hides more of a copy behind its other threads, but is slower to start.
LayerRates usual_on_a_gpu() {
    LayerRates rates;
    rates.efficiency = 0.4;
    rates.operation_cost = 5;
    rates.copy_cost = 12;
    rates.weight_cost = 6;
    rates.speed = {1, 2, 2};
    rates.latency = Seconds{50e-6};
    rates.hand_over = Seconds{300e-6};
    return rates;
}

void read_common_rates(const Fields& fields, bool has_every_type, LayerRates& rates) {
    for (const Value& speed : fields.entries("speed")) {
        const yaml::Range range{0, 1e3, has_every_type};
        rates.speed.at(speed.key_among(precision_names(), "precision")) = speed.number(range);
    }
    fields.read("activity", rates.activity, cost_range);
    fields.read("latency", rates.latency, layer_delay);
    fields.read("hand_over", rates.hand_over, layer_delay);
}

std::map<std::string, Place> read_operators(const std::optional<Value>& list) {
    std::map<std::string, Place> operators;
    if (!list) return operators;
    for (const Value& name : list->is_list() ? list->items() : std::vector{*list})
        operators[name.text()] = name.place();
    return operators;
}

}  // namespace

LayerRates read_layer_rates(const Fields& device, DeviceKind kind) {
    LayerRates rates = kind == DeviceKind::gpu ? usual_on_a_gpu() : LayerRates{};
    const auto stated = device.optional("layers");
    if (!stated) return rates;
    const Fields fields = stated->fields({"efficiency", "depthwise_efficiency", "operation_cost", "copy_cost",
                                          "weight_cost", "stall", "activity", "speed", "latency", "hand_over"});
    fields.read_fraction("efficiency", rates.efficiency, {1e-4, 1});
    fields.read_fraction("depthwise_efficiency", rates.depthwise_efficiency, {1e-4, 1});
    fields.read("operation_cost", rates.operation_cost, cost_range);
    fields.read("copy_cost", rates.copy_cost, cost_range);
    fields.read("weight_cost", rates.weight_cost, cost_range);
    fields.read("stall", rates.stall, cost_range);
    read_common_rates(fields, true, rates);
    return rates;
}

void read_npu(const Fields& device, Npu& npu) {
    constexpr std::uint64_t most_in_a_row = 65536;
    const Fields core =
        device.required("core").fields({"rows", "columns", "vector_lanes", "scratchpad", "at_multipliers"});
    npu.rows = static_cast<double>(core.required("rows").whole(1, most_in_a_row));
    npu.vector_lanes = npu.columns = static_cast<double>(core.required("columns").whole(1, most_in_a_row));
    core.read("vector_lanes", npu.vector_lanes, {1e-3, 1e6});
    npu.scratchpad = core.required("scratchpad").quantity<Bytes>({1024, 1e12});
    npu.layers.speed = {0, 0, 1};
    const auto stated = device.optional("layers");
    if (!stated) return;
    const Fields fields = stated->fields({"speed", "activity", "latency", "hand_over", "operators", "unsupported"});
    read_common_rates(fields, false, npu.layers);
    npu.has = read_operators(fields.optional("operators"));
    npu.lacks = read_operators(fields.optional("unsupported"));
    if (fields.optional("operators") && npu.has.empty())
        fields.required("operators").fail("name at least one, or remove this to allow all");
}

}  // namespace soctwin
