#pragma once

#include <cerrno>
#include <cstdlib>
#include <filesystem>

#include "common/error.hpp"

namespace soctwin {

/// A new folder that is removed, with all that it holds, when this object ends.
class TemporaryFolder {
public:
    TemporaryFolder() {
        std::error_code error;
        std::string name = std::filesystem::temp_directory_path(error) / "soctwin-XXXXXX";
        if (!error && mkdtemp(name.data()) == nullptr) error.assign(errno, std::generic_category());
        if (error)
            throw RunError{"cannot make a temporary folder: " + error.message() + "; set TMPDIR to a folder with room"};
        path_ = name;
    }
    ~TemporaryFolder() {
        std::error_code ignored;
        std::filesystem::remove_all(path_, ignored);
    }
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;

    const std::filesystem::path& path() const { return path_; }

private:
    std::filesystem::path path_;
};

}  // namespace soctwin
