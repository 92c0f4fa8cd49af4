#include "calibration/studies/data_sets.hpp"

#include "calibration/studies/study_file.hpp"
#include "common/yaml/load.hpp"

namespace soctwin {

DataSet load_data_set(const std::string& name) {
    const yaml::Node tree = yaml::load(study_path("data-sets"));
    const yaml::Value entry = yaml::Fields{yaml::Value{tree}}.required(name);
    const yaml::Fields fields = entry.fields({"citation", "repository", "commit", "location", "files"});
    fields.required("citation");
    DataSet set;
    set.name = name;
    set.repository = fields.required("repository").text();
    set.commit = fields.required("commit").text();
    set.location = fields.required("location").text();
    for (const yaml::Value& file : fields.required("files").entries()) set.files.push_back({file.key(), file.text()});
    return set;
}

std::filesystem::path first_file_of(const std::string& name, const std::filesystem::path& data) {
    return data / name / load_data_set(name).files.front().path;
}

}  // namespace soctwin
