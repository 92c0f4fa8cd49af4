#pragma once

#include <functional>

#include "common/trace/trace_sink.hpp"
#include "platform-models/systemc/soc.hpp"

namespace soctwin {

/// Samples a SoC from outside the event kernel. It only reads, so it cannot change a result.
class Tracer {
public:
    Tracer(Soc& soc, TraceSink& sink);

    /// Runs the SoC up to `end` or until it stops, with a sample at both ends and one every `period`.
    void run(Seconds period, Seconds end);
    /// For a caller that runs the SoC itself: one sample, `elapsed` after the last.
    void sample(Seconds elapsed);

private:
    struct Probe {
        std::size_t channel;
        /// The value itself, or for a rate the amount so far.
        std::function<double()> read;
        bool is_rate;
        double last_amount = 0;
        /// A rate's value at time 0.
        double initial = 0;
    };

    void add_inputs();
    void add_level(ChannelKind kind, const std::string& name, std::function<double()> value);
    void add_rate(ChannelKind kind, const std::string& name, std::function<double()> amount, double initial = 0);

    Soc& soc_;
    TraceSink& sink_;
    std::vector<Probe> probes_;
};

}  // namespace soctwin
