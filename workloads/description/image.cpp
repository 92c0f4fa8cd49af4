#include "workloads/description/image.hpp"

#include <vector>

#include "common/yaml/reader.hpp"

namespace soctwin {
namespace {

struct Word {
    const char* name;
    std::uint32_t constant;
    /// An order's channels, or a type's bytes.
    std::uint64_t size = 0;
};

using ImageWords = std::vector<Word>;

const ImageWords orders{{"R", 0x10B0, 1},    {"A", 0x10B1, 1},         {"RG", 0x10B2, 2},
                        {"RA", 0x10B3, 2},   {"RGBA", 0x10B5, 4},      {"BGRA", 0x10B6, 4},
                        {"ARGB", 0x10B7, 4}, {"INTENSITY", 0x10B8, 1}, {"LUMINANCE", 0x10B9, 1}};
const ImageWords channel_types{
    {"SNORM_INT8", 0x10D0, 1},     {"SNORM_INT16", 0x10D1, 2},   {"UNORM_INT8", 0x10D2, 1},
    {"UNORM_INT16", 0x10D3, 2},    {"SIGNED_INT8", 0x10D7, 1},   {"SIGNED_INT16", 0x10D8, 2},
    {"SIGNED_INT32", 0x10D9, 4},   {"UNSIGNED_INT8", 0x10DA, 1}, {"UNSIGNED_INT16", 0x10DB, 2},
    {"UNSIGNED_INT32", 0x10DC, 4}, {"HALF_FLOAT", 0x10DD, 2},    {"FLOAT", 0x10DE, 4}};
const ImageWords addressings{
    {"none", 0x1130}, {"clamp-to-edge", 0x1131}, {"clamp", 0x1132}, {"repeat", 0x1133}, {"mirrored-repeat", 0x1134}};
const ImageWords filters{{"nearest", 0x1140}, {"linear", 0x1141}};

const Word& read_word(const yaml::Value& value, const ImageWords& words, const char* noun) {
    std::vector<std::string> names;
    for (const Word& word : words) names.emplace_back(word.name);
    return words[value.one_of(names, noun)];
}

}  // namespace

ImageShape read_image_shape(const yaml::Fields& fields) {
    constexpr std::uint64_t longest_side = 1U << 17U;
    const Word& order = read_word(fields.required("order"), orders, "channel order");
    const Word& type = read_word(fields.required("type"), channel_types, "channel type");
    ImageShape shape{order.constant, type.constant, {1, 1, 1}, order.size * type.size};
    const std::vector<yaml::Value> sides = fields.required("size").one_or_more();
    if (sides.size() < 2 || sides.size() > 3)
        fields.required("size").fail("give the pixels as [width, height] or [width, height, depth]");
    for (std::size_t d = 0; d < sides.size(); ++d) shape.size.at(d) = sides[d].whole(d < 2 ? 1 : 2, longest_side);
    return shape;
}

Sampler read_sampler(const yaml::Value& value) {
    const yaml::Fields fields = value.fields({"normalized", "addressing", "filter"});
    return {fields.required("normalized").boolean(),
            read_word(fields.required("addressing"), addressings, "addressing mode").constant,
            read_word(fields.required("filter"), filters, "filter").constant};
}

std::optional<std::string> image_word(std::uint32_t constant) {
    for (const ImageWords* words : {&orders, &channel_types, &addressings, &filters}) {
        for (const Word& word : *words) {
            if (word.constant == constant) return word.name;
        }
    }
    return std::nullopt;
}

}  // namespace soctwin
