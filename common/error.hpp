#pragma once

#include <stdexcept>
#include <string>

namespace soctwin {

/// Where the user wrote something: a position in a file, or a command-line argument.
struct Place {
    /// A path, or the argument as typed.
    std::string name;
    /// From 1; 0 when there is none.
    int line = 0;
    int column = 0;

    std::string text() const {
        std::string result = name;
        if (line > 0) result += ':' + std::to_string(line);
        if (line > 0 && column > 0) result += ':' + std::to_string(column);
        return result;
    }
};

/// The user's input is wrong (exit status 2). The message names the place, the value and the remedy.
class InputError : public std::runtime_error {
public:
    explicit InputError(const std::string& message) : std::runtime_error{message} {}
    InputError(const Place& place, const std::string& message)
        : std::runtime_error{place.name.empty() ? message : place.text() + ": " + message} {}
};

/// The input was fine but the work could not be done (exit status 1).
class RunError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

}  // namespace soctwin
