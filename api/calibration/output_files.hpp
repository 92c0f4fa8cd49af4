#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <stdexcept>
#include <string>

#include "common/files/file_kind.hpp"
#include "common/files/output_file.hpp"

namespace soctwin::api {

/// Throws an InputError if the name, or a file that is already there, is of another kind.
inline void check_output(const std::filesystem::path& path, FileKind kind) {
    check_name(path, kind);
    check_content(path, kind);
}

/// Calls `write`, and returns why it failed if it did. It does not throw, so that a long fit's result is not lost.
inline std::optional<std::string> try_to_write(const std::function<void()>& write) {
    try {
        write();
        return std::nullopt;
    } catch (const std::runtime_error& error) {
        return error.what();
    }
}

inline std::optional<std::string> try_to_write(const std::filesystem::path& path, std::string_view content) {
    return try_to_write([&] { write_file(path, content); });
}

}  // namespace soctwin::api
