#include "workloads/description/buffer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <fstream>
#include <random>

#include "common/text/strings.hpp"
#include "workloads/description/formula.hpp"

namespace soctwin {
namespace {

constexpr std::uint64_t most_elements = std::uint64_t{1} << 40U;

void read_init(const yaml::Value& init, const Variables& sizes, Buffer& buffer) {
    if (init.is_map()) {
        const yaml::Value file = init.fields({"file"}).required("file");
        buffer.init = Buffer::Init::file;
        buffer.file = file.file();
        std::error_code error;
        const std::uintmax_t size = std::filesystem::file_size(buffer.file, error);
        if (error) file.fail(fmt::format("cannot read {}: {}", quote(buffer.file.string()), error.message()));
        if (size != buffer.bytes()) {
            file.fail(fmt::format("{} has {} bytes, but {} elements of type {} take {}; correct 'count' or 'type'",
                                  quote(file.text()), size, buffer.count, buffer.type->name, buffer.bytes()));
        }
    } else if (init.text() == "random" || init.text() == "index") {
        buffer.init = init.text() == "random" ? Buffer::Init::random : Buffer::Init::index;
    } else {
        try {
            buffer.constant = read_element(init, sizes, *buffer.type);
        } catch (const InputError& error) {
            throw InputError{std::string{error.what()} + ". 'init' takes random, index, a number or {file: x.bin}"};
        }
    }
}

template <typename Rule>
void fill_with(const Buffer& buffer, std::byte* memory, Rule rule) {
    for (std::uint64_t i = 0; i < buffer.count; ++i) buffer.type->store(memory + i * buffer.type->bytes, rule(i));
}

void fill_randomly(const Buffer& buffer, std::byte* memory, std::uint64_t values) {
    // The standard fixes this engine's output, though not that of its distributions.
    std::seed_seq seed(buffer.name.begin(), buffer.name.end());
    std::mt19937_64 engine{seed};
    const std::uint64_t bound = std::min(values, buffer.count);
    fill_with(buffer, memory, [&](std::uint64_t) {
        return buffer.type->is_real ? static_cast<double>(engine() >> 40U) * 0x1p-24
                                    : static_cast<double>(engine() % bound);
    });
}

}  // namespace

double read_element(const yaml::Value& value, const Variables& sizes, const ElementType& type) {
    const double number = read_formula(value, sizes, {type.least, type.most});
    if (!type.is_real && number != std::floor(number)) {
        value.fail(fmt::format("{} is {:g}, but type {} needs a whole number", quote(value.text()), number, type.name));
    }
    return number;
}

Buffer read_buffer(const yaml::Value& value, const Variables& sizes) {
    const yaml::Fields fields = value.fields({"type", "count", "init"});
    const std::vector<std::string> types = element_type_names();
    Buffer buffer;
    buffer.name = value.key_as_name();
    buffer.place = value.place();
    buffer.type = element_type_named(types[fields.required("type").one_of(types, "type")]);
    buffer.count = read_count(fields.required("count"), sizes, most_elements);
    if (const auto init = fields.optional("init")) read_init(*init, sizes, buffer);
    return buffer;
}

void fill(const Buffer& buffer, std::byte* memory) {
    const auto values = static_cast<std::uint64_t>(std::min(buffer.type->most, double{most_elements})) + 1;
    switch (buffer.init) {
        case Buffer::Init::constant: return fill_with(buffer, memory, [&](std::uint64_t) { return buffer.constant; });
        case Buffer::Init::random: return fill_randomly(buffer, memory, values);
        case Buffer::Init::index:
            return fill_with(buffer, memory, [&](std::uint64_t i) { return static_cast<double>(i % values); });
        case Buffer::Init::memory: std::copy_n(buffer.content, buffer.bytes(), memory); return;
        case Buffer::Init::file: break;
    }
    std::ifstream stream{buffer.file, std::ios::binary};
    if (!stream.read(reinterpret_cast<char*>(memory), static_cast<std::streamsize>(buffer.bytes()))) {
        throw InputError{buffer.place, fmt::format("cannot read {} bytes from {}; check the file's permissions",
                                                   buffer.bytes(), quote(buffer.file.string()))};
    }
}

}  // namespace soctwin
