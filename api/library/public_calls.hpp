#pragma once

#include "include/soctwin/soctwin.hpp"
#include "sim/scenario/scenario.hpp"

// What the installed library's classes share.
namespace soctwin::api {

struct Scenario::Content {
    soctwin::Scenario scenario;
};

/// Callers cannot name our own exceptions, whose header is not installed.
template <typename Action>
auto with_public_errors(Action action) {
    try {
        return action();
    } catch (const InputError& error) {
        throw Error{error.what()};
    } catch (const RunError& error) {
        throw Error{error.what()};
    }
}

}  // namespace soctwin::api
