#include "calibration/studies/refit/bundle_edits.hpp"

#include "common/files/output_file.hpp"
#include "common/files/text_file.hpp"
#include "common/yaml/emit.hpp"
#include "common/yaml/load.hpp"

namespace soctwin {

using yaml::Node;
using yaml::Origin;

void rewrite_values(const BundleFolder& folder, const std::string& name,
                    const std::vector<std::pair<std::string, Node>>& values) {
    const std::filesystem::path path = bundle_root() / folder.folder / (name + ".yaml");
    std::string text = read_text_file(path, yaml::largest_file_bytes);
    for (const auto& [key, value] : values) text = yaml::rewrite_value(text, path.string(), key, value);
    write_file(path, text);
}

void rewrite_platform(const std::string& name, const std::vector<FittedKey>& keys, const std::string& source) {
    std::vector<std::pair<std::string, Node>> values;
    values.reserve(keys.size());
    for (const FittedKey& key : keys) {
        values.emplace_back(key.key, Node::scalar(key.value, {Origin::fitted, key.error, source}));
    }
    rewrite_values(platform_folder, name, values);
}

void rewrite_soc_and_board(const std::string& soc, const std::string& board, const FittedValues& values,
                           const std::string& source) {
    for (const FittedValue& value : values) {
        const bool is_of_soc = starts_with(value.key, "devices.") || starts_with(value.key, "thermal.");
        const Node node = value.is_determined
                              ? value.as_fitted(source)
                              : Node::scalar(value.value_text(), {Origin::assumed, "", "the logs do not determine it"});
        rewrite_values(platform_folder, is_of_soc ? soc : board, {{value.key, node}});
    }
}

void rewrite_fitted_logs(const std::string& name, const std::vector<LogRecord>& records) {
    const std::filesystem::path path = bundle_root() / platform_folder.folder / (name + ".yaml");
    std::string text = read_text_file(path, yaml::largest_file_bytes);
    const Node tree = yaml::parse(text, path.string());
    const Node& last = tree.children.back();
    if (last.key != "calibration" || last.children.empty() || last.children.back().key != "data")
        throw InputError{last.place, "the file must end with calibration.data; move that key to its end"};
    Node listed = Node::map();
    record_fitted_logs(records, listed);
    const std::string section = yaml::emit(listed);
    constexpr std::string_view key_line = "\n  data:";
    write_file(path, text.substr(0, text.rfind(key_line)) + section.substr(section.find(key_line)));
}

}  // namespace soctwin
