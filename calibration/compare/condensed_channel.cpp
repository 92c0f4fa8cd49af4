#include "calibration/compare/condensed_channel.hpp"

#include <algorithm>

namespace soctwin {
namespace {

/// More than a page shows of one channel.
constexpr std::uint64_t most_stretches = 16'384;

}  // namespace

CondensedChannel::CondensedChannel(ChannelKind kind, const std::string& name, std::uint64_t samples,
                                   const std::vector<double>& measured_s)
    : kept_{kind, name, {}, {}}, stretch_samples_{samples / most_stretches + 1}, measured_s_{measured_s} {}

void CondensedChannel::add(double time_s, double value) {
    stretch_.time_s.push_back(time_s);
    stretch_.value.push_back(value);
    if (stretch_.value.size() == stretch_samples_) condense_stretch();
}

Channel CondensedChannel::finish() {
    if (!stretch_.value.empty()) condense_stretch();
    return std::move(kept_);
}

std::vector<bool> CondensedChannel::samples_to_keep() const {
    const std::vector<double>& time_s = stretch_.time_s;
    const std::vector<double>& value = stretch_.value;
    std::vector<bool> keeps(value.size());
    keeps.front() = keeps.back() = true;
    const auto [least, greatest] = std::minmax_element(value.begin(), value.end());
    keeps[static_cast<std::size_t>(least - value.begin())] = true;
    keeps[static_cast<std::size_t>(greatest - value.begin())] = true;
    auto measured = std::lower_bound(measured_s_.begin(), measured_s_.end(), time_s.front());
    for (; measured != measured_s_.end() && *measured < time_s.back(); ++measured) {
        const auto after =
            static_cast<std::size_t>(std::upper_bound(time_s.begin(), time_s.end(), *measured) - time_s.begin());
        keeps[after - 1] = keeps[after] = true;
    }
    return keeps;
}

void CondensedChannel::condense_stretch() {
    const std::vector<bool> keeps = samples_to_keep();
    const std::vector<double>& time_s = stretch_.time_s;
    const auto keep = [&](double at_s, double value) {
        kept_.time_s.push_back(at_s);
        kept_.value.push_back(value);
    };
    double integral = 0;
    for (std::size_t i = 0; i < keeps.size(); ++i) {
        if (!keeps[i]) {
            integral += stretch_.value[i] * (time_s[i] - time_s[i - 1]);
            continue;
        }
        if (i > 0 && time_s[i - 1] > kept_.time_s.back()) {
            keep(time_s[i - 1], integral / (time_s[i - 1] - kept_.time_s.back()));
        }
        integral = 0;
        keep(time_s[i], stretch_.value[i]);
    }
    stretch_.time_s.clear();
    stretch_.value.clear();
}

}  // namespace soctwin
