#include "workloads/description/kernel_program.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "common/text/strings.hpp"
#include "workloads/description/kernel_arguments.hpp"

namespace soctwin {
namespace {

std::size_t source_index(const yaml::Value& named, std::vector<KernelSource>& sources) {
    const std::filesystem::path path = named.file();
    for (std::size_t i = 0; i < sources.size(); ++i) {
        if (sources[i].files[0] == path) return i;
    }
    if (std::error_code absent; !std::filesystem::is_regular_file(path, absent)) {
        named.fail(fmt::format("there is no file {}; a path is relative to the workload file", quote(path.string())));
    }
    sources.push_back(load_kernel_source(path));
    return sources.size() - 1;
}

void read_offset(const yaml::Fields& fields, const Launch& launch, const KernelProgram& program, KernelCall& call) {
    const auto offset = fields.optional("offset");
    if (!offset) return;
    const std::vector<yaml::Value> ids = offset->one_or_more();
    if (ids.size() != launch.range.dimensions) offset->fail("give as many numbers as 'global' has");
    for (std::size_t d = 0; d < ids.size(); ++d) {
        const double id = read_element(ids[d], program.workload.sizes, *element_type_named("ulong"));
        call.offset.at(d) = static_cast<std::uint64_t>(id);
    }
}

KernelCall read_call(const yaml::Fields& workload, const yaml::Fields& fields, const Launch& launch,
                     KernelProgram& program) {
    const auto source = fields.optional("source") ? fields.optional("source") : workload.optional("source");
    if (!source) {
        throw InputError{launch.place, fmt::format("the kernel {} has no source, so it can be simulated but not run; "
                                                   "add 'source: FILE.cl' to the workload",
                                                   quote(launch.kernel))};
    }
    KernelCall call;
    call.source = source_index(*source, program.sources);
    workload.read("options", call.options);
    fields.read("options", call.options);
    call.facts = inspect_kernel(text_with_macros(program, call), launch.kernel);
    call.arguments = read_arguments(fields, program, call.facts);
    if (const auto disjoint = fields.optional("disjoint")) call.is_disjoint = disjoint->boolean();
    read_offset(fields, launch, program, call);
    return call;
}

KernelCall read_variant(const Launch& launch, const KernelProgram& program) {
    const yaml::Fields changes{yaml::Value{*launch.variant->changes, "commands"}};
    KernelCall call = program.calls[launch.variant->listed];
    read_offset(changes, launch, program, call);
    for (const yaml::Value& argument : changes.entries("args")) replace_argument(argument, program, call);
    return call;
}

void read_data_files(const yaml::Fields& workload, KernelProgram& program) {
    const auto data = workload.optional("data");
    if (!data) return;
    const yaml::Fields files = data->fields({"inputs", "values", "outputs"});
    for (const auto& [key, file] :
         {std::pair{"inputs", &program.inputs}, {"values", &program.values}, {"outputs", &program.outputs}}) {
        if (const auto named = files.optional(key))
            *file = {named->fields({"file"}).required("file").file(), named->place()};
    }
}

void check_commands(const KernelProgram& program) {
    const auto need = [](const DataFile& file, const char* key, const Place& place) {
        if (!file.path.empty()) return;
        throw InputError{
            place, fmt::format("its bytes are in a file that is not named; add data: {{{0}: {{file: {0}.dat}}}}", key)};
    };
    for (const KernelCall& call : program.calls) {
        for (const KernelArgument& argument : call.arguments) {
            if (argument.varies() && !program.workload.host_program)
                throw InputError{
                    argument.place,
                    "only under 'commands' can an argument vary; add commands: [{repeat: N, commands: [{launch: 0}]}]"};
            if (argument.is_recorded) need(program.values, "values", argument.place);
        }
    }
    if (!program.workload.host_program) return;
    for (const HostCommand& command : program.workload.host_program->commands) {
        if (command.kind == HostCommand::Kind::set && command.pattern.empty())
            need(program.inputs, "inputs", command.place);
        if (command.kind == HostCommand::Kind::expect) need(program.outputs, "outputs", command.place);
        for (const std::optional<BufferOffset>& where : {command.from, command.to}) {
            if (!where || where->offset + command.bytes <= program.buffers[where->buffer].bytes()) continue;
            const Buffer& buffer = program.buffers[where->buffer];
            throw InputError{command.place,
                             fmt::format("{} bytes from byte {} pass the end of {}, which has {}; correct the command "
                                         "or the buffer's 'count'",
                                         command.bytes, where->offset, quote(buffer.name), buffer.bytes())};
        }
    }
}

}  // namespace

bool KernelCall::writes_an_image() const {
    return std::any_of(arguments.begin(), arguments.end(),
                       [](const KernelArgument& each) { return each.image && each.is_written; });
}

std::string text_with_macros(const KernelProgram& program, const KernelCall& call) {
    std::string text;
    for (const OptionMacro& macro : macros_in(call.options)) text += macro.definition();
    return text + program.sources[call.source].text;
}

KernelProgram read_kernel_program(const yaml::Value& document) {
    KernelProgram program;
    // This also checks every key.
    program.workload = read_workload(document);
    const yaml::Fields fields{document};
    if (const auto programs = fields.optional("programs"))
        programs->fail("programs of threads are only simulated; give a workload of 'launches' alone");
    if (const auto network = fields.optional("network"))
        network->fail("a network is only simulated; give it to 'soctwin simulate'");
    if (const auto graph = fields.optional("applications"))
        graph->fail("a task graph is only simulated; run the workloads that its tasks name");
    for (const yaml::Value& buffer : fields.entries("buffers")) {
        program.buffers.push_back(read_buffer(buffer, program.workload.sizes));
    }
    const std::vector<yaml::Value> launches = fields.required("launches").one_or_more();
    for (Launch& launch : program.workload.launches) {
        program.calls.push_back(launch.variant
                                    ? read_variant(launch, program)
                                    : read_call(fields, yaml::Fields{launches[program.calls.size()]}, launch, program));
        if (program.calls.back().writes_an_image()) launch.is_splittable = false;
    }
    read_data_files(fields, program);
    check_commands(program);
    if (const auto reference = fields.optional("reference")) {
        program.has_reference = reference->one_of({"none", "polybench"}, "reference") == 1;
        if (program.has_reference && program.workload.host_program)
            reference->fail("the reference runs the launches in their order, and not 'commands'; set it to none");
    }
    return program;
}

}  // namespace soctwin
