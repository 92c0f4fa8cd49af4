#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace soctwin {

/// One of OpenCL C's scalar types.
struct ElementType {
    std::string_view name;
    std::size_t bytes;
    bool is_real;
    double least;
    double most;
    /// `value` must lie between `least` and `most`.
    void (*store)(std::byte* element, double value);
    double (*load)(const std::byte* element);
};

/// Null if there is no such type.
const ElementType* element_type_named(std::string_view name);
std::vector<std::string> element_type_names();

}  // namespace soctwin
