#include "common/trace/trace.hpp"

#include <algorithm>
#include <array>
#include <limits>

namespace soctwin {
namespace {

struct KindWords {
    std::string_view name;
    std::string_view unit;
};

/// In the order of ChannelKind.
constexpr std::array<KindWords, 7> kind_words{{{"power", "W"},
                                               {"temperature", "C"},
                                               {"frequency", "MHz"},
                                               {"voltage", "V"},
                                               {"utilization", "1"},
                                               {"bandwidth", "B/s"},
                                               {"counter", "1/s"}}};

}  // namespace

std::string_view name_of(ChannelKind kind) { return kind_words.at(static_cast<std::size_t>(kind)).name; }

std::string_view unit_of(ChannelKind kind) { return kind_words.at(static_cast<std::size_t>(kind)).unit; }

std::optional<ChannelKind> channel_kind_named(std::string_view name) {
    for (std::size_t i = 0; i < kind_words.size(); ++i) {
        if (kind_words.at(i).name == name) return static_cast<ChannelKind>(i);
    }
    return std::nullopt;
}

const Channel* Trace::find(ChannelKind kind, std::string_view name) const {
    for (const Channel& channel : channels) {
        if (channel.kind == kind && channel.name == name) return &channel;
    }
    return nullptr;
}

Seconds Trace::duration() const {
    double first_s = std::numeric_limits<double>::infinity();
    double last_s = -first_s;
    const auto cover = [&](double start_s, double end_s) {
        first_s = std::min(first_s, start_s);
        last_s = std::max(last_s, end_s);
    };
    for (const Channel& channel : channels) {
        if (!channel.time_s.empty()) cover(channel.time_s.front(), channel.time_s.back());
    }
    for (const Span& span : spans) cover(span.start.value(), span.end.value());
    return Seconds{std::max(0.0, last_s - first_s)};
}

}  // namespace soctwin
