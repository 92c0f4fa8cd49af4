#pragma once

#include <stdexcept>
#include <string>
#include <utility>

namespace soctwin {

/// Where a value comes from, or what a message is about.
struct Place {
    /// Who gave a value. One that the caller typed outranks a file's, and is refused if it would change nothing.
    enum class Origin { program, file, caller };

    /// A path, or the argument as typed.
    std::string name;
    /// From 1; 0 when there is none.
    int line = 0;
    int column = 0;
    Origin origin = Origin::program;

    static Place in_file(std::string path, int line, int column = 0) {
        return {std::move(path), line, column, Origin::file};
    }
    /// `argument` is what the caller gave, on the command line or to a function.
    static Place typed(std::string argument) { return {std::move(argument), 0, 0, Origin::caller}; }

    bool is_in_file() const { return origin == Origin::file; }
    bool is_typed() const { return origin == Origin::caller; }

    bool operator==(const Place& other) const {
        return line == other.line && column == other.column && origin == other.origin && name == other.name;
    }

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
