#pragma once

#include <cerrno>
#include <cstring>
#include <fstream>

#include "common/error.hpp"
#include "common/files/output_file.hpp"
#include "common/text/strings.hpp"

namespace soctwin {

/// Streams text into a file that appears at `commit`.
class TextOutput {
public:
    explicit TextOutput(const std::filesystem::path& path)
        : path_{path}, output_{path}, file_{output_.draft(), std::ios::binary} {}

    void add(std::string_view text) {
        if (!(file_ << text)) fail();
    }

    void commit() {
        file_.close();
        if (!file_) fail();
        output_.commit();
    }

private:
    [[noreturn]] void fail() const {
        throw RunError{"cannot write " + quote(path_.string()) + ": " + std::strerror(errno)};
    }

    std::filesystem::path path_;
    OutputFile output_;
    std::ofstream file_;
};

}  // namespace soctwin
