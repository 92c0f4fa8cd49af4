#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "common/files/temporary_folder.hpp"

namespace soctwin::test {

std::filesystem::path source_dir();
/// A built program, such as "soctwin".
std::string program(const std::string& name);
/// A data set below $SOCTWIN_DATA; without it, skip the test.
std::optional<std::filesystem::path> data_set(const std::string& name);

/// A folder that lasts as long as this object.
class Scratch {
public:
    /// Clang wants one of our own for a member that is const.
    Scratch();

    const std::filesystem::path& folder() const { return folder_.path(); }
    std::string path(const std::string& name) const { return (folder() / name).string(); }
    /// Creates the folders on the way, and returns the file's path.
    std::string write(const std::string& name, const std::string& content) const;
    std::string read(const std::string& name) const;

private:
    TemporaryFolder folder_;
};

struct Outcome {
    /// 128 + the signal's number if one ended it.
    int status = 0;
    std::string out;
    std::string err;
};

/// Runs a program without a shell, in `folder` if one is given.
Outcome run(const std::vector<std::string>& words, const std::filesystem::path& folder = {});

/// The message of the InputError that `action` throws; the test fails if it throws none.
std::string input_error_of(const std::function<void()>& action);

}  // namespace soctwin::test
