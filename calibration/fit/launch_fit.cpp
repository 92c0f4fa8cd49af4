#include "calibration/fit/launch_fit.hpp"

#include "calibration/compare/attributes.hpp"
#include "common/quantile.hpp"

namespace soctwin {
namespace {

/// Launch times differ by about this share between machines of one kind, so no error is stated as smaller.
constexpr double least_launch_error = 0.06;

}  // namespace

FittedValues fit_launch_latencies(const Platform& platform, const std::vector<BoardLog>& logs, const FitScope& scope) {
    // The twin's host spends this on each enqueue, and the experiment's time includes it.
    const RuntimeSetup& runtime = platform.runtime;
    Seconds on_host;
    if (runtime.host) {
        on_host = runtime.enqueue_cycles / platform.clock_of(*runtime.host).points.back().frequency;
    }
    FittedValues values;
    for (const std::string& device : platform.processor_names()) {
        const std::string key = "devices." + device + ".launch_latency";
        std::vector<double> measured_s;
        for (const BoardLog& log : logs) {
            const auto time_s = number_attribute(log.trace, "launch_s." + device, log.name);
            if (time_s && log.has_results()) measured_s.push_back(*time_s);
        }
        if (measured_s.empty() || !scope.includes(key)) continue;
        const double median_s = quantile(measured_s, 0.5);
        const double spread_s = (quantile(measured_s, 1) - quantile(measured_s, 0)) / 2;
        values.push_back(determined(key, dimension_of<Seconds>(), std::max(median_s - on_host.value(), 0.0),
                                    std::max(spread_s, least_launch_error * median_s)));
    }
    return values;
}

}  // namespace soctwin
