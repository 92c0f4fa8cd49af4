#pragma once

#include <vector>

#include "common/trace/trace.hpp"

// A channel at other times than its own. Those times must rise, and the channel must not be empty.
namespace soctwin {

/// One value per time, in the unit of its channel's kind.
using Series = std::vector<double>;

/// The latest sample at each time; before the first, the first.
Series held_at(const Channel& level, const Series& time_s);

/// The nearest sample within `reach`, or NaN.
Series nearest_at(const Channel& level, const Series& time_s, Seconds reach);

/// A rate's mean since the time before, read `delay` later in the channel. Its end values hold beyond its ends.
Series means_until(const Channel& rate, const Series& time_s, Seconds delay = {});

/// Each NaN takes the value before it, or at the start the first value there is. With none, the series is emptied.
Series without_gaps(Series values);

/// The standard deviation, taken from quantiles so that outliers do not move it.
double robust_deviation(const Series& values);

/// The usual time between samples; 0 if there is only one.
Seconds usual_step(const Series& time_s);

double mean_of(const Series& values);

}  // namespace soctwin
