#include "workloads/profiler/oclgrind/machine.hpp"

#include <fmt/core.h>
#include <oclgrind/Context.h>
#include <oclgrind/Kernel.h>
#include <oclgrind/Memory.h>
#include <oclgrind/Program.h>

#include "common/text/strings.hpp"
#include "workloads/description/required_group.hpp"
#include "workloads/profiler/oclgrind/lowering.hpp"

namespace soctwin::profiler {
namespace {

using Kind = KernelParameter::Kind;

constexpr std::uint64_t most_buffer_bytes = std::uint64_t{4} << 30U;
constexpr std::size_t most_log_lines = 30;
constexpr std::size_t most_local_bytes = std::size_t{16} << 20U;

/// With every function inlined, each reference has one loop nest, and constants fold as a device's compiler folds them.
std::string with_inlining(const std::string& source) {
    return "#pragma clang attribute push(__attribute__((always_inline)), apply_to = function)\n" + source +
           "\n#pragma clang attribute pop\n";
}

/// Oclgrind lacks OpenCL C 3.0, which is 1.2 with the features of 2.0 as options. Nor does it know vendors' flags.
std::vector<std::string> options_to_try(const std::string& given) {
    std::string options = "-w";
    std::istringstream words{given};
    for (std::string word; words >> word;) {
        const bool is_left_out = word == "-cl-opt-disable" || word == "-Werror" || starts_with(word, "-cl-nv-") ||
                                 starts_with(word, "-cl-intel-") || starts_with(word, "-cl-arm-");
        if (!is_left_out) options += " " + word;
    }
    constexpr const char* latest = "-cl-std=CL3.0";
    if (options.find(latest) == std::string::npos) return {options};
    return {replace_all(options, latest, "-cl-std=CL1.2"), replace_all(options, latest, "-cl-std=CL2.0")};
}

/// Oclgrind's log ignores #line, so its lines are looked up in the text that was compiled.
std::string place_in(const std::vector<std::string>& lines, std::size_t number) {
    for (std::size_t above = std::min(number, lines.size()); above-- > 0;) {
        const std::string& line = lines[above];
        const std::size_t quote = line.find('"');
        if (!starts_with(line, "#line ") || quote == std::string::npos || above + 1 == number) continue;
        const std::size_t first = std::strtoul(line.c_str() + 6, nullptr, 10);
        return fmt::format("{}:{}", line.substr(quote + 1, line.size() - quote - 2), first + number - above - 2);
    }
    return "line " + std::to_string(number);
}

std::string readable_log(const std::string& log, const std::string& source) {
    constexpr std::string_view compiled_name = "input.cl:";
    const std::vector<std::string> source_lines = split(source, '\n');
    std::istringstream lines{log};
    std::string text;
    std::size_t count = 0;
    for (std::string line; std::getline(lines, line) && count++ < most_log_lines;) {
        if (starts_with(line, compiled_name)) {
            char* rest = nullptr;
            const std::size_t number = std::strtoul(line.c_str() + compiled_name.size(), &rest, 10);
            line = place_in(source_lines, number) + rest;
        }
        text += "\n" + printable(line);
    }
    return text;
}

Kind kind_of(const oclgrind::Kernel& kernel, unsigned index) {
    const unsigned space = kernel.getArgumentAddressQualifier(index);
    if (space == CL_KERNEL_ARG_ADDRESS_LOCAL) return Kind::local;
    return space == CL_KERNEL_ARG_ADDRESS_PRIVATE ? Kind::value : Kind::global;
}

void check(const oclgrind::Kernel& kernel, unsigned index, const KernelArgument& argument) {
    const std::string name = quote(kernel.getArgumentName(index).str());
    const std::string type = kernel.getArgumentTypeName(index).str();
    const bool wants_image = starts_with(type, "image");
    if (wants_image != argument.image.has_value() || (type == "sampler_t") != argument.sampler.has_value()) {
        throw InputError{argument.place,
                         fmt::format("this does not fit the kernel's parameter {}, whose type is {}; only an image "
                                     "takes {{image: ...}}, and only a sampler {{sampler: ...}}",
                                     name, printable(type))};
    }
    if (wants_image || argument.sampler || (argument.is_null_pointer && kind_of(kernel, index) == Kind::global)) return;
    if (argument.local_bytes > most_local_bytes)
        throw InputError{argument.place, "local memory is limited to 16 MiB; give less"};
    const Kind kind = kind_of(kernel, index);
    if (kind == argument.kind && (kind != Kind::value || kernel.getArgumentSize(index) == argument.value.size()))
        return;
    const std::string remedy = kind == Kind::global ? "a buffer's name"
                               : kind == Kind::local
                                   ? "{local: BYTES}"
                                   : fmt::format("a value of {} bytes", kernel.getArgumentSize(index));
    throw InputError{argument.place, fmt::format("this does not fit the kernel's parameter {}; give {}", name, remedy)};
}

}  // namespace

Machine::Machine(const KernelProgram& program) : program_{program}, context_{std::make_unique<oclgrind::Context>()} {
    std::uint64_t total = 0;
    for (const Buffer& buffer : program.buffers) {
        if ((total += buffer.bytes()) <= most_buffer_bytes) continue;
        throw InputError{buffer.place,
                         "the buffers pass the profiler's limit of 4 GiB; profile at smaller sizes, and "
                         "simulate with --set workload.sizes.NAME=VALUE"};
    }
    for (const Buffer& buffer : program.buffers) {
        addresses_.push_back(context_->getGlobalMemory()->allocateBuffer(buffer.bytes()));
        if (addresses_.back() == 0) throw RunError{"there is no memory for the buffer " + quote(buffer.name)};
        fill(buffer, content(addresses_.size() - 1));
    }
}

Machine::~Machine() = default;

std::byte* Machine::content(std::size_t buffer) const {
    return static_cast<std::byte*>(context_->getGlobalMemory()->getPointer(addresses_[buffer]));
}

std::optional<std::size_t> Machine::buffer_at(std::size_t address) const {
    // Oclgrind numbers buffers from 1, in the order of their allocation.
    const std::size_t number = context_->getGlobalMemory()->extractBuffer(address);
    return number >= 1 && number <= addresses_.size() ? std::optional{number - 1} : std::nullopt;
}

oclgrind::Program& Machine::built(const KernelCall& call) {
    std::unique_ptr<oclgrind::Program>& slot = built_[{call.source, call.options}];
    if (slot) return *slot;
    const KernelSource& source = program_.sources[call.source];
    const std::string text = with_inlining(source.text);
    std::string log;
    for (const std::string& options : options_to_try(call.options)) {
        oclgrind::Program compiled{context_.get(), text};
        if (!compiled.build(oclgrind::Program::BUILD, options.c_str())) {
            log = compiled.getBuildLog();
            continue;
        }
        std::string bitcode(compiled.getBinarySize(), '\0');
        compiled.getBinary(reinterpret_cast<unsigned char*>(bitcode.data()));
        bitcode = lower_for_oclgrind(bitcode);
        slot.reset(oclgrind::Program::createFromBitcode(
            context_.get(), reinterpret_cast<const unsigned char*>(bitcode.data()), bitcode.size()));
        if (!slot) throw RunError{"Oclgrind cannot load " + quote(source.files[0].string())};
        return *slot;
    }
    throw InputError{Place{printable(source.files[0].string())}, "it does not compile:" + readable_log(log, text)};
}

std::vector<std::byte> Machine::bytes_of(const KernelArgument& argument) {
    const auto as_bytes = [](auto value) {
        const auto* first = reinterpret_cast<const std::byte*>(&value);
        return std::vector<std::byte>(first, first + sizeof value);
    };
    if (argument.is_null_pointer) return as_bytes(std::size_t{0});
    if (const auto& sampler = argument.sampler) {
        // In the kernel's own encoding, the modes are two apart.
        return as_bytes((sampler->is_normalized ? 1U : 0U) | 2 * (sampler->addressing - CL_ADDRESS_NONE) |
                        (sampler->filter == CL_FILTER_LINEAR ? CLK_FILTER_LINEAR : CLK_FILTER_NEAREST));
    }
    if (argument.kind != Kind::global) return argument.value;
    if (!argument.image) return as_bytes(addresses_[argument.buffer] + static_cast<std::size_t>(argument.offset));
    const ImageShape& shape = *argument.image;
    oclgrind::Image& image = *images_.emplace_back(std::make_unique<oclgrind::Image>());
    image.address = addresses_[argument.buffer];
    image.format = {shape.order, shape.type};
    image.desc.image_type = shape.size[2] > 1 ? CL_MEM_OBJECT_IMAGE3D : CL_MEM_OBJECT_IMAGE2D;
    image.desc.image_width = shape.size[0];
    image.desc.image_height = shape.size[1];
    image.desc.image_depth = shape.size[2];
    image.desc.image_array_size = 1;
    return as_bytes(reinterpret_cast<std::uintptr_t>(&image));
}

std::unique_ptr<oclgrind::Kernel> Machine::kernel(std::size_t launch) {
    const KernelCall& call = program_.calls[launch];
    const Launch& launched = program_.workload.launches[launch];
    oclgrind::Program& compiled = built(call);
    const std::list<std::string> names = compiled.getKernelNames();
    if (std::count(names.begin(), names.end(), launched.kernel) == 0) {
        throw InputError{launched.place, fmt::format("the source has no kernel {}; {}", quote(launched.kernel),
                                                     suggest(launched.kernel, {names.begin(), names.end()}))};
    }
    std::unique_ptr<oclgrind::Kernel> kernel{compiled.createKernel(launched.kernel)};
    if (!kernel) {
        throw InputError{launched.place, quote(launched.kernel) +
                                             " calls a function that neither the source nor "
                                             "Oclgrind defines; define it, or state the demand by hand"};
    }
    // The compiler has resolved what the workload's reader could not see through macros.
    std::array<std::size_t, 3> required{};
    kernel->getRequiredWorkGroupSize(required.data());
    if (required[0] != 0) check_group_size(launched, {required[0], required[1], required[2]});
    if (kernel->getNumArguments() != call.arguments.size()) {
        throw InputError{launched.place, fmt::format("{} takes {} arguments, but 'args' has {}", quote(launched.kernel),
                                                     kernel->getNumArguments(), call.arguments.size())};
    }
    for (unsigned i = 0; i < call.arguments.size(); ++i) {
        const KernelArgument& argument = call.arguments[i];
        check(*kernel, i, argument);
        std::vector<std::byte> bytes = bytes_of(argument);
        kernel->setArgument(i, argument.kind == Kind::local
                                   ? oclgrind::TypedValue{static_cast<unsigned>(argument.local_bytes), 1, nullptr}
                                   : oclgrind::TypedValue{static_cast<unsigned>(bytes.size()), 1,
                                                          reinterpret_cast<unsigned char*>(bytes.data())});
    }
    return kernel;
}

}  // namespace soctwin::profiler
