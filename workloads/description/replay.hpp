#pragma once

#include <fstream>

#include "workloads/description/kernel_program.hpp"

namespace soctwin {

/// The arguments that vary, each with its place and its bytes.
using ArgumentValues = std::vector<std::pair<std::size_t, std::vector<std::byte>>>;

/// Goes through what changes or reads a program's buffers in one iteration. The program must outlive it.
class Replay {
public:
    explicit Replay(const KernelProgram& program);
    Replay(const Replay&) = delete;
    Replay& operator=(const Replay&) = delete;
    ~Replay() = default;

    /// A launch, a `set`, an `expect`, or a copy between buffers. Null after the last.
    const HostCommand* next();
    /// Of the present launch.
    const ArgumentValues& values() const { return values_; }
    /// The bytes of the present `set` or `expect`.
    void read(std::byte* into);

private:
    class File {
    public:
        explicit File(const DataFile& file) : file_{file} {}

        /// Passes over those bytes, or over the next ones. Returns where they start.
        std::uint64_t take(std::optional<std::uint64_t> at, std::uint64_t bytes);
        void read(std::uint64_t at, std::uint64_t bytes, std::byte* into);

    private:
        const DataFile& file_;
        std::optional<std::ifstream> stream_;
        std::uint64_t read_to_ = 0;
        std::uint64_t furthest_ = 0;
    };

    void find_values(std::size_t launch);
    File& file_of(const HostCommand& command) { return command.kind == HostCommand::Kind::set ? inputs_ : outputs_; }

    const KernelProgram& program_;
    /// Absent for a workload without commands, whose launches `plain_` stands for in turn.
    std::optional<CommandCursor> cursor_;
    HostCommand plain_{HostCommand::Kind::launch};
    const HostCommand* present_ = nullptr;
    std::uint64_t position_ = 0;
    /// By listed launch.
    std::vector<double> runs_;
    ArgumentValues values_;
    File inputs_;
    File recorded_;
    File outputs_;
};

}  // namespace soctwin
