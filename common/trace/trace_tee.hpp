#pragma once

#include "common/trace/trace_sink.hpp"

namespace soctwin {

/// Gives a run to one sink, and to a second if there is one. Both must be new, so that they number channels alike.
class TraceTee final : public TraceSink {
public:
    TraceTee(TraceSink& first, TraceSink* second) : first_{first}, second_{second} {}

    std::size_t add_channel(ChannelKind kind, const std::string& name) override {
        if (second_ != nullptr) second_->add_channel(kind, name);
        return first_.add_channel(kind, name);
    }

    void add_sample(std::size_t channel, Seconds time, double value) override {
        first_.add_sample(channel, time, value);
        if (second_ != nullptr) second_->add_sample(channel, time, value);
    }

    void add_span(const Span& span) override {
        first_.add_span(span);
        if (second_ != nullptr) second_->add_span(span);
    }

private:
    TraceSink& first_;
    TraceSink* second_;
};

}  // namespace soctwin
