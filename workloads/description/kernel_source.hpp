#pragma once

#include <filesystem>
#include <map>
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

/// One text that a program handed to its compiler.
struct CompilationUnit {
    std::string text;
    std::string options;
    /// Those that it handed over with it, by the names that they are included under.
    std::map<std::string, std::string> headers = {};
};

/// A source and options that need no other file.
struct StandAloneSource {
    std::string text;
    std::string options;
};

/// Pastes in the headers, looking where the compiler does: in the folders of `-I`, and in the working one. Units that
/// are linked follow each other, each between its own macros, and share their headers.
StandAloneSource stand_alone(const std::vector<CompilationUnit>& units);

}  // namespace soctwin
