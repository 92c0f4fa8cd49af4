#include "hw-bridge/campaign/load_fingerprint.hpp"

#include <fmt/format.h>

#include <fstream>

#include "common/hash.hpp"
#include "common/text/strings.hpp"

namespace soctwin::bridge {
namespace {

/// Without the directives that hold the files' paths.
std::string code_of(const KernelSource& source) {
    std::string code;
    for (const std::string& line : split(source.text, '\n')) {
        if (!starts_with(line, "#line ")) code += line + '\n';
    }
    return code;
}

std::uint64_t hash_of_file(const fs::path& path) {
    std::ifstream file{path, std::ios::binary};
    std::string block(std::size_t{1} << 16U, '\0');
    std::uint64_t hash = 0;
    while (file.read(block.data(), static_cast<std::streamsize>(block.size())).gcount() > 0)
        hash = 31 * hash + stable_hash({block.data(), static_cast<std::size_t>(file.gcount())});
    return hash;
}

std::string text_of(const Launch& launch, const KernelCall& call) {
    std::string text = fmt::format("{} {} {} {} {} {} {} {}", launch.kernel, fmt::join(launch.range.global, ","),
                                   fmt::join(launch.range.local, ","), fmt::join(call.offset, ","),
                                   launch.is_splittable, call.is_disjoint, call.source, call.options);
    for (const KernelArgument& argument : call.arguments) {
        text += fmt::format(" {}:{}:", argument.buffer, argument.local_bytes);
        for (const std::byte byte : argument.value) text += fmt::format("{:02x}", std::to_integer<int>(byte));
        if (argument.step != 0) text += fmt::format("+{}", argument.step);
    }
    return text + (launch.is_sliced ? " sliced\n" : "\n");
}

std::string text_of(const KernelProgram& program) {
    const Workload& workload = program.workload;
    std::string text = fmt::format("{} {}\n", workload.iterations, workload.layout == Layout::interleaved);
    for (const auto& [name, size] : workload.sizes) text += fmt::format("{}={:.17g}\n", name, size);
    for (const KernelSource& source : program.sources) text += code_of(source);
    for (const Buffer& buffer : program.buffers) {
        text += fmt::format("{} {} {} {} {:.17g} {}\n", buffer.name, buffer.type->name, buffer.count,
                            static_cast<int>(buffer.init), buffer.constant,
                            buffer.init == Buffer::Init::file ? hash_of_file(buffer.file) : 0);
    }
    for (std::size_t i = 0; i < program.calls.size(); ++i) text += text_of(workload.launches[i], program.calls[i]);
    if (!workload.host_program) return text;
    for (const HostCommand& command : workload.host_program->commands)
        text +=
            fmt::format("{} {} {} {}\n", static_cast<int>(command.kind), command.launch, command.rounds, command.bytes);
    return text + fmt::format("{} {}\n", hash_of_file(program.inputs.path), hash_of_file(program.values.path));
}

std::string text_of(const Microbenchmark& benchmark) {
    std::string text = fmt::format("{} {} {:.17g} {}\n", benchmark.native != nullptr ? benchmark.native->name : "",
                                   benchmark.result, benchmark.count, benchmark.is_interval);
    for (const auto& [name, value] : benchmark.attributes) text += fmt::format("{}={}\n", name, value);
    if (const auto& load = benchmark.graphics) {
        text += fmt::format("{} {} {} {} {} {} {}\n", load->vertex_shader, load->fragment_shader, load->pixels,
                            load->cells, load->texels, load->draws, load->frames_per_s);
    }
    return text + text_of(benchmark.program);
}

}  // namespace

std::string load_fingerprint(const Experiment& experiment) {
    std::string text = experiment.run ? text_of(experiment.run->program) : "";
    for (const auto& load : experiment.loads) text += text_of(load->benchmark);
    if (text.empty()) return text;
    return fmt::format("{:016x}", stable_hash(text));
}

}  // namespace soctwin::bridge
