#include "platform-models/thermal/block_model.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "common/text/quantity_text.hpp"
#include "platform-models/thermal/floorplan.hpp"
#include "platform-models/thermal/modal_solver.hpp"

namespace soctwin {
namespace {

/// HotSpot's correction for holding a layer's heat in one lump.
constexpr double lumping = 0.333;
constexpr std::size_t spreader_layer = 2;
constexpr std::size_t sink_layer = 3;

class Builder {
public:
    Builder(const Floorplan& floorplan, const Package& package)
        : blocks_{floorplan},
          package_{package},
          layers_{package.chip, package.interface, package.spreader, package.sink},
          outline_{outline_of(floorplan)},
          tolerance_m_{bridged_gap_m(floorplan)} {}

    ThermalNetwork build() {
        add_nodes();
        for (std::size_t layer = 0; layer < layers_.size(); ++layer) {
            if (layer > 0 || package_.lateral) link_sideways(layer);
            for (std::size_t i = 0; i < blocks_.size(); ++i) {
                link_down(node_of(layer, i), layer, node_of(layer + 1, i), blocks_[i].area_m2());
            }
        }
        for (const Side side : all_sides) link_overhang(side);
        return std::move(network_);
    }

private:
    /// The spreader's rim, the sink beneath that, and the sink beyond the spreader.
    enum class Ring { rim, inner, outer };

    std::size_t node_of(std::size_t layer, std::size_t block) const { return layer * blocks_.size() + block; }
    std::size_t node_of(Ring ring, Side side) const {
        return 4 * (blocks_.size() + static_cast<std::size_t>(ring)) + static_cast<std::size_t>(side);
    }
    double sheet_w_per_k(std::size_t layer) const {
        return layers_[layer].conductivity_w_per_m_k * layers_[layer].thickness_m;
    }
    double share_of_sink(double area_m2) const { return area_m2 / std::pow(package_.sink.side_m, 2); }

    double area_m2(Ring ring, Side side) const {
        const double spreader_m = package_.spreader.side_m;
        if (ring == Ring::outer) return (std::pow(package_.sink.side_m, 2) - spreader_m * spreader_m) / 4;
        return (spreader_m + length_along(outline_, side)) * (spreader_m - size_across(outline_, side)) / 4;
    }

    void add_node(std::string name, std::size_t layer, double node_area_m2) {
        JoulesPerKelvin capacitance{layers_[layer].heat_capacity_j_per_m3_k * layers_[layer].thickness_m *
                                    node_area_m2};
        if (layer == sink_layer) capacitance += package_.convection_capacitance * share_of_sink(node_area_m2);
        network_.nodes.add({std::move(name), lumping * capacitance, {}});
    }

    void add_nodes() {
        constexpr std::array<const char*, 4> prefixes{"", "iface_", "hsp_", "hsink_"};
        for (std::size_t layer = 0; layer < layers_.size(); ++layer) {
            for (const Block& block : blocks_) add_node(prefixes[layer] + block.name, layer, block.area_m2());
        }
        std::size_t number = 0;
        for (const Ring ring : {Ring::rim, Ring::inner, Ring::outer}) {
            for (const Side side : all_sides) {
                add_node(fmt::format("inode_{}", number++), ring == Ring::rim ? spreader_layer : sink_layer,
                         area_m2(ring, side));
            }
        }
    }

    void link(std::size_t from_index, std::size_t to_index, double resistance_k_per_w) {
        const NodeId from{from_index};
        const NodeId to{to_index};
        network_.links.push_back(
            {network_.nodes[from].name + "-" + network_.nodes[to].name, from, to, {KelvinPerWatt{resistance_k_per_w}}});
    }

    /// Through the node's own layer to the one `below`, or from the sink to the air.
    void link_down(std::size_t node, std::size_t layer, std::size_t below, double node_area_m2) {
        const KelvinPerWatt through{layers_[layer].thickness_m /
                                    (layers_[layer].conductivity_w_per_m_k * node_area_m2)};
        if (layer != sink_layer) {
            link(node, below, through.value());
            return;
        }
        ThermalLink to_air{network_.nodes[NodeId{node}].name + "-air", NodeId{node}, std::nullopt, {}};
        for (const KelvinPerWatt convection : package_.convection) {
            to_air.resistance.push_back(through + convection / share_of_sink(node_area_m2));
        }
        network_.links.push_back(std::move(to_air));
    }

