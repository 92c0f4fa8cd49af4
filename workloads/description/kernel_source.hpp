#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace soctwin {

/// OpenCL C with the headers that it includes in quotation marks pasted in, so that it stands alone.
struct KernelSource {
    /// `#line` directives keep the compiler's messages pointing at the user's files.
    std::string text;
    /// The file itself, then its headers.
    std::vector<std::filesystem::path> files;
};

KernelSource load_kernel_source(const std::filesystem::path& path);

}  // namespace soctwin
