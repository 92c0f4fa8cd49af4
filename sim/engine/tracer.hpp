#pragma once

#include <functional>

#include "common/trace/trace_sink.hpp"
#include "platform-models/systemc/soc.hpp"

namespace soctwin {

/// Samples a SoC from outside the event kernel. It only reads, so it cannot change a result.
class Tracer {
public:
    /// It takes the sample of the present moment.
    Tracer(Soc& soc, TraceSink& sink);

    /// Does nothing if no time has passed since the last sample.
    void sample();
    const sc_core::sc_time& last_sample() const { return last_sample_; }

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

    void add_rail(ClockId id);
    void add_utilization(DeviceId id);
    void add_inputs();
    void write_samples(Seconds elapsed);
    void add_level(ChannelKind kind, const std::string& name, std::function<double()> value);
    void add_rate(ChannelKind kind, const std::string& name, std::function<double()> amount, double initial = 0);

    Soc& soc_;
    TraceSink& sink_;
    std::vector<Probe> probes_;
    sc_core::sc_time last_sample_;
};

}  // namespace soctwin
