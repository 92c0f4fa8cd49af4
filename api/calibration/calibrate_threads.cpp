#include "api/calibration/calibrate_threads.hpp"

#include <algorithm>

#include "api/calibration/output_files.hpp"
#include "common/text/quantity_text.hpp"
#include "common/text/strings.hpp"
#include "common/yaml/emit.hpp"
#include "platform-models/description/platform.hpp"

namespace soctwin::api {
namespace {

namespace fs = std::filesystem;
using yaml::Node;

Hertz fastest_cpu_clock(const Platform& platform) {
    Hertz fastest;
    for (const Device& device : platform.devices) {
        if (device.kind() == DeviceKind::cpu)
            fastest = std::max(fastest, platform.clocks[device.clock].points.back().frequency);
    }
    if (fastest == Hertz{})
        throw InputError{Place{"--platform " + printable(platform.name)}, "it has no CPU to run threads"};
    return fastest;
}

Node fitted_costs(const ThreadFit& fit, const std::string& source) {
    Node costs = Node::map();
    const auto add = [&](const std::string& key, double value, Dimension dimension) {
        if (fit.errors.count(key) == 0) return;
        const double error = fit.errors.at(key);
        costs.put(key, Node::scalar(format_quantity(value, dimension, 3),
                                    {yaml::Origin::fitted, format_quantity(value * error, dimension, 2), source}));
    };
    add("create_cycles", fit.costs.create_cycles, Dimension::number);
    add("fresh_stack_cycles", fit.costs.fresh_stack_cycles, Dimension::number);
    add("wake", fit.costs.wake.value(), Dimension::time);
    add("claim_cycles", fit.costs.claim_cycles, Dimension::number);
    return costs;
}

Node platform_with_costs(const fs::path& output, const std::string& base, const Node& costs) {
    std::error_code absent;
    Node file = Node::map();
    file.put("extends", Node::scalar(fs::is_regular_file(base, absent)
                                         ? fs::proximate(base, fs::absolute(output).parent_path()).string()
                                         : base));
    // Even an empty `runtime` shows a later run that the file is a platform.
    file.put("runtime", Node::map());
    if (!costs.children.empty()) yaml::set_path(file, "runtime.threads", costs);
    return file;
}

}  // namespace

CalibrateThreadsResponse calibrate_threads(const CalibrateThreadsRequest& request, Listener& listener) {
    CalibrateThreadsResponse response;
    response.runs = read_thread_runs(request.runs);
    const Platform platform = load_platform(request.platform);
    if (request.output) check_output(*request.output, FileKind::platform);
    const Hertz clock = request.clock ? *request.clock : fastest_cpu_clock(platform);
    response.fit = fit_thread_costs(response.runs, clock, platform.runtime.threads);
    response.score = cross_validate_threads(response.runs, clock, platform.runtime.threads);
    response.costs = fitted_costs(response.fit, printable(request.runs.filename().string()));
    if (request.output) {
        save(listener, *request.output,
             yaml::emit(platform_with_costs(*request.output, request.platform, response.costs)));
    }
    return response;
}

}  // namespace soctwin::api
