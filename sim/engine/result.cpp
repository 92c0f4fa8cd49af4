#include "include/soctwin/result.hpp"

#include <cmath>

#include "common/quantile.hpp"

namespace soctwin {

double ApplicationResult::latency_s(double share) const {
    if (frames.empty()) return NAN;
    std::vector<double> latencies_s(frames.size());
    for (std::size_t i = 0; i < frames.size(); ++i) latencies_s[i] = frames[i].latency_s;
    return quantile(std::move(latencies_s), share);
}

double Result::peak_c() const {
    double hottest_c = NAN;
    for (const auto& sensor : sensors) hottest_c = std::fmax(hottest_c, sensor.second.peak_c);
    return hottest_c;
}

}  // namespace soctwin
