#include "calibration/validate/data_set.hpp"

#include <fmt/core.h>

#include "calibration/logs/checksum.hpp"
#include "common/text/strings.hpp"

namespace soctwin {

std::string missing_data(const std::optional<std::filesystem::path>& data, const std::vector<DataSet>& sets) {
    std::vector<std::string> notes;
    for (const DataSet& set : sets) {
        std::vector<std::string> absent;
        for (const DataSet::File& file : set.files) {
            std::error_code ignored;
            if (data && std::filesystem::exists(*data / set.name / file.path, ignored)) continue;
            absent.push_back(fmt::format("{}/{} (sha256 {})", set.name, file.path, file.sha256));
        }
        if (absent.empty()) continue;
        notes.push_back(fmt::format("needs {}; get it from {}, commit {}, path {}", join(absent), set.repository,
                                    set.commit, set.location));
    }
    return join(notes, "; ");
}

std::vector<std::string> altered_data(const std::filesystem::path& data, const std::vector<DataSet>& sets) {
    std::vector<std::string> altered;
    for (const DataSet& set : sets) {
        for (const DataSet::File& file : set.files) {
            if (sha256_of_file(data / set.name / file.path) != file.sha256)
                altered.push_back(set.name + "/" + file.path);
        }
    }
    return altered;
}

}  // namespace soctwin
