#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

namespace soctwin {

/// The mean, RMS and largest of some errors. Every fit uses it to check that its result is no worse than its start.
class Distance {
public:
    Distance() = default;
    explicit Distance(const std::vector<double>& errors) { add(errors); }

    void add(double error) {
        sum_ += std::abs(error);
        squares_ += error * error;
        largest_ = std::max(largest_, std::abs(error));
        ++count_;
    }
    void add(const std::vector<double>& errors) {
        for (const double error : errors) add(error);
    }

    double mean() const { return count_ > 0 ? sum_ / count_ : 0; }
    double rms() const { return count_ > 0 ? std::sqrt(squares_ / count_) : 0; }
    double largest() const { return largest_; }

    /// Whether the mean or the RMS is larger. Checking both catches many small errors as well as one large one.
    /// `slack` is in the errors' unit. An error that is not a number is further than any.
    bool is_further_than(const Distance& start, double slack = 0) const {
        return !(mean() <= start.mean() + slack && rms() <= start.rms() + slack);
    }

private:
    double sum_ = 0;
    double squares_ = 0;
    double largest_ = 0;
    double count_ = 0;
};

}  // namespace soctwin
