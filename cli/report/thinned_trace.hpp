#pragma once

#include <map>

#include "common/console/program.hpp"
#include "common/trace/trace_sink.hpp"

namespace soctwin::cli {

/// How many samples and spans one page holds, over all its traces.
inline constexpr std::size_t page_samples = 150'000;
inline constexpr std::size_t page_spans = 12'000;

/// A run of any length in bounded memory. Where samples must go, each stretch keeps its mean, its least and its
/// greatest, so no peak is lost. Where spans must go, a device's neighbouring ones are joined.
class ThinnedTrace final : public TraceSink {
public:
    explicit ThinnedTrace(TraceOrigin origin = TraceOrigin::simulated) : origin_{origin} {}
    explicit ThinnedTrace(const Trace& trace);

    std::size_t add_channel(ChannelKind kind, const std::string& name) override;
    void add_sample(std::size_t channel, Seconds time, double value) override;
    void add_span(const Span& span) override;

    /// `share` is this trace's part of the page. Each value of a channel holds since the time before if the channel's
    /// `ends_interval` is true, and otherwise until the next. A thinned channel's values are means, and it also has
    /// `least` and `greatest`.
    Json json(double share = 1) const;
    Json json_without_lanes(double share) const;

private:
    /// From the end of the stretch before it to one of the samples.
    struct Stretch {
        double end_s = 0;
        double last = 0;
        double integral = 0;
        double least = 0;
        double greatest = 0;

        void absorb(const Stretch& later);
    };
    struct Joined {
        Span span;
        Seconds busy;
        std::size_t count = 1;

        void absorb(const Joined& later);
    };

    /// Equal runs of items, each reduced to one.
    template <typename Item>
    struct Runs {
        std::vector<Item> items;
        std::size_t length = 1;
        std::size_t added = 0;

        void add(const Item& item, std::size_t most);
        void halve();
    };

    struct Signal {
        ChannelKind kind;
        std::string name;
        bool ends_interval = true;
        double start_s = 0;
        Runs<Stretch> stretches = {};
    };

    static Json signal_json(Signal signal, std::size_t most_samples);

    TraceOrigin origin_;
    std::vector<Signal> signals_;
    std::map<std::string, Runs<Joined>> lanes_;
};

}  // namespace soctwin::cli
