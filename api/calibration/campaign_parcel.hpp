#pragma once

#include <set>

#include "common/files/archive.hpp"
#include "common/yaml/node.hpp"

namespace soctwin::api {

/// Packs what a board needs to run a campaign: the bundled files, and the user's with all that they name.
class CampaignParcel {
public:
    explicit CampaignParcel(ArchiveWriter& archive);

    /// Returns the file's path in the parcel. `is_yaml` files are searched for the files that they name.
    std::string add(const std::filesystem::path& file, bool is_yaml);

private:
    /// Returns whether it had to rewrite a path.
    bool add_named_files(yaml::Node& node, const std::string& key, const std::filesystem::path& folder);

    ArchiveWriter& archive_;
    std::set<std::filesystem::path> added_;
};

}  // namespace soctwin::api
