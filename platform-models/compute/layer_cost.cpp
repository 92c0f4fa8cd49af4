#include "platform-models/compute/layer_cost.hpp"

#include <cmath>

namespace soctwin {
namespace {

/// Winograd's F(4 x 4, 3 x 3) takes 36 products of channels for a tile, with 36 weights in place of 9.
constexpr double winograd_products = 36;
constexpr double winograd_taps = 9;

double peak_flops_per_cycle(const Device& device) {
    if (const auto* cpu = std::get_if<Cpu>(&device.model)) return cpu->core.vector_flops_per_cycle;
    const Gpu& gpu = std::get<Gpu>(device.model);
    if (const auto* simt = std::get_if<SimtCore>(&gpu.core)) return simt->lanes * simt->flops_per_lane;
    const auto& tripipe = std::get<TripipeCore>(gpu.core);
    return tripipe.arithmetic_pipes * tripipe.vector_flops_per_cycle;
}

Bytes on_chip_bytes(const Device& device) {
    const MemoryPath& path = device.processor().memory;
    const auto cores = static_cast<double>(device.cores);
    const auto* npu = std::get_if<Npu>(&device.model);
    Bytes sum = npu != nullptr ? cores * npu->scratchpad : path.l2.size * (path.l2.is_private ? cores : 1);
    for (const SharedCache& shared : path.shared) sum += shared.cache.size;
    return sum;
}

/// The whole layer on one core, as a tuned library runs it: it copies, multiplies and waits for memory in turn.
GroupCost library_cost(const Device& device, const LayerDemand& layer) {
    const ProcessorModel& processor = device.processor();
    const LayerRates& rates = processor.layers;
    const MatrixProducts& products = layer.products;
    const bool uses_winograd = products.winograd_tiles > 0 && layer.precision != Precision::int8;
    const double growth = uses_winograd ? winograd_products / winograd_taps : 1;
    const double weights = growth * products.count * products.columns * products.depth;
    const double macs = weights * (uses_winograd ? products.winograd_tiles : products.rows);
    const double copied = uses_winograd ? products.count * products.winograd_tiles * winograd_products *
                                              (products.depth / winograd_taps + products.columns)
                                        : products.unfolded;
    const double flops = 2 * macs / (products.is_depthwise ? rates.depthwise_efficiency : rates.efficiency) +
                         layer.operations * rates.operation_cost + copied * rates.copy_cost +
                         weights * rates.weight_cost;
    const LayerTraffic traffic = layer_traffic(layer, on_chip_bytes(device), growth, copied * size_of(layer.precision));
    GroupCost cost;
    cost.serial_cycles =
        flops / peak_flops_per_cycle(device) / rates.speed.at(static_cast<std::size_t>(layer.precision));
    cost.exposed_misses = rates.stall * (traffic.all / processor.memory.l2.line) / processor.memory.stream_overlap;
    cost.traffic = traffic.all;
    cost.written = traffic.written;
    return cost;
}

}  // namespace

std::string missing_for(const Device& device, const LayerDemand& layer) {
    const auto* npu = std::get_if<Npu>(&device.model);
    if (npu == nullptr) return "";
    const auto precision = static_cast<std::size_t>(layer.precision);
    if (npu->layers.speed.at(precision) == 0) return precision_names()[precision];
    for (const std::string& name : layer.operators) {
        if (npu->lacks.count(name) > 0 || (!npu->has.empty() && npu->has.count(name) == 0)) return name;
    }
    return "";
}

/// Half of the memory holds a layer's input and half its output, and what does not fit goes through the DRAM. A
/// product holds its smaller operand a piece at a time, and reads the larger one again for each piece.
LayerTraffic layer_traffic(const LayerDemand& layer, Bytes on_chip, double weight_growth, Bytes temporary) {
    const Bytes half = on_chip / 2;
    const auto spilled = [&](Bytes size) { return std::max(size - half, Bytes{}); };
    const MatrixProducts& products = layer.products;
    const Bytes element = size_of(layer.precision);
    const Bytes filters = products.depth * products.columns * element;
    Bytes read =
        layer.weights + (weight_growth - 1) * products.count * filters + spilled(layer.inputs()) + spilled(temporary);
    read += (products.steps - 1) * spilled(layer.weights - layer.network_inputs);
    if (products.count > 0) {
        // A convolution's patches overlap, so its input is smaller than their matrix.
        const Bytes all_inputs = layer.sources.empty() ? layer.weights : layer.inputs();
        const Bytes pixels = std::min(products.rows * products.depth * element, all_inputs / products.count);
        const Bytes held = std::min(pixels, weight_growth * filters);
        read += products.count * std::max(std::ceil(held / half) - 1, 0.0) * std::max(pixels, weight_growth * filters);
    }
    const Bytes written = spilled(layer.outputs) + spilled(temporary);
    return {read + written, written};
}

GroupCost layer_cost(const Device& device, const LayerDemand& layer, double groups) {
    if (!missing_for(device, layer).empty()) return {};
    const auto* npu = std::get_if<Npu>(&device.model);
    GroupCost cost = npu != nullptr ? npu_cost(*npu, layer, on_chip_bytes(device)) : library_cost(device, layer);
    for (double* figure : {&cost.serial_cycles, &cost.waiting_cycles, &cost.exposed_misses}) *figure /= groups;
    cost.traffic = cost.traffic / groups;
    cost.written = cost.written / groups;
    cost.switching = device.processor().layers.activity;
    return cost;
}

}  // namespace soctwin
