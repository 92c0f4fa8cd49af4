#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace soctwin {

/// Other people's measurements, which we may use but not pass on.
struct DataSet {
    struct File {
        /// Below the set's folder.
        std::string path;
        std::string sha256;
    };

    /// Its folder below the data folder.
    std::string name;
    std::string repository;
    std::string commit;
    /// Where the files are in the repository, and how ours differ from those.
    std::string location;
    std::vector<File> files;
};

const DataSet& data_set_named(const std::string& name);

/// Which files are absent, and where to get them; empty if all are there.
std::string missing_data(const std::optional<std::filesystem::path>& data, const std::vector<std::string>& sets);

/// The files that are not the ones that the recorded figures came from.
std::vector<std::string> altered_data(const std::filesystem::path& data, const std::vector<std::string>& sets);

}  // namespace soctwin
