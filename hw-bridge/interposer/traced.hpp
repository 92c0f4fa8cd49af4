#pragma once

#include "hw-bridge/interposer/follower.hpp"
#include "hw-bridge/system/clock.hpp"

// What the functions that stand in for OpenCL's are made of.
namespace soctwin::bridge {

template <typename Function, typename... Arguments>
auto traced(const char* name, Function real, Arguments... arguments) {
    const double start_s = now().value();
    const auto result = real(arguments...);
    if (Follower* follower = Follower::get()) follower->called(name, start_s, now().value());
    return result;
}

template <typename... Parameters, typename... Arguments>
void tell(void (Follower::*method)(Parameters...), Arguments... arguments) {
    if (Follower* follower = Follower::get()) (follower->*method)(arguments...);
}

inline cl_int enqueued(const char* name, const QueueCall& call, const std::function<cl_int()>& real) {
    Follower* follower = Follower::get();
    return follower != nullptr ? follower->enqueue(name, call, real) : real();
}

}  // namespace soctwin::bridge

#define TRACED(name, ...) soctwin::bridge::traced(#name, SOCTWIN_REAL(name), __VA_ARGS__)
#define WAITS_AND_EVENT cl_uint wait_count, const cl_event *waits, cl_event *event
#define PASS_WAITS wait_count, waits, event
/// `call` describes it, and the rest are the function's own arguments.
#define ENQUEUED(name, call, ...) \
    soctwin::bridge::enqueued(#name, call, [&] { return SOCTWIN_REAL(name)(__VA_ARGS__); })
