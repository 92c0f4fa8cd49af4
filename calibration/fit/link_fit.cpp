#include "calibration/fit/link_fit.hpp"

#include "calibration/compare/attributes.hpp"
#include "calibration/fit/least_squares.hpp"

namespace soctwin {
namespace {

/// The time of a run's moves repeats to about this share.
constexpr double move_noise = 0.1;
/// Moves that are all small say nothing of a rate, so a wide prior keeps it finite.
constexpr double rate_log_spread = 2;
constexpr Link typical_link{BytesPerSecond{5e9}, Seconds{20e-6}};

/// The moves of one kind in one run.
struct Moved {
    double count = 0;
    double bytes = 0;
    double time_s = 0;
};

std::vector<Moved> moves_in(const std::vector<BoardLog>& logs, const std::string& kind, const std::string& suffix) {
    std::vector<Moved> moves;
    for (const BoardLog& log : logs) {
        const auto total = [&](const char* ending) {
            return number_attribute(log.trace, kind + ending + suffix, log.name).value_or(0);
        };
        const Moved moved{total("s"), total("_bytes"), total("_s")};
        if (log.has_results() && moved.bytes > 0 && moved.time_s > 0) moves.push_back(moved);
    }
    return moves;
}

FittedValues fit_link(const std::vector<Moved>& moves, const std::string& key) {
    const auto link_of = [](const std::vector<double>& logs) {
        return Link{typical_link.bandwidth * std::exp(logs[0]), typical_link.latency * std::exp(logs[1])};
    };
    const auto residuals = [&](const std::vector<double>& logs, std::vector<double>& out) {
        const Link link = link_of(logs);
        out.clear();
        for (const Moved& moved : moves) {
            const Seconds time = moved.count * link.latency + Bytes{moved.bytes} / link.bandwidth;
            out.push_back(log_ratio(time.value(), moved.time_s) / move_noise);
        }
    };
    const Unknown unknown{0, -10, 10, 0, rate_log_spread};
    const Solution solution = least_squares({unknown, unknown}, moves.size(), residuals);
    const Link link = link_of(solution.values);
    return {determined(key + ".bandwidth", dimension_of<BytesPerSecond>(), link.bandwidth.value(),
                       link.bandwidth.value() * solution.errors[0]),
            determined(key + ".latency", dimension_of<Seconds>(), link.latency.value(),
                       link.latency.value() * solution.errors[1])};
}

}  // namespace

FittedValues fit_links(const Platform& platform, const std::vector<BoardLog>& logs, const FitScope& scope) {
    FittedValues values;
    for (const std::string& device : platform.processor_names()) {
        const std::string key = "devices." + device + ".link";
        const std::vector<Moved> moves = moves_in(logs, "transfer", "." + device);
        if (!moves.empty() && scope.includes(key)) append(values, fit_link(moves, key));
    }
    Moved merged;
    for (const Moved& each : moves_in(logs, "merge", "")) {
        merged.bytes += each.bytes;
        merged.time_s += each.time_s;
    }
    if (const std::string key = "runtime.merge_rate"; merged.bytes > 0 && scope.includes(key)) {
        const double rate = merged.bytes / merged.time_s;
        values.push_back(determined(key, dimension_of<BytesPerSecond>(), rate, move_noise * rate));
    }
    return values;
}

}  // namespace soctwin
