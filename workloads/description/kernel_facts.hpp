#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace soctwin {

struct KernelParameter {
    enum class Kind { value, global, local };

    std::string name;
    Kind kind = Kind::value;
    /// Without qualifiers or stars: "float", "uint", "float4", or the user's own name.
    std::string type;
    bool is_read_only = false;
};

/// What a kernel's text shows without compiling it, with the functions and macros that it uses.
/// Where macros hide the kernel, the facts are those of the whole source, which errs on the safe side.
struct KernelFacts {
    /// Absent if the text does not show them plainly.
    std::optional<std::vector<KernelParameter>> parameters;
    /// The name of an atomic function that may reach global memory; empty if there is none.
    std::string global_atomic;
    /// It calls get_global_size, get_num_groups or get_global_linear_id.
    bool asks_range_size = false;
    /// Its result may depend on the work-group size.
    bool depends_on_group_size = false;
    bool writes_images = false;
    bool prints = false;
};

KernelFacts inspect_kernel(std::string_view source, const std::string& kernel);

}  // namespace soctwin
