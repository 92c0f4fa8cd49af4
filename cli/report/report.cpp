#include "cli/report/report.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "cli/report/embedded.hpp"
#include "common/text/strings.hpp"

namespace soctwin::cli {

Option report_option() { return {"--report", Option::Kind::value, "FILE.html", "Also write a page of charts"}; }

std::string report_page(const Json& parts) {
    // No name from a user's file may close the element that holds it.
    const std::string data = replace_all(parts.dump(-1, ' ', false, Json::error_handler_t::replace), "<", "\\u003c");
    return fmt::format(R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
      content="default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:">
<link rel="icon" href="data:,">
<title>soctwin</title>
<style>{}</style>
</head>
<body>
<noscript>This page draws its charts with JavaScript.</noscript>
<main></main>
<script type="application/json" id="data">{}</script>
<script>{}</script>
</body>
</html>
)",
                       page_style(), data, page_script());
}

Report::Report(const Arguments& arguments) : path_{output_path(arguments, FileKind::page, "--report")} {}

void Report::write(const Json& part) const {
    if (path_) save_output(*path_, report_page(Json::array({part})));
}

}  // namespace soctwin::cli
