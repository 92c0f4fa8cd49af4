#include "platform-models/thermal/topology.hpp"

#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/connected_components.hpp>

namespace soctwin {
namespace {

using Graph = boost::adjacency_list<boost::vecS, boost::vecS, boost::undirectedS, boost::no_property, WattsPerKelvin>;

/// The last vertex is the ambient air.
Graph graph_of(const ThermalNetwork& network, std::size_t fan_level) {
    Graph graph{network.nodes.size() + 1};
    for (const ThermalLink& link : network.links) {
        const KelvinPerWatt resistance = link.resistance[std::min(fan_level, link.resistance.size() - 1)];
        boost::add_edge(link.from.index(), link.to ? link.to->index() : network.nodes.size(), 1 / resistance, graph);
    }
    return graph;
}

}  // namespace

std::vector<NodeId> nodes_without_path_to_ambient(const ThermalNetwork& network) {
    std::vector<std::size_t> component(network.nodes.size() + 1);
    boost::connected_components(graph_of(network, 0), component.data());
    std::vector<NodeId> stranded;
    for (const NodeId node : network.nodes.ids()) {
        if (component[node.index()] != component.back()) stranded.push_back(node);
    }
    return stranded;
}

std::vector<double> conductance_matrix(const ThermalNetwork& network, std::size_t fan_level) {
    const Graph graph = graph_of(network, fan_level);
    const std::size_t size = network.nodes.size();
    std::vector<double> matrix(size * size, 0.0);
    for (std::size_t node = 0; node < size; ++node) {
        for (const auto edge : boost::make_iterator_range(boost::out_edges(node, graph))) {
            const std::size_t other = boost::target(edge, graph);
            matrix[node * size + node] += graph[edge].value();
            if (other < size) matrix[node * size + other] -= graph[edge].value();
        }
    }
    return matrix;
}

}  // namespace soctwin
