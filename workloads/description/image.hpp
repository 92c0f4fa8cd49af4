#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>

namespace soctwin {
namespace yaml {
class Fields;
class Value;
}  // namespace yaml

/// How a kernel sees a buffer as an image. Its rows follow each other without gaps.
struct ImageShape {
    /// OpenCL's cl_channel_order and cl_channel_type.
    std::uint32_t order = 0;
    std::uint32_t type = 0;
    /// The depth is 1 in an image of two dimensions.
    std::array<std::uint64_t, 3> size{1, 1, 1};
    std::uint64_t pixel_bytes = 0;

    std::uint64_t bytes() const { return pixel_bytes * size[0] * size[1] * size[2]; }
};

/// With OpenCL's cl_addressing_mode and cl_filter_mode.
struct Sampler {
    bool is_normalized = false;
    std::uint32_t addressing = 0;
    std::uint32_t filter = 0;
};

ImageShape read_image_shape(const yaml::Fields& fields);
Sampler read_sampler(const yaml::Value& value);

/// What a workload calls one of those constants of OpenCL's. Absent if it has no word for it.
std::optional<std::string> image_word(std::uint32_t constant);

}  // namespace soctwin
