#pragma once

#include <algorithm>
#include <numeric>
#include <stdexcept>

#include "calibration/logs/log.hpp"
#include "tests/support/support.hpp"

namespace soctwin::test {

/// Opens synthetic text as a log, with a format file if its text is given.
inline Log open_text(const std::string& text, const std::string& format = "") {
    const Scratch scratch;
    LogOptions options;
    if (!format.empty()) options.format = scratch.write("format.yaml", format);
    return open_log(scratch.write("log.csv", text), options);
}

inline std::string log_error(const std::string& text, const std::string& format = "") {
    return input_error_of([&] { open_text(text, format); });
}

inline Channel channel_of(const Log& log, ChannelKind kind, const std::string& name) {
    const Channel* channel = log.trace.find(kind, name);
    if (channel == nullptr) throw std::runtime_error{"no channel " + std::string{name_of(kind)} + " " + name};
    return *channel;
}

inline double mean_of(const Channel& channel) {
    return std::accumulate(channel.value.begin(), channel.value.end(), 0.0) / static_cast<double>(channel.value.size());
}

inline auto are_near(const std::vector<double>& expected) {
    return testing::Pointwise(testing::DoubleNear(1e-6), expected);
}

inline auto has_one_with(const std::string& text) { return testing::Contains(testing::HasSubstr(text)); }

}  // namespace soctwin::test
