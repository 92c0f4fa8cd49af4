#pragma once

#include <memory>

#include "common/console/program.hpp"
#include "common/files/output_file.hpp"

namespace soctwin::cli {

Option report_option();

/// A page that needs no other file. Each part is an object with a `kind`, the command's JSON as `result`, and any
/// `traces`; page/main.js lists the kinds.
std::string report_page(const Json& parts);

/// The page that --report asks for, if it does.
class Report {
public:
    /// Throws an InputError if the page cannot be written, so create it before long work.
    explicit Report(const Arguments& arguments);

    bool is_wanted() const { return output_ != nullptr; }
    void write(const Json& part) const;

private:
    std::unique_ptr<OutputFile> output_;
};

/// Throws an InputError unless `path` is named as a page is, which also keeps it from replacing an input.
void check_page_name(const std::string& flag, const std::string& path);

}  // namespace soctwin::cli
