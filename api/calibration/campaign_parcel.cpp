#include "api/calibration/campaign_parcel.hpp"

#include "common/files/bundle.hpp"
#include "common/yaml/emit.hpp"
#include "common/yaml/load.hpp"
#include "workloads/description/kernel_source.hpp"

namespace soctwin::api {

namespace fs = std::filesystem;

CampaignParcel::CampaignParcel(ArchiveWriter& archive) : archive_{archive} {
    // The board may have nothing but the program.
    constexpr BundleFolder part_rules{"rules", "configs/device-trees"};
    for (const BundleFolder& bundle :
         {platform_folder, device_folder, counter_model_folder, part_rules, campaign_folder, workload_folder}) {
        for (const fs::directory_entry& entry : fs::recursive_directory_iterator{bundle_root() / bundle.folder}) {
            if (entry.path().extension() != ".yaml" && entry.path().extension() != ".cl") continue;
            archive_.add_file(remote_entry::bundle / entry.path().lexically_relative(bundle_root()), entry.path());
        }
    }
}

bool CampaignParcel::add_named_files(yaml::Node& node, const std::string& key, const fs::path& folder) {
    bool is_rewritten = false;
    for (yaml::Node& child : node.children)
        is_rewritten |= add_named_files(child, child.key.empty() ? key : child.key, folder);
    const bool names_yaml =
        key == "extends" || key == "platform" || key == "workload" || key == "load" || key == "counter_model";
    if (node.kind != yaml::Node::Kind::scalar || (!names_yaml && key != "source" && key != "file")) return is_rewritten;
    const fs::path file = path_from(node.place, node.text);
    if (std::error_code absent; !fs::is_regular_file(file, absent)) return false;
    for (const fs::path& each : key == "source" ? load_kernel_source(file).files : std::vector{file})
        add(each, names_yaml);
    if (fs::path{node.text}.is_relative()) return false;
    node.text = file.lexically_normal().lexically_relative(folder);
    return true;
}

std::string CampaignParcel::add(const fs::path& file, bool is_yaml) {
    // Each keeps its whole path, so that relative ones between them still hold.
    const fs::path whole = fs::absolute(file).lexically_normal();
    const fs::path name = "files" / whole.relative_path();
    if (!added_.insert(whole).second) return name;
    yaml::Node document = is_yaml ? yaml::load(file) : yaml::Node{};
    if (add_named_files(document, "", whole.parent_path())) {
        archive_.add_text(name, yaml::emit(document));
    } else {
        archive_.add_file(name, file);
    }
    return name;
}

}  // namespace soctwin::api
