#include "workloads/description/kernel_arguments.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "common/text/strings.hpp"
#include "workloads/description/formula.hpp"

namespace soctwin {
namespace {

using ParameterKind = KernelParameter::Kind;

constexpr std::uint64_t most_local_bytes = 1U << 30U;

/// A list makes a vector. One of three takes the room of four.
std::vector<std::byte> read_numbers(const yaml::Value& value, const Variables& sizes, const ElementType& type) {
    const std::vector<yaml::Value> lanes = value.one_or_more();
    std::vector<std::byte> bytes((lanes.size() == 3 ? 4 : lanes.size()) * type.bytes);
    for (std::size_t i = 0; i < lanes.size(); ++i) {
        type.store(&bytes[i * type.bytes], read_element(lanes[i], sizes, type));
    }
    return bytes;
}

void read_buffer_name(const yaml::Value& name, const KernelProgram& program, KernelArgument& argument) {
    std::vector<std::string> names;
    for (const Buffer& buffer : program.buffers) names.push_back(buffer.name);
    argument.kind = ParameterKind::global;
    argument.buffer = name.one_of(names, "buffer");
}

void read_part(const yaml::Fields& fields, const KernelProgram& program, KernelArgument& argument) {
    read_buffer_name(fields.required("buffer"), program, argument);
    const std::uint64_t bytes = program.buffers[argument.buffer].bytes();
    const auto last = static_cast<double>(bytes - 1);
    argument.offset =
        static_cast<std::uint64_t>(read_formula(fields.required("offset"), program.workload.sizes, {0, last}));
    const auto size = fields.optional("size");
    argument.size = size ? read_count(*size, program.workload.sizes, bytes - argument.offset) : bytes - argument.offset;
}

void read_image(const yaml::Fields& fields, const KernelProgram& program, KernelArgument& argument) {
    read_buffer_name(fields.required("image"), program, argument);
    argument.image = read_image_shape(fields);
    const Buffer& buffer = program.buffers[argument.buffer];
    if (argument.image->bytes() <= buffer.bytes()) return;
    fields.self().fail(
        fmt::format("the image takes {} bytes, and {} has {}; correct its 'size' or the buffer's 'count'",
                    argument.image->bytes(), quote(buffer.name), buffer.bytes()));
}

/// The pair that gives an argument's type and its value.
yaml::Value typed_entry(const yaml::Value& value) {
    std::vector<yaml::Value> entries = value.entries();
    const auto says_how_it_varies = [](const yaml::Value& each) {
        return each.key() == "step" || each.key() == "recorded";
    };
    entries.erase(std::remove_if(entries.begin(), entries.end(), says_how_it_varies), entries.end());
    if (entries.size() != 1) value.fail("an argument is a buffer's name or one pair, like {float: 2} or {local: 256}");
    return entries[0];
}

void read_variation(const yaml::Fields& fields, const yaml::Value& entry, const Variables& sizes,
                    KernelArgument& argument) {
    if (const auto recorded = fields.optional("recorded")) {
        argument.is_recorded = recorded->boolean();
        if (argument.value.empty()) recorded->fail("only a number or 'bytes' can be recorded; remove it");
    }
    const auto step = fields.optional("step");
    if (!step) return;
    const ElementType* type = argument.stepped_type = element_type_named(entry.key());
    if (type == nullptr || type->is_real || type->bytes != argument.value.size() || argument.is_recorded)
        step->fail("only one whole number that is not recorded can have a step; remove it");
    argument.step = read_element(*step, sizes, *element_type_named("long"));
}

KernelArgument read_argument(const yaml::Value& value, const KernelProgram& program) {
    KernelArgument argument;
    argument.place = value.place();
    if (value.is_scalar()) {
        if (value.text().find_first_not_of("0123456789.-+") == std::string::npos) {
            value.fail(fmt::format("a number needs its type; write {{int: {0}}} or {{float: {0}}}", value.text()));
        }
        read_buffer_name(value, program, argument);
        return argument;
    }
    if (value.is_map() && yaml::Fields{value}.optional("buffer")) {
        read_part(value.fields({"buffer", "offset", "size"}), program, argument);
        return argument;
    }
    if (value.is_map() && yaml::Fields{value}.optional("image")) {
        read_image(value.fields({"image", "size", "order", "type"}), program, argument);
        return argument;
    }
    const yaml::Value entry = typed_entry(value);
    std::vector<std::string> keys = element_type_names();
    keys.insert(keys.end(), {"local", "bytes", "sampler", "pointer"});
    entry.key_among(keys, "argument type");
    const Variables& sizes = program.workload.sizes;
    if (entry.key() == "local") {
        argument.kind = ParameterKind::local;
        argument.local_bytes = static_cast<std::size_t>(read_count(entry, sizes, most_local_bytes));
    } else if (entry.key() == "sampler") {
        argument.sampler = read_sampler(entry);
    } else if (entry.key() == "pointer") {
        argument.is_null_pointer = entry.one_of({"none"}, "pointer") == 0;
    } else if (entry.key() == "bytes") {
        argument.value = read_hexadecimal(entry);
    } else {
        argument.value = read_numbers(entry, sizes, *element_type_named(entry.key()));
    }
    read_variation(yaml::Fields{value}, entry, sizes, argument);
    return argument;
}

/// A mismatch here would crash the runtime or compute nonsense without a word.
void check(const yaml::Value& value, const KernelArgument& argument, const KernelParameter& parameter) {
    const ElementType* wanted = element_type_named(parameter.type);
    if (argument.is_null_pointer && parameter.kind == ParameterKind::global) return;
    bool fits = argument.kind == parameter.kind && !argument.image;
    if (fits && argument.kind == ParameterKind::value && wanted != nullptr) {
        const ElementType* given = element_type_named(typed_entry(value).key());
        fits = argument.value.size() == wanted->bytes && (given == nullptr || given->is_real == wanted->is_real);
    }
    // An unknown type may be a typedef for a pointer.
    if (fits || (parameter.kind == ParameterKind::value && wanted == nullptr)) return;
    const std::string remedy = parameter.kind == ParameterKind::global  ? "a buffer's name"
                               : parameter.kind == ParameterKind::local ? "{local: BYTES}"
                                                                        : fmt::format("{{{}: VALUE}}", parameter.type);
    value.fail(fmt::format("this does not fit the kernel's parameter {}; give {}", quote(parameter.name), remedy));
}

KernelArgument read_argument(const yaml::Value& value, std::size_t index, std::size_t count,
                             const KernelProgram& program, const KernelFacts& facts) {
    KernelArgument argument = read_argument(value, program);
    argument.is_written = !argument.image || facts.writes_images;
    // With another count, an #if may be at work in the list. The compiler settles that.
    if (!facts.parameters || facts.parameters->size() != count) return argument;
    const KernelParameter& parameter = facts.parameters->at(index);
    check(value, argument, parameter);
    if (!argument.image) argument.is_written = parameter.kind != ParameterKind::global || !parameter.is_read_only;
    return argument;
}

}  // namespace

std::vector<KernelArgument> read_arguments(const yaml::Fields& launch, const KernelProgram& program,
                                           const KernelFacts& facts) {
    const auto list = launch.optional("args");
    const std::vector<yaml::Value> values = list ? list->items() : std::vector<yaml::Value>{};
    std::vector<KernelArgument> arguments(values.size());
    for (std::size_t i = 0; i < values.size(); ++i)
        arguments[i] = read_argument(values[i], i, values.size(), program, facts);
    return arguments;
}

void replace_argument(const yaml::Value& value, const KernelProgram& program, KernelCall& call) {
    std::vector<std::string> places(call.arguments.size());
    for (std::size_t i = 0; i < places.size(); ++i) places[i] = std::to_string(i);
    const std::size_t index = value.key_among(places, "argument's place");
    call.arguments[index] = read_argument(value, index, places.size(), program, call.facts);
}

}  // namespace soctwin
