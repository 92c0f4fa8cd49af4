#pragma once

#include <optional>
#include <string>

#include "common/error.hpp"
#include "common/text/quantity_text.hpp"
#include "common/trace/trace.hpp"

namespace soctwin {

/// Empty if the trace has none of that name.
inline std::string text_attribute(const Trace& trace, const std::string& name) {
    const auto found = trace.header.attributes.find(name);
    return found != trace.header.attributes.end() ? found->second : "";
}

/// `log_name` is for the message if it is not a number.
inline std::optional<double> number_attribute(const Trace& trace, const std::string& name,
                                              const std::string& log_name) {
    const std::string text = text_attribute(trace, name);
    if (text.empty()) return std::nullopt;
    try {
        return parse_quantity(text, Dimension::number);
    } catch (const InputError& error) {
        throw InputError{Place{log_name}, "attribute " + name + ": " + error.what()};
    }
}

}  // namespace soctwin