    void link_sideways(std::size_t layer) {
        for (const auto& [i, j] : neighbours_of(blocks_, tolerance_m_)) {
            for (const Side side : all_sides) {
                const double edge_m = shared_edge_m(blocks_[i], side, blocks_[j], tolerance_m_);
                if (edge_m == 0) continue;
                const double apart_m = (size_across(blocks_[i], side) + size_across(blocks_[j], side)) / 2;
                link(node_of(layer, i), node_of(layer, j), apart_m / (sheet_w_per_k(layer) * edge_m));
            }
        }
    }

    /// The blocks on one edge of the die share the path from there to the middle of the overhang.
    void link_edge(std::size_t layer, Side side, Ring ring) {
        const double spreader_m = package_.spreader.side_m;
        const double overhang = (spreader_m - size_across(outline_, side)) /
                                ((spreader_m + 3 * length_along(outline_, side)) * sheet_w_per_k(layer));
        std::vector<double> to_edge(blocks_.size());
        double all_to_edge = 0;
        for (std::size_t i = 0; i < blocks_.size(); ++i) {
            if (!lies_at_edge(blocks_[i], side, outline_, tolerance_m_)) continue;
            to_edge[i] = sheet_w_per_k(layer) * length_along(blocks_[i], side) / (size_across(blocks_[i], side) / 2);
            all_to_edge += to_edge[i];
        }
        for (std::size_t i = 0; i < blocks_.size(); ++i) {
            if (to_edge[i] > 0) link(node_of(layer, i), node_of(ring, side), (1 + overhang * all_to_edge) / to_edge[i]);
        }
    }

    void link_overhang(Side side) {
        link_edge(spreader_layer, side, Ring::rim);
        link_edge(sink_layer, side, Ring::inner);
        link_down(node_of(Ring::rim, side), spreader_layer, node_of(Ring::inner, side), area_m2(Ring::rim, side));
        for (const Ring ring : {Ring::inner, Ring::outer})
            link_down(node_of(ring, side), sink_layer, 0, area_m2(ring, side));
        const double spreader_m = package_.spreader.side_m;
        const double sink_m = package_.sink.side_m;
        const double squares =
            (spreader_m - size_across(outline_, side)) / (3 * spreader_m + length_along(outline_, side)) +
            (sink_m - spreader_m) / (sink_m + 3 * spreader_m);
        link(node_of(Ring::inner, side), node_of(Ring::outer, side), squares / sheet_w_per_k(sink_layer));
    }

    const Floorplan& blocks_;
    const Package& package_;
    std::array<PackageLayer, 4> layers_;
    Block outline_;
    double tolerance_m_;
    ThermalNetwork network_;
};

void refuse_unless_wider(const Place& place, const char* upper, double upper_m, const char* lower, double lower_m) {
    if (upper_m > lower_m * (1 + 1e-6)) return;
    throw InputError{place, fmt::format("the {0} is {1} wide and the {2} {3}; make the {0} the wider, or check that "
                                        "lengths are in the right unit",
                                        upper, format_quantity(upper_m, Dimension::length, 4), lower,
                                        format_quantity(lower_m, Dimension::length, 4))};
}

}  // namespace

ThermalNetwork build_block_model(const Floorplan& floorplan, Package package, const Place& place) {
    const Block outline = outline_of(floorplan);
    const double die_m = std::max(outline.width_m, outline.height_m);
    if (package.spreader.side_m == 0) package.spreader.side_m = std::max(16e-3, 1.2 * die_m);
    if (package.sink.side_m == 0) package.sink.side_m = std::max(40e-3, 1.2 * package.spreader.side_m);
    refuse_unless_wider(place, "spreader", package.spreader.side_m, "die", die_m);
    refuse_unless_wider(place, "sink", package.sink.side_m, "spreader", package.spreader.side_m);
    return Builder{floorplan, package}.build();
}

KelvinPerWatt block_resistance(double block_area_m2, double die_area_m2, const Package& package) {
    const double inner_m = std::sqrt(block_area_m2);
    const double outer_m = std::max(std::sqrt(die_area_m2), 1.01 * inner_m);
    const double margin_m = (outer_m - inner_m) / 2;
    const Floorplan floorplan{{"block", inner_m, inner_m, margin_m, margin_m},
                              {"west", margin_m, inner_m, 0, margin_m},
                              {"east", margin_m, inner_m, margin_m + inner_m, margin_m},
                              {"north", outer_m, margin_m, 0, margin_m + inner_m},
                              {"south", outer_m, margin_m, 0, 0}};
    ModalSolver solver{build_block_model(floorplan, package), Celsius{}};
    const NodeId block{0};
    const NodeId sink_beneath{sink_layer * floorplan.size()};
    solver.set_power(block, Watts{1});
    solver.settle();
    return (solver.temperature(block) - solver.temperature(sink_beneath)) / Watts{1};
}

}  // namespace soctwin
