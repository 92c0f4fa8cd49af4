#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "common/trace/trace.hpp"

namespace soctwin {

/// Shortens a long simulated channel as its samples pass, without changing its score against a log. It keeps the
/// samples on both sides of each measured time, and each stretch's extremes. The rest give way to their means, so a
/// rate keeps its integral. A short channel stays whole.
class CondensedChannel {
public:
    /// `measured_s` must outlive it.
    CondensedChannel(ChannelKind kind, const std::string& name, std::uint64_t samples,
                     const std::vector<double>& measured_s);

    void add(double time_s, double value);
    Channel finish();

private:
    std::vector<bool> samples_to_keep() const;
    void condense_stretch();

    Channel kept_;
    Channel stretch_;
    std::uint64_t stretch_samples_;
    const std::vector<double>& measured_s_;
};

}  // namespace soctwin
