#pragma once

#include "common/units.hpp"
#include "include/soctwin/result.hpp"

namespace soctwin {

/// The rate of a stream of iterations over the first and the last tenth of a run. An iteration counts in each tenth
/// by the part of its time that falls there, so a few long ones give as smooth a rate as many short ones.
class ThroughputMeter {
public:
    /// `start` is when its first iteration may begin.
    explicit ThroughputMeter(Seconds duration, Seconds start = {}) : duration_{duration}, last_end_{start} {}

    /// Counts one iteration. One with a rate lasts until the next is due, so `end` may lie past the duration.
    void count(Seconds end);
    /// For a run that has reached its duration.
    Sustained result() const;

private:
    Seconds duration_;
    double iterations_ = 0;
    Seconds last_end_;
    Seconds last_length_;
    /// The iterations done by the end of the first tenth, by the start of the last and by its end, once a later end
    /// has shown them.
    std::optional<double> by_first_mark_;
    std::optional<double> by_last_mark_;
    std::optional<double> by_end_;
};

/// Adds `weight` times `more`. A stream in which no iteration ended adds nothing.
void add_to(std::optional<Sustained>& sum, const Sustained& more, double weight);

}  // namespace soctwin
