#pragma once

#include "common/trace/trace_sink.hpp"

namespace soctwin {

/// After a device's name: how much its busy cores switch, summed over them. One that never stalls counts 1.
inline constexpr const char* switching_suffix = ".switching";
/// The fan's level, counted from 0.
inline constexpr const char* fan_level_channel = "fan.level";

/// Keeps a run in memory, with the inputs of its power and heat that no sensor shows. They are of the kind `counter`.
class InputCollector final : public TraceSink {
public:
    explicit InputCollector(Trace& trace) : collector_{trace} {}

    std::size_t add_channel(ChannelKind kind, const std::string& name) override {
        return collector_.add_channel(kind, name);
    }
    void add_sample(std::size_t channel, Seconds time, double value) override {
        collector_.add_sample(channel, time, value);
    }
    void add_span(const Span& /*span*/) override {}

private:
    TraceCollector collector_;
};

}  // namespace soctwin
