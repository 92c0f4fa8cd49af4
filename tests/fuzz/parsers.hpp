#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace soctwin::test {

/// Each has a folder of inputs in tests/fuzz/corpus.
std::vector<std::string> fuzzed_parsers();

/// Gives `bytes` to one parser, through files in `scratch`. It may accept them or throw an InputError, which is
/// caught. So is a RunError about our own logs. Anything else is a fault, and a result that breaks the parser's
/// promises is a std::logic_error.
void feed_parser(const std::string& parser, const std::string& bytes, const std::filesystem::path& scratch);

}  // namespace soctwin::test
