#pragma once

#include <functional>
#include <memory>

#include "common/units.hpp"

namespace soctwin::bridge {

/// Calls a function once a period, on a thread of its own, for as long as it lives.
class Ticker {
public:
    Ticker(Seconds period, std::function<void()> tick);
    ~Ticker();
    Ticker(const Ticker&) = delete;
    Ticker& operator=(const Ticker&) = delete;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace soctwin::bridge
