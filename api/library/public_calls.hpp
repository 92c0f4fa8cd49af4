#pragma once

#include "common/yaml/node.hpp"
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

/// An argument as a value that the readers of files can check. Their messages then name the function.
inline yaml::Node argument(const std::string& function, const std::string& text) {
    yaml::Node node = yaml::Node::scalar(text);
    node.place = Place{function};
    return node;
}

}  // namespace soctwin::api
