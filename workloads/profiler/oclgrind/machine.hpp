#pragma once

#include <memory>

#include "workloads/description/kernel_program.hpp"

namespace oclgrind {
class Context;
struct Image;
class Kernel;
class Program;
}  // namespace oclgrind

namespace soctwin::profiler {

/// A workload's buffers and compiled programs in Oclgrind. The program must outlive it.
class Machine {
public:
    explicit Machine(const KernelProgram& program);
    ~Machine();
    Machine(const Machine&) = delete;
    Machine& operator=(const Machine&) = delete;

    const KernelProgram& program() const { return program_; }
    oclgrind::Context& context() { return *context_; }

    /// A launch's kernel with its arguments set. Build errors are InputErrors that name their line.
    std::unique_ptr<oclgrind::Kernel> kernel(std::size_t launch);

    /// The workload's buffer that an address points into; none for a table in the source.
    std::optional<std::size_t> buffer_at(std::size_t address) const;
    std::byte* content(std::size_t buffer) const;

private:
    oclgrind::Program& built(const KernelCall& call);
    std::vector<std::byte> bytes_of(const KernelArgument& argument);

    const KernelProgram& program_;
    std::unique_ptr<oclgrind::Context> context_;
    std::vector<std::size_t> addresses_;
    std::vector<std::unique_ptr<oclgrind::Image>> images_;
    std::map<std::pair<std::size_t, std::string>, std::unique_ptr<oclgrind::Program>> built_;
};

}  // namespace soctwin::profiler
