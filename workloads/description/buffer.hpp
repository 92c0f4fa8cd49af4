#pragma once

#include <filesystem>
#include <string>

#include "common/text/expression.hpp"
#include "common/yaml/reader.hpp"
#include "workloads/description/element_type.hpp"

namespace soctwin {

/// An array that kernels work on, and what it holds before the first launch.
struct Buffer {
    enum class Init {
        constant,
        /// Reals from 0 to 1, or whole numbers below the count. They depend only on the buffer's name.
        random,
        /// Each element's index, wrapped to the type's range.
        index,
        /// Raw little-endian elements.
        file,
        /// The bytes at `content`.
        memory,
    };

    std::string name;
    const ElementType* type = nullptr;
    std::uint64_t count = 0;
    Init init = Init::constant;
    double constant = 0;
    std::filesystem::path file;
    Place place;
    const std::byte* content = nullptr;

    std::uint64_t bytes() const { return count * type->bytes; }
};

/// Reads one entry of a workload's `buffers`.
Buffer read_buffer(const yaml::Value& value, const Variables& sizes);

/// A formula whose value fits `type`.
double read_element(const yaml::Value& value, const Variables& sizes, const ElementType& type);

/// Writes the initial content to `buffer.bytes()` bytes at `memory`.
void fill(const Buffer& buffer, std::byte* memory);

}  // namespace soctwin
