#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace soctwin {

/// Measurements that some checks need, and that the user has to fetch.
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

/// Says which files are absent from the data folder, and where to get them. Empty if all are there.
std::string missing_data(const std::optional<std::filesystem::path>& data, const std::vector<DataSet>& sets);

/// The files that differ from those that the recorded figures came from.
std::vector<std::string> altered_data(const std::filesystem::path& data, const std::vector<DataSet>& sets);

}  // namespace soctwin
