#include "hw-bridge/campaign/microbenchmark.hpp"

#include <fmt/core.h>

#include "workloads/description/formula.hpp"

namespace soctwin::bridge {
namespace {

const NativeLoad* read_native(const yaml::Value& value, const Variables& sizes) {
    std::vector<std::string> names;
    for (const NativeLoad& load : native_loads()) names.push_back(load.name);
    const NativeLoad& load = native_loads()[value.one_of(names, "native load")];
    if (sizes.count(load.size) == 0)
        value.fail(fmt::format("{} needs the size '{}'; add it to 'sizes'", load.name, load.size));
    return &load;
}

}  // namespace

Microbenchmark read_microbenchmark(yaml::Node document) {
    const yaml::Node block = yaml::Fields{yaml::Value{document}}.required("measure").node();
    document.erase("measure");
    Microbenchmark benchmark;
    Variables& sizes = benchmark.program.workload.sizes;
    if (document.find("graphics") != nullptr) {
        const yaml::Fields all = yaml::Value{document}.fields({"name", "description", "sizes", "graphics"});
        sizes = read_sizes(all);
        benchmark.graphics = read_graphics_load(all.required("graphics"), sizes);
    } else {
        benchmark.program = read_kernel_program(yaml::Value{document});
    }

    const yaml::Fields fields =
        yaml::Value{block, "measure"}.fields({"experiment", "native", "rate", "interval", "attributes"});
    benchmark.attributes["experiment"] = fields.required("experiment").text();
    for (const yaml::Value& attribute : fields.entries("attributes")) {
        benchmark.attributes[attribute.key_as_name()] =
            fmt::format("{:.12g}", read_formula(attribute, sizes, yaml::any_sign));
    }
    if (const auto native = fields.optional("native")) benchmark.native = read_native(*native, sizes);
    benchmark.is_interval = fields.optional("interval").has_value();
    const std::vector<yaml::Value> results = fields.entries(benchmark.is_interval ? "interval" : "rate");
    if (results.size() != 1 || (benchmark.is_interval && fields.optional("rate"))) {
        fields.self().fail("give one result, like rate: {flops_per_s: 2*n} or interval: {latency_s: steps}");
    }
    benchmark.result = results[0].key_as_name();
    benchmark.count = read_formula(results[0], sizes, yaml::positive);
    return benchmark;
}

}  // namespace soctwin::bridge
