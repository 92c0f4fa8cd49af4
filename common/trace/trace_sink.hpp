#pragma once

#include <string>

#include "common/trace/trace.hpp"

namespace soctwin {

/// Takes a run as it happens, so that a long one need not fit in memory.
class TraceSink {
public:
    virtual ~TraceSink() = default;

    /// Returns the number by which `add_sample` knows the channel.
    virtual std::size_t add_channel(ChannelKind kind, const std::string& name) = 0;
    /// `value` is in `unit_of` the channel's kind.
    virtual void add_sample(std::size_t channel, Seconds time, double value) = 0;
    virtual void add_span(const Span& span) = 0;
};

/// Keeps the run in memory.
class TraceCollector final : public TraceSink {
public:
    explicit TraceCollector(Trace& trace) : trace_{trace} {}

    std::size_t add_channel(ChannelKind kind, const std::string& name) override {
        trace_.channels.push_back({kind, name, {}, {}});
        return trace_.channels.size() - 1;
    }

    void add_sample(std::size_t channel, Seconds time, double value) override {
        trace_.channels[channel].time_s.push_back(time.value());
        trace_.channels[channel].value.push_back(value);
    }

    void add_span(const Span& span) override { trace_.spans.push_back(span); }

private:
    Trace& trace_;
};

}  // namespace soctwin
