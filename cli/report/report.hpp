#pragma once

#include "common/console/outputs.hpp"
#include "common/console/program.hpp"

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

    bool is_wanted() const { return path_.has_value(); }
    /// A failure is printed, and the command goes on.
    void write(const Json& part) const;

private:
    std::optional<std::string> path_;
};

}  // namespace soctwin::cli
