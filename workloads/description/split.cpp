#include "workloads/description/split.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "common/text/strings.hpp"
#include "common/yaml/reader.hpp"

namespace soctwin {
namespace {

/// Thirds typed as 0.333 still sum to 1.
constexpr double sum_tolerance = 1.5e-3;

}  // namespace

std::string_view name_of(Layout layout) { return layout == Layout::contiguous ? "contiguous" : "interleaved"; }

std::string_view name_of(SplitMethod method) {
    switch (method) {
        case SplitMethod::balanced: return "balanced";
        case SplitMethod::dynamic: return "dynamic";
        case SplitMethod::guided: return "guided";
        case SplitMethod::shares: break;
    }
    return "shares";
}

Layout read_layout(const yaml::Value& value) {
    return static_cast<Layout>(value.one_of({"contiguous", "interleaved"}, "layout"));
}

std::optional<std::size_t> SplitDevices::taker() const {
    const auto found = std::find(names.begin(), names.end(), gpus.size() == 1 ? gpus.front() : "gpu");
    return found != names.end() ? std::optional{static_cast<std::size_t>(found - names.begin())} : std::nullopt;
}

Split read_split(const yaml::Value& value, const SplitDevices& devices) {
    if (value.is_scalar()) {
        for (const SplitMethod method : {SplitMethod::balanced, SplitMethod::dynamic, SplitMethod::guided}) {
            if (value.text() == name_of(method)) return {method, {}};
        }
        value.fail(fmt::format("{} is not a split; give shares for some of {}, or a method; {}", quote(value.text()),
                               join(devices.names), suggest(value.text(), {"balanced", "dynamic", "guided"})));
    }
    std::vector<double> shares(devices.names.size(), 0.0);
    std::vector<std::string> written;
    for (const yaml::Value& share : value.entries()) {
        const std::size_t device = share.key_among(devices.names, "device");
        shares[device] = share.fraction();
        written.push_back(share.key() + " " + share.text());
    }
    double sum = std::accumulate(shares.begin(), shares.end(), 0.0);
    const auto taker = devices.taker();
    // What several shares leave by rounding is no work for the GPU, but a lone 0.999 is meant.
    const bool is_divided = std::count_if(shares.begin(), shares.end(), [](double share) { return share > 0; }) > 1;
    if (sum < 1 - (is_divided ? sum_tolerance : 1e-12) && taker &&
        value.node().find(devices.names[*taker]) == nullptr) {
        shares[*taker] = 1 - sum;
        sum = 1;
    }
    if (std::abs(sum - 1) > sum_tolerance) {
        value.fail(
            fmt::format("the shares ({}) sum to {:g}; they must sum to 1{}", printable(join(written)), sum,
                        taker ? ", or leave " + quote(devices.names[*taker]) + " out so that it takes the rest" : ""));
    }
    for (double& share : shares) share /= sum;
    return {SplitMethod::shares, shares};
}

}  // namespace soctwin
