#pragma once

#include "platform-models/systemc/time.hpp"

namespace soctwin {

/// A piecewise-constant value with its integral over simulated time. The integral is settled before
/// each change, and reading it changes nothing.
template <typename T>
class HeldValue {
public:
    using Integral = decltype(T{} * Seconds{});

    T value() const { return value_; }
    Integral integral() const { return settled_ + value_ * to_seconds(now() - since_); }

    void set(T value) {
        if (value == value_) return;
        settled_ = integral();
        since_ = now();
        value_ = value;
    }

private:
    T value_{};
    Integral settled_{};
    sc_core::sc_time since_;
};

}  // namespace soctwin
