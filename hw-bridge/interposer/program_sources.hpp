#pragma once

#include <map>
#include <memory>
#include <mutex>

#include "hw-bridge/interposer/real.hpp"
#include "workloads/description/kernel_source.hpp"

namespace soctwin::bridge {

/// What each of a process's programs was made from: through builds, separate compiling and linking, and binaries.
class ProgramSources {
public:
    using Source = std::shared_ptr<const StandAloneSource>;

    /// Never freed, since a program may call OpenCL while it exits.
    static ProgramSources& get();

    /// A new program, whose handle may have been another's.
    void created(cl_program program);
    /// After a build, or a compile with those headers. It reads the other headers now, while they are there.
    void built(cl_program program, const char* options, std::map<std::string, std::string> headers = {});
    void linked(cl_program program, const std::vector<cl_program>& inputs);

    void gave_binary(cl_program program, std::string_view binary);
    bool knows_binary(std::string_view binary);
    void loaded_binary(cl_program program, std::string_view binary);

    /// Null if it is not known.
    Source source_of(cl_program program);

private:
    struct Origin {
        std::vector<CompilationUnit> units;
        Source source;
    };

    void note(cl_program program, std::vector<CompilationUnit> units);

    std::mutex mutex_;
    std::map<cl_program, std::shared_ptr<const Origin>> programs_;
    /// By a binary's size and hash.
    std::map<std::pair<std::size_t, std::size_t>, std::shared_ptr<const Origin>> binaries_;
};

/// Empty unless it was made from source.
std::string text_of(cl_program program);

}  // namespace soctwin::bridge
