#include "calibration/studies/study_file.hpp"

#include "common/files/bundle.hpp"
#include "common/yaml/load.hpp"

namespace soctwin {

std::filesystem::path study_path(const std::string& name) {
    return bundle_root() / study_folder.folder / (name + ".yaml");
}

StudyFile::StudyFile(const std::string& name, std::vector<std::string> keys) : tree_{yaml::load(study_path(name))} {
    keys.emplace_back("citation");
    yaml::Value{tree_}.fields(keys).required("citation");
}

yaml::Value StudyFile::at(const std::string& key) const { return yaml::Fields{yaml::Value{tree_}}.required(key); }

}  // namespace soctwin
