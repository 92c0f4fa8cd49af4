#include "workloads/description/demand_reader.hpp"

#include <fmt/core.h>

#include <numeric>

#include "workloads/description/formula.hpp"

namespace soctwin {
namespace {

constexpr std::size_t deepest_loop_nest = 8;
constexpr std::size_t most_accesses = 256;
constexpr std::size_t most_profile_points = 1024;
constexpr std::size_t most_reuse_distances = 16;
constexpr yaml::Range counts{0, 1e15};
constexpr yaml::Range strides{-1e15, 1e15};

class DemandReader {
public:
    DemandReader(const Variables& sizes, const NdRange& range) : sizes_{sizes}, range_{range} {}

    Demand read(const yaml::Value& value) const {
        const yaml::Fields fields = value.fields(
            {"flops",          "integer_ops", "vector_width", "texture_reads",      "loads",
             "stores",         "loops",       "accesses",     "switching",          "cost_profile",
             "local_accesses", "barriers",    "local_bytes",  "double_flops",       "divisions",
             "functions",      "atomics",     "toggle_rate",  "vector_integer_ops", "vector_integer_bytes"});
        Demand demand;
        demand.flops = number(fields, "flops", 0, counts);
        demand.integer_ops = number(fields, "integer_ops", 0, counts);
        demand.vector_width = number(fields, "vector_width", 1, {1, 64});
        demand.vector_integer_ops = number(fields, "vector_integer_ops", 0, counts);
        demand.vector_integer_size =
            Bytes{number(fields, "vector_integer_bytes", demand.vector_integer_size.value(), {1, 1024})};
        demand.texture_reads = number(fields, "texture_reads", 0, counts);
        demand.local_accesses = number(fields, "local_accesses", 0, counts);
        demand.barriers = number(fields, "barriers", 0, counts);
        demand.local_memory = Bytes{number(fields, "local_bytes", 0, counts)};
        demand.double_flops = number(fields, "double_flops", 0, counts);
        demand.divisions = number(fields, "divisions", 0, counts);
        demand.functions = number(fields, "functions", 0, counts);
        demand.atomics = number(fields, "atomics", 0, counts);
        if (const auto rate = fields.optional("toggle_rate")) demand.toggle_rate = rate->fraction();
        demand.switching = number(fields, "switching", 1, {0, 10});
        demand.loops = numbers(fields, "loops", deepest_loop_nest, {1, counts.most});
        demand.cost_profile = numbers(fields, "cost_profile", most_profile_points, counts);
        if (!demand.cost_profile.empty() &&
            std::accumulate(demand.cost_profile.begin(), demand.cost_profile.end(), 0.0) < 1e-9) {
            fields.required("cost_profile").fail("every cost is 0; give relative costs like [2, 0]");
        }
        for (const yaml::Value& item : items(fields, "accesses", most_accesses)) {
            demand.accesses.push_back(access(item, demand.loops.size()));
        }
        add_streams(demand, number(fields, "loads", 0, counts), &Access::loads);
        add_streams(demand, number(fields, "stores", 0, counts), &Access::stores);
        return demand;
    }

private:
    double number(const yaml::Fields& fields, const std::string& key, double fallback, yaml::Range range) const {
        const auto value = fields.optional(key);
        return value ? read_formula(*value, sizes_, range) : fallback;
    }

    static std::vector<yaml::Value> items(const yaml::Fields& fields, const std::string& key, std::size_t most) {
        const auto list = fields.optional(key);
        if (!list) return {};
        std::vector<yaml::Value> all = list->items();
        if (all.size() > most) list->fail(fmt::format("the list has {} items; give at most {}", all.size(), most));
        return all;
    }

    std::vector<double> numbers(const yaml::Fields& fields, const std::string& key, std::size_t most,
                                yaml::Range range) const {
        std::vector<double> result;
        for (const yaml::Value& item : items(fields, key, most)) result.push_back(read_formula(item, sizes_, range));
        return result;
    }

    Access access(const yaml::Value& value, std::size_t loop_count) const {
        const yaml::Fields fields = value.fields(
            {"loads", "stores", "element", "item_stride", "loop_stride", "loops", "footprint_bytes", "reuse"});
        Access result;
        result.loads = number(fields, "loads", 0, counts);
        result.stores = number(fields, "stores", 0, counts);
        if (result.loads + result.stores == 0) value.fail("an access needs 'loads' or 'stores' above 0");
        fields.read("element", result.element, {1, 1024});
        result.loops = numbers(fields, "loops", deepest_loop_nest, {0, counts.most});
        // A formula may fall below one trip at a small size.
        for (double& trips : result.loops) trips = std::max(trips, 1.0);
        result.loop_stride =
            numbers(fields, "loop_stride", result.loops.empty() ? loop_count : result.loops.size(), strides);
        if (!result.loops.empty()) result.loop_stride.resize(result.loops.size());
        result.footprint = Bytes{number(fields, "footprint_bytes", 0, counts)};
        result.reuse = numbers(fields, "reuse", most_reuse_distances, yaml::unit_interval);
        const std::vector<double> item_stride = numbers(fields, "item_stride", range_.dimensions, strides);
        std::copy(item_stride.begin(), item_stride.end(), result.item_stride.begin());
        return result;
    }

    /// Plain counts stand for floats that each work-item has to itself and that lie in order.
    void add_streams(Demand& demand, double count, double Access::*kind) const {
        if (count == 0) return;
        Access stream;
        stream.*kind = count;
        stream.element *= count;
        const auto width = static_cast<double>(range_.global[0]);
        stream.item_stride = {1, width, width * static_cast<double>(range_.global[1])};
        demand.accesses.push_back(stream);
    }

    const Variables& sizes_;
    const NdRange& range_;
};

}  // namespace

Demand read_demand(const yaml::Value& value, const Variables& sizes, const NdRange& range) {
    return DemandReader{sizes, range}.read(value);
}

}  // namespace soctwin
