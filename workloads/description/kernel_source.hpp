#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>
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

/// What follows `#name` on a line of source. Absent if the line starts otherwise.
std::optional<std::string_view> after_directive(std::string_view line, std::string_view name);

/// One -D among a compiler's options.
struct OptionMacro {
    std::string name;
    std::string value;

    /// The #define line that does the same.
    std::string definition() const { return "#define " + name + " " + value + "\n"; }
};

std::vector<OptionMacro> macros_in(const std::string& options);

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
