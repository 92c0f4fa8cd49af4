#include "workloads/profiler/summary.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "workloads/profiler/references.hpp"

namespace soctwin::profiler {
namespace {

using yaml::Node;

constexpr std::size_t most_bins = 16;
constexpr std::size_t finest_bins = 64;
/// A profile is kept only if it moves some cut of the range by more than this share of the work.
constexpr double notable_shift = 0.015;
constexpr double notable_error = 0.02;
/// A lone group often has a small task of its own, such as writing a total.
constexpr double notable_excess = 2;

Node number_node(double value) { return Node::scalar(number_text(value)); }

template <typename Iterator>
Node numbers_node(Iterator first, Iterator last) {
    Node list = Node::list();
    for (; first != last; ++first) list.children.push_back(number_node(*first));
    return list;
}

void put_unless_zero(Node& map, const std::string& key, double value) {
    if (value != 0) map.put(key, number_node(value));
}

void put_unless_empty(Node& map, const std::string& key, const std::vector<double>& values) {
    if (!values.empty()) map.put(key, numbers_node(values.begin(), values.end()));
}

Node access_node(const Access& access, const NdRange& range) {
    Node node = Node::map();
    put_unless_zero(node, "loads", access.loads);
    put_unless_zero(node, "stores", access.stores);
    constexpr double largest_element = 1024;
    const double bytes = std::min(access.element.value(), largest_element);
    if (bytes != 4) node.put("element", Node::scalar(number_text(bytes) + " B"));
    node.put("item_stride", numbers_node(access.item_stride.data(), access.item_stride.data() + range.dimensions));
    put_unless_empty(node, "loops", access.loops);
    put_unless_empty(node, "loop_stride", access.loop_stride);
    put_unless_zero(node, "footprint_bytes", access.footprint.value());
    put_unless_empty(node, "reuse", access.reuse);
    return node;
}

/// The most that the work before any cut differs between a profile and the bins, as a share of all.
double largest_shift(const std::vector<double>& profile, const std::vector<double>& bins) {
    Demand demand;
    demand.cost_profile = profile;
    const auto count = static_cast<double>(bins.size());
    double so_far = 0;
    double largest = 0;
    for (std::size_t i = 0; i < bins.size(); ++i) {
        const double position = static_cast<double>(i + 1) / count;
        so_far += bins[i] / count;
        largest = std::max(largest, std::abs(so_far - position * demand.relative_cost(0, position)));
    }
    return largest;
}

/// Finer bins, with the work that few groups hold in place of the sample's. Their mean is 1, where that of `bins` stood
/// for `mean` instructions.
std::vector<double> with_gathered(const std::vector<double>& bins, double mean,
                                  const std::vector<GatheredWork>& gathered, std::uint64_t groups) {
    std::vector<double> fine(std::min<std::uint64_t>(finest_bins, groups));
    const double width = static_cast<double>(groups) / static_cast<double>(fine.size());
    for (std::size_t i = 0; i < fine.size(); ++i) {
        const double usual = fine[i] = bins[i * bins.size() / fine.size()];
        const double from = width * static_cast<double>(i);
        for (const GatheredWork& each : gathered) {
            const auto first = static_cast<double>(each.first);
            const double shared =
                std::min(from + width, first + static_cast<double>(each.groups)) - std::max(from, first);
            fine[i] += std::max(shared, 0.0) / width * (each.instructions / mean - usual);
        }
    }
    const double sum = std::accumulate(fine.begin(), fine.end(), 0.0);
    for (double& bin : fine) bin *= static_cast<double>(fine.size()) / sum;
    return fine;
}

/// The relative standard error of the sampled work. It is taken from the differences between neighbours, which leave
/// out any trend along the range, since the strata already follow that.
double standard_error_of(std::vector<GroupWork> sample) {
    std::sort(sample.begin(), sample.end(), [](const GroupWork& a, const GroupWork& b) { return a.group < b.group; });
    double sum = 0;
    double squares = 0;
    for (std::size_t i = 0; i < sample.size(); ++i) {
        sum += sample[i].instructions;
        if (i > 0) squares += std::pow(sample[i].instructions - sample[i - 1].instructions, 2) / 2;
    }
    return sum > 0 ? std::sqrt(squares) / sum : 0;
}

/// Relative cost at evenly spaced points along the range; empty if it is even.
std::vector<double> cost_profile_of(const std::vector<GroupWork>& sample, std::uint64_t groups,
                                    const std::vector<GatheredWork>& gathered) {
    std::vector<double> bins(std::min(most_bins, sample.size()));
    std::vector<double> members(bins.size());
    double mean = 0;
    for (const GroupWork& work : sample) {
        const double position = (static_cast<double>(work.group) + 0.5) / static_cast<double>(groups);
        const auto bin = static_cast<std::size_t>(position * static_cast<double>(bins.size()));
        bins[bin] += work.instructions;
        ++members[bin];
        mean += work.instructions / static_cast<double>(sample.size());
    }
    if (bins.empty() || mean == 0) return {};
    for (std::size_t i = 0; i < bins.size(); ++i) bins[i] = members[i] > 0 ? bins[i] / members[i] / mean : 1;
    if (!gathered.empty()) bins = with_gathered(bins, mean, gathered, groups);
    if (bins.size() < 2 || largest_shift({}, bins) < notable_shift) return {};

    const auto rounded = [](double cost) { return std::max(0.0, std::round(100 * cost) / 100); };
    const std::size_t last = bins.size() - 1;
    std::vector<double> profile{rounded(1.5 * bins[0] - 0.5 * bins[1])};
    for (std::size_t i = 0; i < last; ++i) profile.push_back(rounded((bins[i] + bins[i + 1]) / 2));
    profile.push_back(rounded(1.5 * bins[last] - 0.5 * bins[last - 1]));
    const std::vector<double> line{profile.front(), profile.back()};
    return line[0] + line[1] > 0 && largest_shift(line, bins) < notable_shift / 2 ? line : profile;
}

}  // namespace

void Arithmetic::add(const Arithmetic& other, double times) {
    for (const auto count :
         {&Arithmetic::flops, &Arithmetic::vector_flops, &Arithmetic::double_flops, &Arithmetic::integer_ops,
          &Arithmetic::vector_integer_ops, &Arithmetic::vector_integer_bytes, &Arithmetic::divisions,
          &Arithmetic::functions, &Arithmetic::atomics, &Arithmetic::barriers}) {
        this->*count += other.*count * times;
    }
    for (const auto& [type, count] : other.by_type) by_type[type] += count * times;
}

Demand summarise(const Observation& seen, const NdRange& range) {
    const Arithmetic& arithmetic = seen.arithmetic;
    Demand demand;
    demand.flops = arithmetic.flops;
    if (arithmetic.flops > 0) demand.vector_width = arithmetic.flops / arithmetic.vector_flops;
    demand.integer_ops = arithmetic.integer_ops;
    demand.vector_integer_ops = arithmetic.vector_integer_ops;
    if (arithmetic.vector_integer_ops > 0)
        demand.vector_integer_size = Bytes{arithmetic.vector_integer_bytes / arithmetic.vector_integer_ops};
    demand.double_flops = arithmetic.double_flops;
    demand.divisions = arithmetic.divisions;
    demand.functions = arithmetic.functions;
    demand.atomics = arithmetic.atomics;
    demand.barriers = arithmetic.barriers;
    // Private arrays stay in the nearest cache, as local memory does.
    for (const Space space : {Space::local, Space::private_memory}) {
        const auto index = static_cast<std::size_t>(space);
        demand.local_accesses += seen.loads.at(index) + seen.stores.at(index);
    }
    demand.local_memory = Bytes{seen.local_bytes};
    demand.toggle_rate = seen.toggle_rate;
    demand.accesses = find_references(seen, range);
    demand.cost_profile = cost_profile_of(seen.groups, range.groups(), seen.gathered);
    return demand;
}

std::string number_text(double value) {
    const bool is_whole = std::abs(value) >= 1000 || std::abs(value - std::round(value)) < 1e-9 * std::abs(value);
    return is_whole ? fmt::format("{:.0f}", value) : fmt::format("{:.4g}", value + 0.0);
}

Node demand_node(const Demand& demand, const NdRange& range) {
    Node node = Node::map();
    node.put("flops", number_node(demand.flops));
    node.put("integer_ops", number_node(demand.integer_ops));
    if (demand.vector_width > 1.001) node.put("vector_width", number_node(demand.vector_width));
    put_unless_zero(node, "vector_integer_ops", demand.vector_integer_ops);
    if (demand.vector_integer_ops > 0)
        node.put("vector_integer_bytes", number_node(demand.vector_integer_size.value()));
    put_unless_zero(node, "double_flops", demand.double_flops);
    put_unless_zero(node, "divisions", demand.divisions);
    put_unless_zero(node, "functions", demand.functions);
    put_unless_zero(node, "atomics", demand.atomics);
    put_unless_zero(node, "barriers", demand.barriers);
    put_unless_zero(node, "local_accesses", demand.local_accesses);
    put_unless_zero(node, "local_bytes", demand.local_memory.value());
    if (demand.toggle_rate) node.put("toggle_rate", Node::scalar(fmt::format("{:.2f}", *demand.toggle_rate)));
    put_unless_empty(node, "cost_profile", demand.cost_profile);
    if (demand.accesses.empty()) return node;
    Node& accesses = node.put("accesses", Node::list());
    for (const Access& access : demand.accesses) accesses.children.push_back(access_node(access, range));
    return node;
}

Node findings_node(const Observation& seen, const NdRange& range) {
    const auto total = [&](double per_item) { return number_node(per_item * static_cast<double>(range.items())); };
    Node node = Node::map();
    node.put("flops", total(seen.arithmetic.flops));
    Node& types = node.put("operations", Node::map());
    for (const auto& [type, count] : seen.arithmetic.by_type) {
        if (count > 0) types.put(type, total(count));
    }
    for (const auto& [key, counts] : {std::pair{"loads", &seen.loads}, std::pair{"stores", &seen.stores}}) {
        Node& spaces = node.put(key, Node::map());
        for (std::size_t i = 0; i < space_names.size(); ++i) spaces.put(space_names.at(i), total(counts->at(i)));
    }
    if (seen.split.dimension) node.put("dimension", Node::scalar(std::to_string(*seen.split.dimension)));
    if (!seen.split.dimension) node.put("obstacle", Node::scalar(seen.split.obstacle));
    node.put("sampled_items", Node::scalar(std::to_string(seen.sampled_items)));
    node.put("instructions", Node::scalar(std::to_string(seen.instructions)));
    node.put("exact", Node::scalar(seen.is_exact ? "true" : "false"));
    Node& warnings = node.put("warnings", Node::list());
    for (const std::string& warning : seen.warnings) warnings.children.push_back(Node::scalar(warning));
    for (const GatheredWork& each : seen.gathered) {
        if (each.groups == 1 && seen.groups.front().instructions * notable_excess > each.instructions) continue;
        warnings.children.push_back(
            Node::scalar(fmt::format("work-groups {} to {} do work that the sampled ones do not, and were counted "
                                     "apart; other such groups may have been missed",
                                     each.first, each.first + each.groups - 1)));
    }
    if (const double error = standard_error_of(seen.groups);
        error > notable_error && seen.sampled_items < range.items()) {
        warnings.children.push_back(Node::scalar(fmt::format(
            "its work varies from item to item, so the counts are uncertain by about {:.0f} %; raise --budget",
            100 * error)));
    }
    return node;
}

}  // namespace soctwin::profiler
