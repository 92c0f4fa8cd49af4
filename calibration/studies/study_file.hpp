#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "common/files/bundle.hpp"
#include "common/yaml/reader.hpp"

namespace soctwin {

inline constexpr BundleFolder study_folder{"study", "configs/studies"};

/// Where the bundle has configs/studies/NAME.yaml.
std::filesystem::path study_path(const std::string& name);

/// The bundled file of a study's tables and priors. It must have a `citation`, and no keys but that and `keys`.
class StudyFile {
public:
    StudyFile(const std::string& name, std::vector<std::string> keys);

    /// Throws an InputError if the key is absent. The value is valid while this object lives.
    yaml::Value at(const std::string& key) const;

private:
    yaml::Node tree_;
};

}  // namespace soctwin
