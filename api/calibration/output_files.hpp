#pragma once

#include <filesystem>
#include <string>

#include "api/listener.hpp"
#include "common/files/file_kind.hpp"
#include "common/files/output_file.hpp"

namespace soctwin::api {

/// Throws an InputError if the name, or a file that is already there, is of another kind.
inline void check_output(const std::filesystem::path& path, FileKind kind) {
    check_name(path, kind);
    check_content(path, kind);
}

inline void save(Listener& listener, const std::filesystem::path& path, std::string_view content) {
    listener.attempt_output([&] { write_file(path, content); });
}

}  // namespace soctwin::api
