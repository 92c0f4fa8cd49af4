#include "cli/command_text.hpp"

#include "common/yaml/reader.hpp"

namespace soctwin::cli {

yaml::Node typed_after(const std::string& flag, const std::string& text) {
    return yaml::typed_scalar(text, flag + " " + text);
}

std::optional<std::size_t> count_after(const Arguments& arguments, const std::string& flag, std::size_t least,
                                       std::size_t most) {
    const auto text = arguments.value(flag);
    if (!text) return std::nullopt;
    return yaml::Value{typed_after(flag, *text)}.whole(least, most);
}

}  // namespace soctwin::cli
