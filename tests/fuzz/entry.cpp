#include <cstdint>
#include <cstdlib>

#include "tests/fuzz/parsers.hpp"

// libFuzzer owns the command line, so fuzz.sh names the parser and the folder in the environment.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    soctwin::test::feed_parser(std::getenv("FUZZ_PARSER"), {data, data + size}, std::getenv("FUZZ_SCRATCH"));
    return 0;
}
